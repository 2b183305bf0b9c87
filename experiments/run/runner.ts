import { setTimeout as sleep } from 'node:timers/promises'
import type { Setup } from '../../engine/core/episode'
import { messageOf } from '../../engine/input/errors'
import { sum } from '../../engine/input/numbers'
import { linkStoredEpisodes } from '../store/cells'
import type { Store } from '../store/database'
import { keepColumns } from '../store/kept-columns'
import { Lease, requireSweep } from '../store/lease'
import { backlogOf, type Job, type Lane } from './backlog'
import { memoryForPlay, type BatchResult, type Executor } from './batch'
import type { News } from './local-pool'
import { Pace } from './pace'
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
  /** Takes the place of `startExecutor` for the episodes that any machine can play. */
  startQueue?(onNews: (news: News) => void): Executor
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
    const take = (): Lease | null =>
      options.signal.aborted ? null : Lease.take(store, sweepId, options.after ? 'queued' : 'running')
    const lease = await store.whenFree(take)
    if (lease) return lease
    if (attempt === 0 && !options.signal.aborted) options.onWait?.()
    await sleep(RETRY_LEASE_MS)
  }
  return null
}

/** Keeps the executor fed, within its memory, and hands over each result as it comes. */
async function work(
  { jobs }: Lane,
  executor: Executor,
  signal: AbortSignal,
  finish: (job: Job, result: BatchResult) => Promise<void>,
): Promise<void> {
  const memory = executor.memory ?? memoryForPlay()
  let [running, bytes] = [0, 0]
  let failure: { error: unknown } | undefined
  let wake = (): void => {}
  executor.onGrowth = () => wake()
  const until = async (isTime: () => boolean): Promise<void> => {
    while (!failure && !isTime()) await new Promise<void>((resolve) => (wake = resolve))
    if (failure) throw failure.error
  }
  for (let next = jobs.next(); !next.done && !signal.aborted; next = jobs.next()) {
    const job = next.value
    await until(() => running === 0 || (running < 2 * executor.capacity && bytes + job.bytes <= memory))
    running++
    bytes += job.bytes
    void executor
      .run(job.batch)
      .then(async (result) => {
        await finish(job, result)
        running--
        bytes -= job.bytes
      })
      .catch((error: unknown) => (failure ??= { error }))
      .then(() => wake())
  }
  await until(() => running === 0)
}

async function playMissing(
  store: Store,
  sweepId: number,
  lease: Lease,
  signal: AbortSignal,
  options: RunOptions,
): Promise<void> {
  await store.whenFree(() => linkStoredEpisodes(store, sweepId), signal)
  if (signal.aborted) return
  const backlog = backlogOf(store, sweepId, options.startQueue !== undefined)
  if (backlog.episodes === 0) return
  const { computed, queued, hosted } = backlog
  const pace = new Pace(backlog.seconds)
  const onNews = (news: News): void => {
    if ('wait' in news && news.wait.until > (lease.wait?.until ?? 0)) lease.wait = news.wait
    if ('wait' in news && news.wait.indefinite) {
      pace.restart()
      lease.secondsLeft = null
    }
    options.onNews?.(news)
  }
  const lanes: [Lane, Executor][] = []
  if (hosted.episodes > 0)
    lanes.push([hosted, options.startHost!({ store, id: sweepId }, hosted.setups, onNews)])
  if (computed.episodes > 0) lanes.push([computed, options.startExecutor(computed.episodes)])
  if (queued.episodes > 0) lanes.push([queued, options.startQueue!(onNews)])
  const close = (): void => lanes.forEach(([, executor]) => executor.close())
  signal.addEventListener('abort', close)
  const results = new ResultBuffer(store, sweepId, signal)
  let played = 0
  options.onProgress?.({ played, missing: backlog.episodes, secondsLeft: null })
  const finish = async (job: Job, result: BatchResult): Promise<void> => {
    await results.add(job, result)
    played += job.episodes
    lease.secondsLeft = pace.add(job.seconds, sum(lanes.map(([, { capacity }]) => capacity)))
    options.onProgress?.({ played, missing: backlog.episodes, secondsLeft: lease.secondsLeft })
  }
  try {
    await Promise.all(lanes.map(([lane, executor]) => work(lane, executor, signal, finish)))
  } finally {
    signal.removeEventListener('abort', close)
    close()
    await results.save()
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
      await store.whenFree(() => lease.begin(), signal)
    }
    // Episodes added to the sweep meanwhile are played too.
    while (!signal.aborted) {
      const planned = lease.planned()
      await playMissing(store, sweepId, lease, signal, options)
      await keepColumns(store, sweepId, signal)
      if (lease.planned() === planned) break
    }
  } catch (error) {
    if (!signal.aborted) {
      await lease.release(messageOf(error), signal)
      throw error
    }
  }
  await lease.release(undefined, signal)
  requireSweep(store, sweepId)
  return !signal.aborted
}
