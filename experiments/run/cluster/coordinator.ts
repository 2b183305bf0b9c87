// A run's side of the queue. It remembers every batch until its result is in, so Redis is free to forget.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Queue } from 'bullmq'
import type { Redis } from 'ioredis'
import { InputError, messageOf } from '../../../engine/input/errors'
import { plural } from '../../../engine/input/words'
import type { Batch, BatchResult, Executor } from '../batch'
import type { News } from '../local-pool'
import type { QueueAddress } from './address'
import { BEAT_MS, keepAlive, MOST_ATTEMPTS, PREFIX, QUEUE_NAME, repliesKey, type Order } from './protocol'
import { connect, explain, explainFirstTry } from './redis'
import { readReply, readResult } from './reply'
import { newEntry, present, sign, signOff, type Member } from './roll'

const REPLIES_AT_ONCE = 100
const LISTEN_SECONDS = 5
/** Tidying up never holds a pause for longer. What is left expires. */
const TIDY_MS = 2000

interface Pending {
  batch: Batch
  faults: number
  /** It is sent at the next beat. A job that Redis lacks waits that long, since its reply may be on the way. */
  missed: boolean
  resolve(result: BatchResult): void
  reject(error: Error): void
}

interface Link {
  redis: Redis
  queue: Queue<Order>
}

export class Coordinator implements Executor {
  capacity = 1
  /** Each worker minds its own. */
  readonly memory = Infinity
  onGrowth?: () => void

  private readonly entry = newEntry()
  /** By job id. */
  private readonly pending = new Map<string, Pending>()
  private readonly ended = new AbortController()
  private readonly told = new Set<string>()
  private link: Link | undefined
  private hasConnected = false
  private jobs = 0
  private attendance = ''
  /** Why nothing can be played, while that is so. */
  private obstacle: string | undefined
  private readonly reminder = setInterval(() => this.obstacle && this.wait(this.obstacle), BEAT_MS)

  constructor(
    private readonly address: QueueAddress,
    private readonly onNews: (news: News) => void,
  ) {
    void this.stayConnected()
  }

  run(batch: Batch): Promise<BatchResult> {
    return new Promise((resolve, reject) => {
      this.ended.signal.throwIfAborted()
      this.submit({ batch, faults: 0, missed: true, resolve, reject })
    })
  }

  close(reason = new Error('The queue is closed.')): void {
    clearInterval(this.reminder)
    this.ended.abort(reason)
    for (const pending of this.pending.values()) pending.reject(this.ended.signal.reason as Error)
  }

  private submit(pending: Pending): void {
    const id = `${this.entry.id}-${this.jobs++}`
    this.pending.set(id, pending)
    // If this fails, the next beat finds the job missing.
    if (this.link) this.send(this.link, id, pending).catch(() => {})
  }

  private async send({ redis, queue }: Link, jobId: string, pending: Pending): Promise<void> {
    pending.missed = false
    const order = { run: this.entry.id, faults: pending.faults, batch: pending.batch }
    await queue.add('batch', order, { jobId, removeOnComplete: true, removeOnFail: true })
    await keepAlive(redis, [jobId])
  }

  private async stayConnected(): Promise<void> {
    const { signal } = this.ended
    while (!signal.aborted) {
      try {
        await this.attend()
      } catch (cause) {
        if (signal.aborted) return
        if (!this.hasConnected) return this.close(explainFirstTry(cause, this.address))
        const error = explain(cause, this.address)
        if (error instanceof InputError) return this.close(error)
        this.attendance = ''
        this.wait(error.message)
        await sleep(BEAT_MS, null, { signal }).catch(() => {})
      }
    }
  }

  /** One connection, from its start until it is lost or the run ends. */
  private async attend(): Promise<void> {
    const { signal } = this.ended
    const redis = await connect(this.address, { signal })
    let listener: Redis | undefined
    let link: Link | undefined
    // Redis may be silent in the middle of any command.
    const hangUp = (): void => void setTimeout(() => redis.disconnect(), TIDY_MS).unref()
    signal.addEventListener('abort', hangUp)
    try {
      const { Queue } = await import('bullmq')
      listener = await connect(this.address, { signal })
      const options = { connection: redis, prefix: PREFIX, streams: { events: { maxLen: 100 } } }
      link = { redis, queue: new Queue<Order>(QUEUE_NAME, options).on('error', () => {}) }
      await link.queue.waitUntilReady()
      await this.beat(link)
      this.hasConnected = true
      this.listen(listener).catch(() => redis.disconnect())
      while (await sleep(BEAT_MS, true, { signal }).catch(() => false)) await this.beat(link)
    } finally {
      this.link = undefined
      listener?.disconnect()
      if (link && signal.aborted) await this.tidy(link).catch(() => {})
      signal.removeEventListener('abort', hangUp)
      redis.disconnect()
    }
  }

  private async beat(link: Link): Promise<void> {
    const { redis } = link
    const [, workers, { missing }, unread] = await Promise.all([
      sign(redis, 'runs', this.entry),
      present(redis, 'workers'),
      keepAlive(redis, [...this.pending.keys()]),
      redis.llen(repliesKey(this.entry.id)),
    ])
    // Batches that the runner adds from here on are sent as they come.
    this.link = link
    const lost = new Set(unread > 0 ? [] : missing)
    const sending = [...this.pending].map(async ([id, pending]) => {
      if (pending.missed) await this.send(link, id, pending)
      else pending.missed = lost.has(id)
    })
    if (!this.ended.signal.aborted) this.count(workers)
    await Promise.all(sending)
  }

  private count(workers: readonly Member[]): void {
    for (const { id, name, difference } of workers) {
      if (difference === null || this.told.has(id)) continue
      this.told.add(id)
      this.onNews({
        notice: `The worker on ${name} is turned away, as its version differs (${difference}). Install the same Parley on both.`,
      })
    }
    const fit = workers.filter(({ difference }) => difference === null)
    const threads = fit.reduce((total, worker) => total + worker.threads, 0)
    const attendance = `${plural(fit.length, 'worker')} with ${plural(threads, 'core')}`
    const { label } = this.address
    this.obstacle = undefined
    if (workers.length === 0)
      this.wait(`No worker is connected. Start one with "parley worker --queue ${label}"`)
    else if (fit.length === 0)
      this.wait(
        `Every worker is of another version (${workers[0].difference}). Install the same Parley on both`,
      )
    else if (attendance !== this.attendance) this.onNews({ notice: `${attendance} at ${label}.` })
    this.attendance = attendance
    // Workers hold two quick batches for each thread, and as many again should be waiting.
    this.capacity = Math.max(1, 2 * threads)
    this.onGrowth?.()
  }

  private wait(reason: string): void {
    this.obstacle = reason
    this.onNews({ wait: { reason, until: Date.now() + 3 * BEAT_MS, indefinite: true } })
  }

  private async listen(listener: Redis): Promise<void> {
    const key = repliesKey(this.entry.id)
    for (;;) {
      const [first, more] = await Promise.all([
        listener.blpop(key, LISTEN_SECONDS),
        listener.lpop(key, REPLIES_AT_ONCE),
      ])
      for (const text of [...(first?.slice(1) ?? []), ...(more ?? [])]) this.receive(text)
    }
  }

  private receive(text: string): void {
    const reply = readReply(text)
    // A second delivery finds its batch gone.
    const pending = reply && this.pending.get(reply.job)
    if (!pending || this.ended.signal.aborted) return
    this.pending.delete(reply.job)
    let { fault } = reply
    try {
      if (fault === undefined) return pending.resolve(readResult(reply.result, pending.batch))
    } catch (error) {
      fault = `Its result was refused. ${messageOf(error)}`
    }
    pending.faults += reply.attempts
    if (pending.faults < MOST_ATTEMPTS) return this.submit({ ...pending, missed: true })
    const { setups, games } = pending.batch
    const agents = [...new Set(setups.map(({ agent }) => agent.use))].join(', ')
    pending.reject(
      new Error(
        `A batch (${agents}; seed ${games[0].seed}) came to nothing ${pending.faults} times. The worker on ${reply.worker} ` +
          `reports: ${fault} What was stored is kept. Resume the sweep, on workers with more memory if that is short.`,
      ),
    )
  }

  private async tidy({ redis, queue }: Link): Promise<void> {
    await Promise.all([
      signOff(redis, 'runs', this.entry),
      redis.del(repliesKey(this.entry.id)),
      ...[...this.pending.keys()].map((id) => queue.remove(id)),
    ])
    await keepAlive(redis)
  }
}
