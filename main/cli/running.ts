// What the commands that run a sweep share.
import { availableParallelism } from 'node:os'
import { setFlagsFromString } from 'node:v8'
import type { Cap } from '../../engine/core/cost'
import { atField } from '../../engine/input/errors'
import { quote } from '../../engine/input/words'
import { parseAddress, type QueueAddress } from '../../experiments/run/cluster/address'
import { runSweep } from '../../experiments/run/runner'
import type { Store } from '../../experiments/store/database'
import { getSweep } from '../../experiments/store/sweeps'
import { localHost, localPool, queueFor, workersSchema } from '../pool'
import { parseFlag } from './inputs'
import { ProgressLine } from './progress'

export interface WhereFlags {
  workers?: string
  queue?: string
}

export interface Where {
  workers: number
  queue?: QueueAddress
}

export const whereToPlay = ({ workers, queue }: WhereFlags): Where => ({
  workers: parseFlag('--workers', workersSchema, workers ?? availableParallelism()),
  queue: queue === undefined ? undefined : atField(['--queue'], () => parseAddress(queue)),
})

/** Who is shown a sweep's progress, and can pause it. */
export interface Watcher {
  line?: Pick<ProgressLine, 'show' | 'tell' | 'clear'>
  signal?: AbortSignal
}

/** Throws if the sweep was paused, from here or from the window. */
export async function playToTheEnd(
  store: Store,
  sweepId: number,
  { workers, queue }: Where,
  cap?: Cap,
  { line = new ProgressLine(), signal }: Watcher = {},
): Promise<void> {
  const { name } = getSweep(store, sweepId)
  const pause = new AbortController()
  const abort = (): void => pause.abort()
  process.once('SIGINT', abort).once('SIGTERM', abort)
  // Results are garbage once they are stored, which V8 would let grow to several times the heap in use.
  setFlagsFromString('--heap-growing-percent=30')
  try {
    const isComplete = await runSweep(store, sweepId, {
      startExecutor: localPool(workers),
      startQueue: queueFor(queue),
      startHost: localHost(workers, cap),
      onNews: (news) => line.tell(news),
      signal: AbortSignal.any([pause.signal, signal ?? pause.signal]),
      onProgress: (progress) => line.show(progress),
      onWait: () => console.error('Another process is running this sweep. Waiting for it.'),
    })
    if (!isComplete)
      throw new Error(`${quote(name)} is paused, and what was played is stored. The same command resumes it.`)
  } finally {
    setFlagsFromString('--heap-growing-percent=0')
    line.clear()
    process.off('SIGINT', abort).off('SIGTERM', abort)
  }
}
