import type { Episode } from '../../engine/core/episode'
import { playBatch, playTimed, type Executor } from '../../experiments/run/batch'
import { Host } from '../../experiments/run/host'
import { runSweep } from '../../experiments/run/runner'
import { shelfOf } from '../../experiments/run/shelf'
import { planSweep } from '../../experiments/spec/plan'
import { parseSpec } from '../../experiments/spec/spec'
import { callPlaceOf, loadTrunk } from '../../experiments/store/branches'
import { callsAt } from '../../experiments/store/calls'
import { Store } from '../../experiments/store/database'
import { savePlan } from '../../experiments/store/sweeps'

export const inProcess: Executor = { capacity: 1, run: playBatch, close() {} }

/** Plays in this process, but for the episodes that are to fail. */
export const failing = (fails: (episode: Episode) => boolean): Executor => ({
  ...inProcess,
  run: (batch) =>
    playBatch(batch, (episode) =>
      fails(episode) ? Promise.reject(new Error('Out of order')) : playTimed(episode),
    ),
})

/** Plays a spec in this process, into a new store in memory unless given one. */
export async function storeWith(data: object, store = Store.open(':memory:'), executor = inProcess) {
  const spec = parseSpec(data, shelfOf(store, '.'))
  const sweepId = savePlan(store, planSweep(spec.name ?? 'test', spec, shelfOf(store, '.')))
  await runSweep(store, sweepId, {
    startExecutor: () => executor,
    startHost: ({ id }) =>
      new Host({ capacity: 4, workers: 2, account: { store, payer: { table: 'sweeps', id } } }),
    signal: new AbortController().signal,
  })
  return { store, sweepId }
}

/** With `turn`, only that move's. */
export const callsOf = (store: Store, key: string, turn?: number) =>
  callsAt(store, callPlaceOf(loadTrunk(store, key), null)).filter((call) => call.turn === (turn ?? call.turn))
