// What runs and workers agree on: their versions, the names in Redis, and a job's data.
import type { Redis } from 'ioredis'
import { z } from 'zod'
import { FAMILIES } from '../../../engine/games'
import { version } from '../../../package.json'
import { digest } from '../../formats/keys'

const PROTOCOL = 1

export type Versions = Record<string, string | number>

/** All that must be equal for another machine to play as this one does. */
export const VERSIONS: Versions = {
  Parley: version,
  'queue protocol': PROTOCOL,
  ...Object.fromEntries(
    FAMILIES.flatMap((family) => [
      [`${family.spec.name} rules`, family.spec.version] as const,
      ...family.spec.agents.map(
        (agent) => [`${family.spec.name} agent ${agent.name}`, agent.version] as const,
      ),
    ]),
  ),
}

/** The first way in which another's versions differ from these, or null. */
export function differenceFrom(theirs: Versions): string | null {
  const name = Object.keys({ ...VERSIONS, ...theirs }).find((key) => VERSIONS[key] !== theirs[key])
  return name === undefined
    ? null
    : `${name}: ${theirs[name] ?? 'none'} there, ${VERSIONS[name] ?? 'none'} here`
}

export const PREFIX = 'parley'

/** Each set of versions has a queue of its own, so that no worker ever sees a batch that it would play otherwise. */
export const QUEUE_NAME = `batches-${digest(JSON.stringify(Object.entries(VERSIONS).sort()), 16)}`

export const queueKey = (part: string): string => `${PREFIX}:${QUEUE_NAME}:${part}`
export const repliesKey = (run: string): string => `${PREFIX}:replies:${run}`

export const BEAT_MS = 1000
/** How long Redis keeps what nobody attends to. */
export const KEEP_SECONDS = 3600
/** A batch that has come to nothing this often stops its sweep. */
export const MOST_ATTEMPTS = 3

/** `faults` counts the attempts that workers have reported as failed. */
export const orderSchema = z.object({ run: z.uuid(), faults: z.int().min(0), batch: z.unknown() })
export type Order = z.output<typeof orderSchema>

const QUEUE_PARTS = ['wait', 'active', 'stalled', 'marker', 'events', 'meta', 'id']

/** BullMQ lets nothing expire, so everybody who uses the queue keeps renewing a limit on it and on their jobs. */
export async function keepAlive(redis: Redis, jobs: readonly string[] = []): Promise<{ missing: string[] }> {
  const keys = [...jobs, ...QUEUE_PARTS].map(queueKey)
  const script = `
    local found = {}
    for i, key in ipairs(KEYS) do found[i] = redis.call('EXPIRE', key, ARGV[1]) end
    return found`
  const found = (await redis.call('EVAL', [script, keys.length, ...keys, KEEP_SECONDS])) as number[]
  return { missing: jobs.filter((_, index) => found[index] === 0) }
}
