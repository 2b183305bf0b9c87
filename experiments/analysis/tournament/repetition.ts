// Deterministic agents play the same game again whenever two seeds draw alike. Tests and intervals count each
// copy, so the reader has to be told.
import { compact } from 'es-toolkit'
import { sum } from '../../../engine/input/numbers'
import { formatCount } from '../../../engine/input/words'
import { DONE, type Dataset } from '../../store/dataset'
import { columnOf, contestOf, type Arena } from './arena'

/** Two episodes count as the same if the same agents sat in the same seats, with the same opener and scores. */
function countResults(data: Dataset, { matchups, roles }: Arena): { episodes: number; distinct: number } {
  const { agreement, opener, scores } = contestOf(data)
  const columns = [
    ...compact([agreement, opener]).map((name) => data.column(name)),
    ...scores.flatMap((score) => roles.map((_, side) => columnOf(data, score, side))),
  ]
  let episodes = 0
  const distinct = matchups.map(({ start, end }) => {
    const results = new Set<string>()
    for (let row = start; row < end; row++) {
      if (data.status[row] !== DONE) continue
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
