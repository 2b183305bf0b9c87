// The ways in which a `Lookahead` could grow. Few of those listed are ever made, so they are kept in a heap and not sorted.
import { Table, table } from './memory'

/** To value one of a node's branches or, if `branch` is 0, to expand the node. */
@unmanaged
export class Expansion {
  priority: f64 = 0
  node: usize = 0
  branch: i32 = 0
  /** Of two with the same priority, the one that was listed first comes first. */
  place: i32 = 0
}

@inline
function precedes(a: Expansion, b: Expansion): bool {
  return a.priority > b.priority || (a.priority === b.priority && a.place < b.place)
}

@unmanaged
export class Expansions {
  count: i32 = 0
  private room: i32 = 0
  private items: Table<Expansion> = table<Expansion>(0)

  add(node: usize, branch: i32, priority: f64): void {
    if (this.count === this.room) this.grow()
    const added = this.items[this.count]
    added.priority = priority
    added.node = node
    added.branch = branch
    added.place = this.count
    this.count++
  }

  private grow(): void {
    const room = 2 * this.room + 64
    const items = table<Expansion>(room)
    for (let i = 0; i < room; i++) items[i] = i < this.room ? this.items[i] : new Expansion()
    this.items = items
    this.room = room
  }

  /** Drops those of a priority below `least`, and readies the rest for `takeBest`. */
  keepFrom(least: f64): void {
    let kept = 0
    for (let i = 0; i < this.count; i++) if (this.items[i].priority >= least) this.swap(i, kept++)
    this.count = kept
    for (let i = (kept >> 1) - 1; i >= 0; i--) this.sink(i)
  }

  takeBest(): Expansion {
    this.count--
    this.swap(0, this.count)
    this.sink(0)
    return this.items[this.count]
  }

  private sink(at: i32): void {
    const items = this.items
    for (let child = 2 * at + 1; child < this.count; at = child, child = 2 * at + 1) {
      if (child + 1 < this.count && precedes(items[child + 1], items[child])) child++
      if (!precedes(items[child], items[at])) return
      this.swap(at, child)
    }
  }

  @inline
  private swap(i: i32, j: i32): void {
    const held = this.items[i]
    this.items[i] = this.items[j]
    this.items[j] = held
  }
}
