import { Twister } from './twister'

/** 4 · exp(−1/2) / sqrt(2), the width of the box in Kinderman and Monahan's method. */
const RATIO_WIDTH = 1.7155277699214135

/** The draws of CPython's `random.Random`, which the published games depend on. */
export class PythonRandom {
  private readonly twister: Twister

  /** `Random(seed)` is the key `[seed]`. A longer key gives a stream of its own. */
  constructor(key: readonly number[]) {
    this.twister = new Twister(key)
  }

  below(bound: number): number {
    for (;;) {
      const draw = this.twister.next() >>> Math.clz32(bound)
      if (draw < bound) return draw
    }
  }

  /** From 0 up to, but not including, 1. */
  random(): number {
    return ((this.twister.next() >>> 5) * 2 ** 26 + (this.twister.next() >>> 6)) / 2 ** 53
  }

  /** As `normalvariate(0, 1)`, by the ratio of two uniform draws. Its value needs no function that runtimes round differently. */
  normal(): number {
    for (;;) {
      const [u, v] = [this.random(), 1 - this.random()]
      const z = (RATIO_WIDTH * (u - 0.5)) / v
      if ((z * z) / 4 <= -Math.log(v)) return z
    }
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items]
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.below(i + 1)
      const moved = result[i]
      result[i] = result[j]
      result[j] = moved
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
