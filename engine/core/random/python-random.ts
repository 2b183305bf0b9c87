import { MersenneTwister19937 } from 'random-js'

/** The draws of CPython's `random.Random`, which the published games depend on. */
export class PythonRandom {
  private readonly twister: MersenneTwister19937

  /** `Random(seed)` is the key `[seed]`. A longer key gives a stream of its own. */
  constructor(key: readonly number[]) {
    this.twister = MersenneTwister19937.seedWithArray(key)
  }

  below(bound: number): number {
    for (;;) {
      const draw = this.twister.next() >>> Math.clz32(bound)
      if (draw < bound) return draw
    }
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items]
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.below(i + 1)
      ;[result[i], result[j]] = [result[j], result[i]]
    }
    return result
  }

  /** Matches CPython for up to five picks; beyond that its choice of method changes. */
  sample<Item>(items: readonly Item[], count: number): Item[] {
    if (items.length > 21) {
      const picked = new Set<number>()
      while (picked.size < count) picked.add(this.below(items.length))
      return [...picked].map((index) => items[index])
    }
    const pool = [...items]
    return Array.from({ length: count }, (_, i) => {
      const index = this.below(items.length - i)
      const item = pool[index]
      pool[index] = pool[items.length - i - 1]
      return item
    })
  }
}
