import { totalmem } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '../../engine/errors'
import type { Setup } from '../../engine/family'
import { linkStoredEpisodes } from '../store/cells'
import type { Store } from '../store/database'
import { Lease } from '../store/lease'
import { backlogOf, type Job, type Lane } from './backlog'
import type { BatchResult, Executor } from './batch'
import type { News } from './local-pool'
import { ResultBuffer } from './result-buffer'

const RETRY_LEASE_MS = 250

export interface Progress {
  /** Episodes played in this run, of those that were missing when it began. */
  played: number
  missing: number
  secondsLeft: number | null
}

export interface RunOptions {
  /** Called only if there is something to play. */
  startExecutor(batchesAtMost: number): Executor
  /** Called only if some episodes wait on models or programs. */
  startHost?(sweep: { store: Store; id: number }, setups: Setup[], onNews: (news: News) => void): Executor
  /** Pauses the sweep. */
  signal: AbortSignal
  /** The sweep reads "queued" until this settles. */
  after?: Promise<unknown>
  onProgress?(progress: Progress): void
  onNews?(news: News): void
  /** Another process is running this sweep, and this one takes over when that stops. */
  onWait?(): void
}

async function waitForLease(store: Store, sweepId: number, options: RunOptions): Promise<Lease | null> {
  for (let attempt = 0; !options.signal.aborted; attempt++) {
    const lease = Lease.take(store, sweepId, options.after ? 'queued' : 'running')
    if (lease) return lease
    if (attempt === 0) options.onWait?.()
    await sleep(RETRY_LEASE_MS)
  }
  return null
}

/** Keeps the executor fed, within half of the machine's memory, and hands over each result as it comes. */
async function work(
  { jobs }: Lane,
  executor: Executor,
  signal: AbortSignal,
  finish: (job: Job, result: BatchResult) => void,
): Promise<void> {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2
  const running = new Set<Promise<void>>()
  let bytes = 0
  for (let next = jobs.next(); !next.done && !signal.aborted; next = jobs.next()) {
    const job = next.value
    while (running.size >= 2 * executor.capacity || (running.size > 0 && bytes + job.bytes > memory)) {
      await Promise.race(running)
    }
    bytes += job.bytes
    const task = executor.run(job.batch).then((result) => {
      finish(job, result)
      bytes -= job.bytes
      running.delete(task)
    })
    // A failure stays in `running`, and is thrown from there.
    task.catch(() => {})
    running.add(task)
  }
  await Promise.all(running)
}

async function playMissing(
  store: Store,
  sweepId: number,
  lease: Lease,
  signal: AbortSignal,
  options: RunOptions,
): Promise<void> {
  linkStoredEpisodes(store, sweepId)
  const backlog = backlogOf(store, sweepId)
  if (backlog.episodes === 0) return
  const { computed, hosted } = backlog
  const onNews = (news: News): void => {
    if ('wait' in news && news.wait.until > (lease.wait?.until ?? 0)) lease.wait = news.wait
    options.onNews?.(news)
  }
  const lanes: [Lane, Executor][] = []
  if (hosted.episodes > 0)
    lanes.push([hosted, options.startHost!({ store, id: sweepId }, hosted.setups, onNews)])
  if (computed.episodes > 0) lanes.push([computed, options.startExecutor(computed.episodes)])
  const close = (): void => lanes.forEach(([, executor]) => executor.close())
  signal.addEventListener('abort', close)
  const results = new ResultBuffer(store, sweepId)
  const start = performance.now()
  const done = { episodes: 0, seconds: 0 }
  options.onProgress?.({ played: 0, missing: backlog.episodes, secondsLeft: null })
  const finish = (job: Job, result: BatchResult): void => {
    results.add(job, result)
    done.episodes += job.episodes
    done.seconds += job.seconds
    const pace = (performance.now() - start) / 1000 / done.seconds
    lease.secondsLeft = Math.max(0, pace * (backlog.seconds - done.seconds))
    options.onProgress?.({
      played: done.episodes,
      missing: backlog.episodes,
      secondsLeft: lease.secondsLeft,
    })
  }
  try {
    await Promise.all(lanes.map(([lane, executor]) => work(lane, executor, signal, finish)))
  } finally {
    signal.removeEventListener('abort', close)
    close()
    results.save()
  }
}

/** Plays the episodes that a sweep lacks, and tries its failed ones again. False if it was paused first. */
export async function runSweep(store: Store, sweepId: number, options: RunOptions): Promise<boolean> {
  const lease = await waitForLease(store, sweepId, options)
  if (!lease) return false
  const signal = AbortSignal.any([options.signal, lease.signal])
  try {
    if (options.after) {
      await Promise.race([options.after, new Promise((resolve) => signal.addEventListener('abort', resolve))])
      lease.begin()
    }
    // Episodes added to the sweep meanwhile are played too.
    while (!signal.aborted) {
      const planned = lease.planned()
      await playMissing(store, sweepId, lease, signal, options)
      if (lease.planned() === planned) break
    }
  } catch (error) {
    if (!signal.aborted) {
      lease.release(messageOf(error))
      throw error
    }
  }
  lease.release()
  return !signal.aborted
}
