import { withOwnAgents } from '../../../experiments/agents/roster'
import { playBatch, type Executor } from '../../../experiments/run/batch'
import { planSweep } from '../../../experiments/spec/plan'
import { parseSpec } from '../../../experiments/spec/spec'
import { Store } from '../../../experiments/store/database'
import { sweepNamed } from '../../../experiments/store/sweeps'

export const TINY_GAMES = [{ generate: { players: 3, actions: 2, goals: 4 } }]

export function plan(spec: object, folder = '.') {
  const shelf = { folder, withOwnAgents }
  return planSweep('test', parseSpec(spec, shelf), shelf)
}

/** All that is stored of a sweep's episodes, but for row numbers and timings. */
export function rowsOf(store: Store, name: string): any[] {
  return store
    .rows<any>(
      `SELECT episodes.key, slots.seed, slots.repeat, axes, payoffs, error, moves, hash, metrics.*
       FROM cells JOIN slots ON cell_id = cells.id JOIN episodes ON episodes.id = slots.episode_id
       LEFT JOIN metrics ON metrics.episode_id = episodes.id LEFT JOIN records ON records.episode_id = episodes.id
       LEFT JOIN games ON games.id = records.game_id WHERE sweep_id = ? ORDER BY episodes.key`,
      sweepNamed(store, name).id,
    )
    .map(({ axes, ...row }) => ({ ...JSON.parse(axes), ...row, episode_id: undefined, seconds: undefined }))
}

export function inStore<Result>(path: string, look: (store: Store) => Result): Result {
  const store = Store.open(path)
  try {
    return look(store)
  } finally {
    store.close()
  }
}

/** Plays in this process, noting each episode as "agent/seed". */
export function recorder(): Executor & { played: string[] } {
  const played: string[] = []
  return {
    played,
    capacity: 1,
    run(batch) {
      for (const { seed, episodes } of batch.games) {
        played.push(...episodes.map(({ setup }) => `${batch.setups[setup].agent.use}/${seed}`))
      }
      return playBatch(batch)
    },
    close() {},
  }
}
