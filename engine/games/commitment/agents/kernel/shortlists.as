// With thousands of bundles a side, nearly every pair is worth far less than the best offer. A shortlist holds the
// partner's bundles that are worth most to the proposer, so that the scan can leave out the rest. Each list is about
// half as long as the one before, and all keep offer order, on which ties depend.
import { list, List, Table, table } from './memory'
import { PROPOSER_VALUE, SCORES, Side } from './score-sheet'

/** With fewer bundles than this on either side, making the lists costs more than it saves. */
export const FEWEST_TO_SHORTLIST = 100

/** Shell sort, ascending. */
function sort(values: Table<f64>, count: i32): void {
  for (let gap = count; gap > 1;) {
    gap = gap < 5 ? 1 : (5 * gap - 1) / 11
    for (let i = gap; i < count; i++) {
      const value = values[i]
      let place = i
      for (; place >= gap && values[place - gap] > value; place -= gap) values[place] = values[place - gap]
      values[place] = value
    }
  }
}

@unmanaged
export class Shortlists {
  /** Longest first, from the one that holds every bundle. */
  private readonly lists: Table<List>
  /** Each list holds every bundle that is worth more than this to the proposer. */
  private readonly cuts: Table<f64> = table<f64>(32)
  private readonly ranked: Table<f64>
  private count: i32 = 0

  constructor(mostBundles: i32) {
    const lists = table<List>(32)
    for (let i = 0; mostBundles >> i > 0; i++) lists[i] = list(mostBundles >> i)
    for (let bundle = 0; bundle < mostBundles; bundle++) lists[0].push(bundle)
    this.lists = lists
    this.ranked = table<f64>(mostBundles)
  }

  /** Unless they are `worthMaking`, the only list is that of all the side's bundles. */
  drawUp(side: Side, worthMaking: bool): void {
    const lists = this.lists
    const values = side.scores.from(PROPOSER_VALUE)
    lists[0].length = side.count
    this.count = 1
    if (!worthMaking) return
    for (let bundle = 0; bundle < side.count; bundle++) this.ranked[bundle] = values[SCORES * bundle]
    sort(this.ranked, side.count)
    for (let length = side.count >> 1; length > 0; length >>= 1) {
      const cut = this.ranked[side.count - 1 - length]
      const longer = lists[this.count - 1]
      const shorter = lists[this.count]
      shorter.length = 0
      for (let i = 0; i < longer.length; i++) if (values[SCORES * longer[i]] > cut) shorter.push(longer[i])
      this.cuts[this.count] = cut
      this.count++
    }
  }

  /** The shortest list that holds every bundle worth `needed` or more. */
  @inline
  holding(needed: f64): List {
    let shortest = this.count - 1
    while (shortest > 0 && this.cuts[shortest] >= needed) shortest--
    return this.lists[shortest]
  }
}
