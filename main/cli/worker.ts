import { availableParallelism } from 'node:os'
import { atField } from '../../engine/input/errors'
import { wholeNumber } from '../../engine/input/schema'
import { parseAddress } from '../../experiments/run/cluster/address'
import { QueueWorker } from '../../experiments/run/cluster/worker'
import type { Executor } from '../../experiments/run/batch'
import { localPool, workersSchema } from '../pool'
import { parseFlag } from './inputs'

const YEAR_SECONDS = 365 * 86_400

export async function worker(flags: { queue: string; workers?: string; idle?: string }): Promise<void> {
  const address = atField(['--queue'], () => parseAddress(flags.queue))
  const threads = parseFlag('--workers', workersSchema, flags.workers ?? availableParallelism())
  const idleSeconds =
    flags.idle === undefined ? Infinity : parseFlag('--idle', wholeNumber(1, YEAR_SECONDS), flags.idle)
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort())
  const startPool = (): Executor => localPool(threads)(threads)
  try {
    await new QueueWorker(address, {
      threads,
      idleSeconds,
      startPool,
      signal: stop.signal,
      say: console.error,
    }).serve()
  } finally {
    // BullMQ's connections wait for ever for a Redis that is away. By then any error has set the exit code.
    setImmediate(() => process.exit())
  }
}
