// A batch's results on their way from a thread to the runner. They are copied twice, and thousands of small objects
// cost more to copy than to play, so their numbers travel in one array and the names of their metrics once.
import type { Score } from '../../engine/core/metrics'
import type { EpisodeResult } from '../store/episodes'
import type { BatchResult } from './batch'

export interface PackedResults {
  metrics: string[]
  /** A string is the moves of an episode whose figures are in `numbers`. Any other episode travels as it is. */
  games: { game?: BatchResult[number]['game']; episodes: (string | EpisodeResult)[] }[]
  /** For each such episode: the number of its payoffs, those, and then its metrics, with NaN for null. */
  numbers: Float64Array
}

/** Adds the episode's figures to `numbers`, unless they would not come back as they are. */
function putFigures({ payoffs, metrics }: Score, names: readonly string[], numbers: number[]): boolean {
  const start = numbers.length
  let fits = true
  let place = 0
  numbers.push(payoffs.length)
  for (let seat = 0; seat < payoffs.length; seat++) {
    fits &&= typeof payoffs[seat] === 'number'
    numbers.push(payoffs[seat])
  }
  for (const name in metrics) {
    const figure = metrics[name]
    fits &&=
      name === names[place++] && (figure === null || (typeof figure === 'number' && !Number.isNaN(figure)))
    numbers.push(figure ?? NaN)
  }
  fits &&= place === names.length
  if (!fits) numbers.length = start
  return fits
}

export function packResults(results: BatchResult): PackedResults {
  let metrics: string[] | undefined
  const numbers: number[] = []
  const pack = (episode: EpisodeResult): string | EpisodeResult => {
    if ('error' in episode || 'messages' in episode) return episode
    return putFigures(episode, (metrics ??= Object.keys(episode.metrics)), numbers) ? episode.moves : episode
  }
  const games = results.map(({ game, episodes }) => ({ game, episodes: episodes.map(pack) }))
  return { metrics: metrics ?? [], games, numbers: new Float64Array(numbers) }
}

export function unpackResults({ metrics: names, games, numbers }: PackedResults): BatchResult {
  const blank: Score['metrics'] = Object.fromEntries(names.map((name) => [name, null]))
  let next = 0
  function unpack(moves: string | EpisodeResult): EpisodeResult {
    if (typeof moves !== 'string') return moves
    const payoffs: number[] = []
    for (let seats = numbers[next++]; seats > 0; seats--) payoffs.push(numbers[next++])
    const metrics = { ...blank }
    for (let i = 0; i < names.length; i++, next++)
      if (!Number.isNaN(numbers[next])) metrics[names[i]] = numbers[next]
    return { moves, payoffs, metrics }
  }
  return games.map(({ game, episodes }) => ({ game, episodes: episodes.map(unpack) }))
}
