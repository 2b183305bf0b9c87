// Applies a measure in a child process, so that no function of the user's can stall the window or a command.
import type { HostOrders } from '../experiments/run/host-process'
import { LocalPool, type News } from '../experiments/run/local-pool'
import type { MeasureOrders } from '../experiments/run/measures/measurer'
import { sweepIsBusy } from '../experiments/run/measures/request'
import type { Store } from '../experiments/store/database'
import { Lease } from '../experiments/store/lease'
import { measureNamed } from '../experiments/store/measures'
import { getSweep } from '../experiments/store/sweeps'
import { builtFile } from './scripts'

/**
 * It holds the sweep's lease, so that nothing is paid for twice, one process counts against the cap, and Pause stops
 * it from anywhere. Throws at once if it cannot begin. Resolves to false if it was stopped.
 */
export function applyMeasure(
  store: Store,
  measure: MeasureOrders,
  stop: AbortSignal,
  onNews: (news: News) => void = () => {},
): Promise<boolean> {
  const { name, error } = getSweep(store, measure.sweepId)
  measureNamed(store, measure.sweepId, measure.name)
  const lease = Lease.take(store, measure.sweepId, 'running')
  if (!lease) throw sweepIsBusy(name)
  const orders: HostOrders = { storePath: store.path, measure }
  const host = new LocalPool<null, void>(builtFile('host.js'), 1, {
    orders,
    onNews(news) {
      if ('wait' in news) lease.wait = news.wait
      onNews(news)
    },
  })
  const signal = AbortSignal.any([stop, lease.signal])
  signal.addEventListener('abort', () => host.close())
  return host
    .run(null)
    .then(
      () => true,
      (fault: Error) => (signal.aborted ? false : Promise.reject(fault)),
    )
    .finally(() => {
      host.close()
      // Why the sweep's own play was interrupted is still true.
      return lease.release(error ?? undefined, signal)
    })
}
