import { fork, type ChildProcess } from 'node:child_process'
import { createInterface } from 'node:readline'
import type { Wait } from '../../engine/core/models'
import type { Batch, BatchResult } from './batch'
import { unpackResults, type PackedResults } from './packed-results'

export interface PoolRequest<Work = Batch> {
  id: number
  batch: Work
}

/** What a run should show while it goes on. */
export type News = { wait: Wait } | { notice: string }

/** `error` is a fault of the worker, and `halt` is a reason for the user. */
export type PoolReply<Result = BatchResult> =
  | ({ id: number } & ({ result: Result } | { packed: PackedResults } | { error: string } | { halt: string }))
  | { news: News }

const GRACE_MS = 2000

/** How V8 begins its pages on a process that has run out of memory. */
const LAST_WORDS = /^(<--- Last few GCs|FATAL ERROR: .*out of memory)/

interface Waiting<Result> {
  resolve(result: Result): void
  reject(error: Error): void
}

const stopped = (cause: string): Error =>
  new Error(
    `A worker stopped (${cause}). What was stored is kept. Resume, with fewer workers if memory is short.`,
  )

/** Threads inside a child process, because a thread that runs out of memory can take its process with it. */
export class LocalPool<Work = Batch, Result = BatchResult> {
  private readonly child: ChildProcess
  private readonly waiting = new Map<number, Waiting<Result>>()
  private nextId = 0
  private failure: Error | undefined

  constructor(
    workerScript: string,
    readonly capacity: number,
    /** For the process that hosts models and programs. */
    private readonly host?: { orders: object; onNews(news: News): void },
  ) {
    this.child = fork(workerScript, [JSON.stringify(host?.orders ?? capacity)], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    let outOfMemory = false
    createInterface(this.child.stderr!).on('line', (line) => {
      outOfMemory ||= LAST_WORDS.test(line)
      if (line && !outOfMemory) console.error(line)
    })
    this.child.on('message', (reply: PoolReply<Result>) => {
      if ('news' in reply) return host?.onNews(reply.news)
      const waiting = this.waiting.get(reply.id)
      this.waiting.delete(reply.id)
      if ('result' in reply) waiting?.resolve(reply.result)
      else if ('packed' in reply) waiting?.resolve(unpackResults(reply.packed) as Result)
      else waiting?.reject('halt' in reply ? new Error(reply.halt) : stopped(reply.error))
    })
    this.child.on('error', (error) => this.fail(stopped(error.message)))
    this.child.on('close', (code, signal) =>
      this.fail(stopped(outOfMemory ? 'out of memory' : (signal ?? `exit code ${code}`))),
    )
  }

  run(batch: Work): Promise<Result> {
    if (this.failure) return Promise.reject(this.failure)
    return new Promise((resolve, reject) => {
      const request: PoolRequest<Work> = { id: this.nextId++, batch }
      this.waiting.set(request.id, { resolve, reject })
      // A child that has died fails every batch on `close`, where its cause is known.
      this.child.send(request, () => {})
    })
  }

  close(): void {
    this.fail(new Error('The pool is closed.'))
    if (!this.host) return void this.child.kill('SIGKILL')
    // A host has programs of its own to end first.
    if (!this.child.connected) return
    const insist = setTimeout(() => this.child.kill('SIGKILL'), GRACE_MS)
    this.child.once('exit', () => clearTimeout(insist)).disconnect()
  }

  private fail(error: Error): void {
    this.failure ??= error
    for (const waiting of this.waiting.values()) waiting.reject(this.failure)
    this.waiting.clear()
  }
}
