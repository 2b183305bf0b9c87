import { availableParallelism } from 'node:os'
import type { Demand } from '../../engine/core/models'
import { readSettings, type Cap } from '../agents/settings'
import { episodesIn, tally, type Plan } from '../spec/plan'
import { spentBy } from '../store/calls'
import { countStored } from '../store/cells'
import type { Store } from '../store/database'
import { sweepIdNamed } from '../store/sweeps'

/** Starting the pool. */
const START_SECONDS = 0.5

export interface Forecast {
  games: number
  episodes: number
  /** Those that some sweep has played already. */
  stored: number
  /** A rough figure for playing the rest. */
  seconds: number
  /** What the rest would ask of language models, if anything, and what the sweep has spent of its cap. */
  models?: Demand & { spent: Demand; cap: Cap }
}

/** What running these plans together would take. */
export function forecast(store: Store, plans: readonly Plan[], workers: number): Forecast {
  const { cells, gameCount, episodeCount, seconds } = tally(plans.flatMap((plan) => plan.cells))
  let [stored, work, workLeft] = [0, 0, 0]
  const demand = { calls: 0, tokens: 0 }
  store.read(() => {
    for (const cell of cells) {
      const played = countStored(store, cell)
      const weight = cell.review.secondsPerEpisode + cell.review.secondsPerGame
      stored += played
      work += weight * episodesIn(cell)
      workLeft += weight * (episodesIn(cell) - played)
      for (const unit of ['calls', 'tokens'] as const)
        demand[unit] += Math.round((cell.review.demand?.[unit] ?? 0) * (episodesIn(cell) - played))
    }
  })
  const atOnce = Math.min(workers, availableParallelism(), gameCount)
  return {
    games: gameCount,
    episodes: episodeCount,
    stored,
    seconds: START_SECONDS + (seconds * workLeft) / work / atOnce,
    ...(demand.calls > 0 && {
      models: {
        ...demand,
        spent: spentBy(store, { table: 'sweeps', id: sweepIdNamed(store, plans[0].name) ?? 0 }),
        cap: readSettings().cap,
      },
    }),
  }
}
