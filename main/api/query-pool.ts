// The main thread's end of the query thread. One that dies is replaced, and only its own work fails.
import { createWriteStream } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { TransformStream, type ReadableStream } from 'node:stream/web'
import { Piscina } from 'piscina'
import { causeOfDeath, messageOf } from '../../engine/input/errors'
import { builtFile } from '../scripts'
import type { QueryTask } from './query-thread'
import { refusal, type ApiResponse } from './reply'

const stopped = (cause: unknown): ApiResponse =>
  refusal(500, {
    message: `Parley could not finish this (${causeOfDeath(cause)}). What was stored is kept. Try again, with less at once if memory is short.`,
  })

export class QueryPool {
  private readonly threads = new Piscina<QueryTask, ApiResponse>({
    filename: builtFile('query-thread.js'),
    minThreads: 1,
    maxThreads: 1,
    // Downloads go on between tasks, so the thread must not sleep while it waits for one.
    atomics: 'disabled',
    recordTiming: false,
  })
  private threadLife = new AbortController()

  constructor(private readonly storePath: string) {
    // A thread that dies between tasks has none to fail, and unheard its error would end the process.
    this.threads.on('error', () => {})
    this.threads.on('workerDestroy', () => {
      this.threadLife.abort('A download was cut short, since the thread that made it stopped.')
      this.threadLife = new AbortController()
    })
  }

  private run(task: Omit<QueryTask, 'storePath'>): Promise<ApiResponse> {
    const transferList = (task.sink ? [task.sink] : []) as never
    return this.threads.run({ storePath: this.storePath, ...task }, { transferList }).catch(stopped)
  }

  query(name: string, input: unknown): Promise<ApiResponse> {
    return this.run({ name, input })
  }

  /** The stream fails if its thread dies, so that part of a file never passes for the whole. */
  async download(name: string, input: unknown): Promise<ReadableStream<Uint8Array> | ApiResponse> {
    const { readable, writable: sink } = new TransformStream<Uint8Array, Uint8Array>()
    const reply = await this.run({ name, input, sink })
    if (reply.status !== 200) return reply
    return readable.pipeThrough(new TransformStream<Uint8Array, Uint8Array>(), {
      signal: this.threadLife.signal,
    })
  }

  async intake(name: string, input: unknown, body: unknown): Promise<ApiResponse> {
    const folder = await mkdtemp(join(tmpdir(), 'parley-'))
    const path = join(folder, 'intake')
    try {
      await pipeline((body ?? []) as AsyncIterable<Uint8Array>, createWriteStream(path))
      return await this.run({ name, input, path })
    } catch (error) {
      return refusal(500, {
        message: `The file could not be copied to ${tmpdir()} (${messageOf(error)}). Free some space there.`,
      })
    } finally {
      await rm(folder, { recursive: true, force: true })
    }
  }

  close(): Promise<void> {
    return this.threads.destroy()
  }
}
