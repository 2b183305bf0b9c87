// A worker's side of the queue. It has no store, and keeps nothing from one batch to the next.
import { setTimeout as sleep } from 'node:timers/promises'
import { WaitingError, Worker, type Job } from 'bullmq'
import type { Redis } from 'ioredis'
import { InputError, messageOf } from '../../../engine/input/errors'
import { formatDuration, plural } from '../../../engine/input/words'
import { memoryForPlay, type Executor } from '../batch'
import type { QueueAddress } from './address'
import { checkBatch, type CheckedBatch } from './check-batch'
import { Player } from './player'
import {
  BEAT_MS,
  KEEP_SECONDS,
  keepAlive,
  MOST_ATTEMPTS,
  orderSchema,
  PREFIX,
  QUEUE_NAME,
  repliesKey,
  type Order,
} from './protocol'
import { connect, explain } from './redis'
import { writeReply, type Outcome } from './reply'
import { newEntry, present, sign, signOff, type Entry } from './roll'

/** A killed worker's batches go to others after this long. */
const LOCK_MS = 15_000
/** After Redis has restarted, a run needs a moment to sign again. */
const BEATS_TO_ABANDON = 5
/** Only batches quicker than this are fetched ahead, lest one wait here while another worker has nothing to do. */
const QUICK_SECONDS = 1
/** Slurm signals the pool as well, and its death can be noticed before the signal is. */
const SIGNAL_MS = 250
const LEAVE_MS = 5000

export interface WorkerOptions {
  threads: number
  startPool: () => Executor
  /** It leaves after so long without a batch. */
  idleSeconds: number
  /** It hands back its batches and leaves. */
  signal: AbortSignal
  say: (line: string) => void
}

interface Held {
  run: string
  absentBeats: number
  unwanted: AbortController
}

export class QueueWorker {
  private readonly entry: Entry
  private readonly player: Player
  private readonly held = new Set<Held>()
  private readonly turnedAway = new Set<string>()
  private runs = new Set<string>()
  private link: { redis: Redis; jobs: Worker } | undefined
  private lastState = ''
  private busyAt = performance.now()
  private played = 0
  private isLeaving = false
  private refusal: InputError | undefined

  constructor(
    private readonly address: QueueAddress,
    private readonly options: WorkerOptions,
  ) {
    this.entry = newEntry(options.threads)
    this.player = new Player(options.startPool)
  }

  /** Ends when it is told to or has been idle. Redis may come and go meanwhile. */
  async serve(): Promise<void> {
    const { signal, idleSeconds, say } = this.options
    let beating: Promise<unknown> | undefined
    do {
      // A beat waits for as long as Redis is away, and leaving must not.
      beating ??= this.beat()
        .catch((error) => this.report(error))
        .finally(() => (beating = undefined))
      await sleep(BEAT_MS, null, { signal }).catch(() => {})
      if (this.held.size > 0 || !this.lastState) this.busyAt = performance.now()
    } while (!signal.aborted && !this.refusal && performance.now() - this.busyAt < idleSeconds * 1000)
    await this.leave()
    if (this.refusal) throw this.refusal
    const why = signal.aborted ? 'Stopped' : `Idle for ${formatDuration(idleSeconds)}, so leaving`
    say(`${why}. Played ${plural(this.played, 'batch', 'batches')}.`)
  }

  private async join(): Promise<Redis> {
    const redis = await connect(this.address, { lasting: true })
    redis.on('error', (error) => this.report(error))
    if (this.isLeaving) return redis
    const jobs = new Worker(QUEUE_NAME, (job, token) => this.take(redis, job, token), {
      connection: redis,
      prefix: PREFIX,
      // BullMQ heeds a change to this only when a batch ends, and the first may take hours.
      concurrency: this.options.threads,
      lockDuration: LOCK_MS,
      lockRenewTime: LOCK_MS / 3,
      stalledInterval: BEAT_MS,
      runRetryDelay: BEAT_MS,
      // `outcomeOf` counts them, because the run has to be told.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    })
    // These are lost connections, which `redis` reports too, and lost locks, which only cause a second delivery.
    jobs.on('error', () => {})
    this.link = { redis, jobs }
    return redis
  }

  private async beat(): Promise<void> {
    const redis = this.link?.redis ?? (await this.join())
    if (this.isLeaving) return
    await Promise.all([sign(redis, 'workers', this.entry), keepAlive(redis), this.readRuns(redis)])
    this.state(`Ready at ${this.address.label}, with ${plural(this.options.threads, 'core')}.`)
    for (const held of this.held) {
      held.absentBeats = this.runs.has(held.run) ? 0 : held.absentBeats + 1
      if (held.absentBeats === BEATS_TO_ABANDON) {
        held.unwanted.abort()
        this.options.say('Dropping a batch, as its run has gone.')
      }
    }
    this.player.dropUnwanted()
  }

  private async readRuns(redis: Redis): Promise<void> {
    const runs = await present(redis, 'runs')
    this.runs = new Set(runs.map(({ id }) => id))
    for (const { id, name, difference } of runs) {
      if (difference === null || this.turnedAway.has(id)) continue
      this.turnedAway.add(id)
      this.options.say(
        `Turned away by the run on ${name}, as its version differs (${difference}). Install the same Parley on both.`,
      )
    }
  }

  private state(line: string): void {
    if (line !== this.lastState && !this.isLeaving) this.options.say(line)
    this.lastState = line
  }

  private report(cause: unknown): void {
    const error = explain(cause, this.address)
    if (error instanceof InputError) this.refusal = error
    else this.state(`${error.message}. Waiting.`)
  }

  private async take(redis: Redis, job: Job, token?: string): Promise<void> {
    const order = orderSchema.safeParse(job.data).data
    if (!order) return
    const held = { run: order.run, absentBeats: 0, unwanted: new AbortController() }
    this.held.add(held)
    try {
      if (!this.runs.has(order.run)) await this.readRuns(redis)
      // A run that comes back sends its batches again.
      if (!this.runs.has(order.run)) return
      if (this.isLeaving) held.unwanted.abort()
      const outcome = await this.outcomeOf(order, job.stalledCounter, held.unwanted.signal)
      if ('result' in outcome) this.played++
      else if (this.isLeaving) {
        await job.moveToWait(token)
        throw new WaitingError()
      } else if (held.unwanted.signal.aborted) return
      else this.options.say(`A batch came to nothing. ${outcome.fault}`)
      const key = repliesKey(order.run)
      await redis
        .multi()
        .rpush(key, writeReply(job.id!, this.entry.name, outcome))
        .expire(key, KEEP_SECONDS)
        .exec()
    } finally {
      this.held.delete(held)
      this.busyAt = performance.now()
    }
  }

  private async outcomeOf(order: Order, stalls: number, unwanted: AbortSignal): Promise<Outcome> {
    const attemptsLeft = MOST_ATTEMPTS - order.faults - stalls
    if (attemptsLeft <= 0)
      return { fault: 'The workers that took it before were killed, or lost the queue.', attempts: stalls }
    let checked: CheckedBatch
    try {
      checked = checkBatch(order.batch)
    } catch (error) {
      return { fault: `The batch was refused. ${messageOf(error)}` }
    }
    const { batch, seconds, bytes } = checked
    const wanted = this.options.threads * (seconds < QUICK_SECONDS ? 2 : 1)
    this.link!.jobs.concurrency = Math.max(1, Math.min(wanted, Math.floor(memoryForPlay() / bytes)))
    try {
      // The last attempt is played alone, so that no batch is blamed for its neighbour.
      return { result: await this.player.play(batch, attemptsLeft === 1 ? Infinity : bytes, unwanted) }
    } catch (error) {
      if (!this.isLeaving) await sleep(SIGNAL_MS)
      // The pool's advice, which follows its cause, is for a local run.
      return { fault: messageOf(error).replace(/ What was stored.*/, '') }
    }
  }

  private async leave(): Promise<void> {
    this.isLeaving = true
    const closing = this.link?.jobs.close()
    for (const { unwanted } of this.held) unwanted.abort()
    this.player.close()
    if (this.link?.redis.status !== 'ready') return
    const { redis } = this.link
    const tidy = Promise.all([signOff(redis, 'workers', this.entry), closing]).then(() => keepAlive(redis))
    await Promise.race([tidy.catch(() => {}), sleep(LEAVE_MS)])
  }
}
