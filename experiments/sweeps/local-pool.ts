import { fork, type ChildProcess } from 'node:child_process'
import type { Batch, BatchResult, Executor } from './batch'

export interface PoolRequest {
  id: number
  batch: Batch
}

export type PoolReply = { id: number } & ({ result: BatchResult } | { error: string })

interface Waiting {
  resolve(result: BatchResult): void
  reject(error: Error): void
}

const stopped = (cause: string): Error =>
  new Error(
    `A worker stopped (${cause}). What was stored is kept. Resume the sweep, with fewer workers if memory is short.`,
  )

/** Threads inside a child process, because a thread that runs out of memory can take its process with it. */
export class LocalPool implements Executor {
  private readonly child: ChildProcess
  private readonly waiting = new Map<number, Waiting>()
  private nextId = 0
  private failure: Error | undefined

  constructor(
    workerScript: string,
    readonly capacity: number,
  ) {
    this.child = fork(workerScript, [String(capacity)], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
    this.child.on('message', (reply: PoolReply) => {
      const waiting = this.waiting.get(reply.id)
      this.waiting.delete(reply.id)
      if ('result' in reply) waiting?.resolve(reply.result)
      else waiting?.reject(stopped(reply.error))
    })
    this.child.on('error', (error) => this.fail(stopped(error.message)))
    this.child.on('exit', (code, signal) => this.fail(stopped(signal ?? `exit code ${code}`)))
  }

  run(batch: Batch): Promise<BatchResult> {
    if (this.failure) return Promise.reject(this.failure)
    return new Promise((resolve, reject) => {
      const request: PoolRequest = { id: this.nextId++, batch }
      this.waiting.set(request.id, { resolve, reject })
      this.child.send(request)
    })
  }

  close(): void {
    this.fail(new Error('The pool is closed.'))
    this.child.kill('SIGKILL')
  }

  private fail(error: Error): void {
    this.failure ??= error
    for (const waiting of this.waiting.values()) waiting.reject(this.failure)
    this.waiting.clear()
  }
}
