// Arrays without bounds checks or a collector. Memory is only ever taken, until `Workspace` frees all of it at once.

@unmanaged
export class Table<Item> {
  @inline
  @operator('[]')
  get(index: i32): Item {
    return load<Item>(this.address(index))
  }

  @inline
  @operator('[]=')
  set(index: i32, item: Item): void {
    store<Item>(this.address(index), item)
  }

  /** The part of it that starts at `index`. */
  @inline
  from(index: i32): Table<Item> {
    return changetype<Table<Item>>(this.address(index))
  }

  @inline
  address(index: i32): usize {
    return changetype<usize>(this) + ((<usize>index) << alignof<Item>())
  }
}

/** Whole numbers, which follow their count. */
@unmanaged
export class List {
  length: i32 = 0

  @inline
  @operator('[]')
  get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + ((<usize>index) << 2), 4)
  }

  @inline
  @operator('[]=')
  set(index: i32, item: i32): void {
    store<i32>(changetype<usize>(this) + ((<usize>index) << 2), item, 4)
  }

  @inline
  push(item: i32): void {
    this.set(this.length, item)
    this.length++
  }

  /** For a list of addresses. */
  @inline
  items<Item>(): Table<Item> {
    return changetype<Table<Item>>(changetype<usize>(this) + 4)
  }

  @inline
  includes(item: i32): bool {
    for (let i = 0; i < this.length; i++) if (this.get(i) === item) return true
    return false
  }
}

/** It holds whatever was there before. */
@inline
export function table<Item>(length: i32): Table<Item> {
  return changetype<Table<Item>>(heap.alloc((<usize>length) << alignof<Item>()))
}

/** Memory is taken in multiples of 16 bytes, so this may clear the last 16 whole. */
export function zeroed<Item>(length: i32): Table<Item> {
  const bytes = (((<usize>length) << alignof<Item>()) + 15) & ~15
  const start = heap.alloc(bytes)
  for (let at = start; at < start + bytes; at += 16) v128.store(at, i32x4.splat(0))
  return changetype<Table<Item>>(start)
}

/** An empty list, with room for `most` numbers. */
export function list(most: i32): List {
  const made = changetype<List>(table<i32>(most + 1))
  made.length = 0
  return made
}

/** Stands for an object that has yet to be made. */
@inline
export function none<Item>(): Item {
  return changetype<Item>(0)
}

@inline
export function isNone<Item>(item: Item): bool {
  return changetype<usize>(item) === 0
}

/** Quicker than `max`, which must also order NaN and the two zeros. */
@inline
export function higher(a: f64, b: f64): f64 {
  return b > a ? b : a
}
