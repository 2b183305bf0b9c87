import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import type { Helpers } from '../../engine/games/commitment/solvers/ranked/schedule'
import { builtFile } from '../scripts'

/** A solve waits on memory as much as on the processor, so more threads than this add little. */
const MOST_THREADS = 8

/** A thread for each other core, to share one exact solve. */
export const helperThreads = (): Helpers => ({
  count: Math.min(availableParallelism(), MOST_THREADS) - 1,
  start(job, thread) {
    new Worker(builtFile('solve-thread.js'), { workerData: [job, thread] })
      // The solve goes on without a helper that cannot start.
      .on('error', () => {})
      .unref()
  },
})
