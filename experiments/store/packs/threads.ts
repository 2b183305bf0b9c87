import { availableParallelism } from 'node:os'
import { Piscina } from 'piscina'
import { causeOfDeath } from '../../../engine/input/errors'
import type { Checked, Helpers, Stretch } from './stretch'

/** Writing takes one thread, so more than these would add memory and little speed. */
const MOST_THREADS = 4

/** `script` is the built thread.ts. The threads start with the first stretch, so a small pack has none. */
export function packThreads(script: string): Helpers {
  const capacity = Math.min(availableParallelism(), MOST_THREADS)
  let pool: Piscina<Stretch, Checked> | undefined
  return {
    capacity,
    stretchBytes: 1 << 18,
    check(declared, stretch) {
      // A thread that dies between stretches has none to fail, and is replaced.
      pool ??= new Piscina<Stretch, Checked>({
        filename: script,
        workerData: declared,
        minThreads: capacity,
        maxThreads: capacity,
        // The next stretch waits at the thread, which then need not wait for this one.
        concurrentTasksPerWorker: 2,
        recordTiming: false,
        // A thread that waits on atomics never returns to its event loop, where finalisers free memory.
        atomics: 'disabled',
        resourceLimits: { maxYoungGenerationSizeMb: 24 },
      }).on('error', () => {})
      return pool.run(stretch).catch((error: unknown) => ({ fault: causeOfDeath(error) }))
    },
    close: async () => pool?.destroy(),
  }
}
