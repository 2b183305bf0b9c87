import { Host } from '../../experiments/agents/host'
import { Store } from '../../experiments/store/database'
import { shelfOf } from '../../experiments/store/shelf'
import { savePlan } from '../../experiments/store/sweeps'
import { playBatch, type Executor } from '../../experiments/sweeps/batch'
import { planSweep } from '../../experiments/sweeps/plan'
import { runSweep } from '../../experiments/sweeps/runner'
import { parseSpec } from '../../experiments/sweeps/spec'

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
