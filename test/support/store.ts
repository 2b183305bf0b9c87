import { Host } from '../../experiments/run/host'
import { Store } from '../../experiments/store/database'
import { shelfOf } from '../../experiments/run/shelf'
import { savePlan } from '../../experiments/store/sweeps'
import { playBatch, type Executor } from '../../experiments/run/batch'
import { planSweep } from '../../experiments/spec/plan'
import { runSweep } from '../../experiments/run/runner'
import { parseSpec } from '../../experiments/spec/spec'

export const inProcess: Executor = { capacity: 1, run: playBatch, close() {} }

/** Plays a spec in this process, into a new store in memory unless given one. */
export async function storeWith(data: object, store = Store.open(':memory:'), executor = inProcess) {
  const spec = parseSpec(data, shelfOf(store, '.'))
  const sweepId = savePlan(store, planSweep(spec.name ?? 'test', spec, shelfOf(store, '.')))
  await runSweep(store, sweepId, {
    startExecutor: () => executor,
    startHost: (sweep) => new Host({ capacity: 4, workers: 2, sweep }),
    signal: new AbortController().signal,
  })
  return { store, sweepId }
}
