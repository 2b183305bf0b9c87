// Deterministic agents play the same game again whenever two seeds draw alike. Tests and intervals count each
// copy, so the reader has to be told.
import { sum } from '../../../engine/input/numbers'
import { formatCount } from '../../../engine/input/words'
import type { Dataset } from '../../store/dataset'
import { columnsOf, contestOf, type Arena } from './arena'

/** A result is told by who sat where, who opened, and the scores. */
function countResults(data: Dataset, { pairings }: Arena): { episodes: number; distinct: number } {
  const { agreement, opener, scores } = contestOf(data.family)
  const agreed = data.column(agreement)
  const columns = [agreed, data.column(opener), ...scores.flatMap((score) => columnsOf(data, score))]
  let episodes = 0
  const distinct = pairings.map(({ start, end }) => {
    const results = new Set<string>()
    for (let row = start; row < end; row++) {
      if (Number.isNaN(agreed[row])) continue
      episodes++
      results.add(columns.map((column) => column[row]).join())
    }
    return results.size
  })
  return { episodes, distinct: sum(distinct) }
}

const MOST_NAMED = 4

/** Names the arenas in which most episodes are copies of others. */
export function repetitionCaveats(data: Dataset, arenas: readonly Arena[]): string[] {
  const repeating = arenas.flatMap((arena) => {
    const { episodes, distinct } = countResults(data, arena)
    return 2 * distinct < episodes
      ? `${formatCount(distinct)} among ${formatCount(episodes)} in ${arena.label}`
      : []
  })
  if (repeating.length === 0) return []
  const more = repeating.length > MOST_NAMED ? [`few in ${repeating.length - MOST_NAMED} more`] : []
  return [
    `Most episodes repeat the result of another. Distinct results: ${[...repeating.slice(0, MOST_NAMED), ...more].join('; ')}. ` +
      'With deterministic agents, more seeds narrow intervals and lower p without adding evidence, so judge by the size of an effect.',
  ]
}
