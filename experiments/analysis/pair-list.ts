import { PythonRandom } from '../../engine/core/random/python-random'
import { range } from '../../engine/input/numbers'
import type { Pair } from './pairs'

const GAMES_DRAWN = 2000
const LARGEST_KEPT = 10
const NUMBERS = 4

/** The games of a comparison. There can be millions, so they are held as numbers and not as objects. */
export class PairList {
  private numbers = new Float64Array(NUMBERS * GAMES_DRAWN)
  private count = 0
  /** The largest first, and of equal gaps the earliest. */
  private readonly largest: { gap: number; index: number }[] = []

  add({ a, b, rowA, rowB }: Pair): void {
    const index = this.count++
    if (NUMBERS * index === this.numbers.length) {
      const full = this.numbers
      this.numbers = new Float64Array(2 * full.length)
      this.numbers.set(full)
    }
    const { numbers, largest } = this
    numbers[NUMBERS * index] = a
    numbers[NUMBERS * index + 1] = b
    numbers[NUMBERS * index + 2] = rowA
    numbers[NUMBERS * index + 3] = rowB
    const gap = Math.abs(a - b)
    if (largest.length === LARGEST_KEPT && !(gap > largest[LARGEST_KEPT - 1].gap)) return
    largest.push({ gap, index })
    largest.sort((one, other) => other.gap - one.gap).splice(LARGEST_KEPT)
  }

  /** All of them, or else a fixed random sample that has the largest differences. They keep their order. */
  sample(): Pair[] {
    const isAll = this.count <= GAMES_DRAWN
    const chosen = new Set(isAll ? range(this.count) : this.largest.map(({ index }) => index))
    const random = new PythonRandom([0])
    while (!isAll && chosen.size < GAMES_DRAWN) chosen.add(random.below(this.count))
    return [...chosen]
      .sort((i, j) => i - j)
      .map((index) => {
        const [a, b, rowA, rowB] = this.numbers.subarray(NUMBERS * index, NUMBERS * (index + 1))
        return { a, b, rowA, rowB }
      })
  }
}
