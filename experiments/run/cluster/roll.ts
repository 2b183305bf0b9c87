// Who is at the queue. Every version reads these two lists, so that each can say whom it turns away.
import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import type { Redis } from 'ioredis'
import { z } from 'zod'
import { printable, shorten } from '../../../engine/input/words'
import type { QueueAddress } from './address'
import { differenceFrom, PREFIX, VERSIONS } from './protocol'
import { connect, explainFirstTry } from './redis'

/** A run's laptop may be off the network for a while without losing the batches under way. */
const LAPSE_SECONDS = { workers: 15, runs: 60 }
type Roll = keyof typeof LAPSE_SECONDS

/** Another machine's words, fit for a terminal. */
export const foreignText = z.string().transform((text) => shorten(printable(text), 500))

const entrySchema = z.object({
  id: z.string(),
  name: foreignText,
  threads: z.int().min(0).max(1024),
  versions: z.record(foreignText, z.union([foreignText, z.number()])),
})

export type Entry = z.output<typeof entrySchema>

export interface Member extends Omit<Entry, 'versions'> {
  /** How its versions differ from this Parley's, or null. */
  difference: string | null
}

export const newEntry = (threads = 0): Entry => ({
  id: randomUUID(),
  name: `${hostname()} (process ${process.pid})`,
  threads,
  versions: VERSIONS,
})

const keyOf = (roll: Roll): string => `${PREFIX}:${roll}`

// An entry's score is when it lapses, by Redis's clock, since the machines' own may disagree.
const SIGN = `
  local now = redis.call('TIME')[1]
  redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
  redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now)
  redis.call('EXPIRE', KEYS[1], ARGV[2])`
const READ = `return redis.call('ZRANGEBYSCORE', KEYS[1], redis.call('TIME')[1], '+inf')`

export const sign = (redis: Redis, roll: Roll, entry: Entry): Promise<unknown> =>
  redis.eval(SIGN, 1, keyOf(roll), JSON.stringify(entry), LAPSE_SECONDS[roll])

export const signOff = (redis: Redis, roll: Roll, entry: Entry): Promise<unknown> =>
  redis.zrem(keyOf(roll), JSON.stringify(entry))

export async function present(redis: Redis, roll: Roll): Promise<Member[]> {
  const entries = (await redis.eval(READ, 1, keyOf(roll))) as string[]
  return entries.flatMap((text) => {
    try {
      const { versions, ...entry } = entrySchema.parse(JSON.parse(text))
      return { ...entry, difference: differenceFrom(versions) }
    } catch {
      return []
    }
  })
}

/** A test of the connection, which leaves nothing behind. */
export async function workersAt(address: QueueAddress): Promise<Member[]> {
  let redis: Redis | undefined
  try {
    redis = await connect(address)
    const workers = await present(redis, 'workers')
    return workers.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
  } catch (error) {
    throw explainFirstTry(error, address)
  } finally {
    redis?.disconnect()
  }
}
