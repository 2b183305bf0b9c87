// With thousands of bundles a side, nearly every pair is worth far less than the best offer. A shortlist holds the
// partner's bundles that are worth most to the proposer, so that the scan can leave out the rest. Each list is about
// half as long as the one before, and all keep offer order, on which ties depend.
import { PROPOSER_VALUE, SCORES, type Side } from './score-sheet'

/** With fewer bundles than this on either side, making the lists costs more than it saves. */
export const FEWEST_TO_SHORTLIST = 100

export interface Shortlist {
  bundles: Int32Array
  /** It holds every bundle that is worth more than this to the proposer. */
  cut: number
}

/** Shortest first. */
export function shortlistsOf({ bundles: { count }, scores }: Side): Shortlist[] {
  let bundles = new Int32Array(count).map((_, bundle) => bundle)
  const values = new Float64Array(count).map((_, bundle) => scores[SCORES * bundle + PROPOSER_VALUE])
  const ranked = values.toSorted()
  const lists: Shortlist[] = []
  for (let length = count >> 1; length > 0; length >>= 1) {
    const cut = ranked[count - 1 - length]
    bundles = bundles.filter((bundle) => values[bundle] > cut)
    lists.unshift({ bundles, cut })
  }
  return lists
}

/** The shortest list that holds every bundle worth `needed` or more, if any does. */
export const shortlistFor = (lists: Shortlist[], needed: number): Int32Array | undefined =>
  lists.find(({ cut }) => cut < needed)?.bundles
