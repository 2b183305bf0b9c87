import { isIP } from 'node:net'
import type { Redis } from 'ioredis'
import { InputError, messageOf } from '../../../engine/input/errors'
import { shorten } from '../../../engine/input/words'
import { redact } from '../../agents/keys'
import { PASSWORD_VARIABLE, type QueueAddress } from './address'

/** A connection that owes a reply, and is silent for this long, is taken for lost. */
const SILENCE_MS = 30_000
const RECONNECT_MS = 500

/** The first version with every command that Parley uses. */
const OLDEST_REDIS = '6.2'

const CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED/, 'nothing listens on that port'],
  [/ENOTFOUND|EAI_AGAIN/, 'no machine has that name'],
  [/ETIMEDOUT|timeout/i, 'it does not answer'],
  [/ECONNRESET|EPIPE|Connection is closed|isn't writeable/, 'the connection was closed'],
  [/^OOM/, 'Redis is out of memory'],
]

/** An input error where trying again cannot help. The original stays behind, since it can hold the password. */
export function explain(error: unknown, { label, password }: QueueAddress): Error {
  if (error instanceof InputError) return error
  const { code = '' } = error as NodeJS.ErrnoException
  const message = `${messageOf(error)} ${messageOf(error).includes(code) ? '' : code}`.trim()
  const said = shorten(redact(message, [password]), 200).replace(/\.$/, '')
  const refusal = (text: string): Error => new InputError(`The queue at ${label} ${text}`)
  if (/^NOAUTH/.test(message)) return refusal(`needs a password. Give it, or set ${PASSWORD_VARIABLE}.`)
  if (/^WRONGPASS/.test(message)) return refusal('refused the password. Check it, and any user name.')
  if (/^NOPERM/.test(message)) return refusal(`needs a user with more rights (${said}).`)
  if (/^DENIED/.test(message)) return refusal('takes no other machine until it has a password. Give it one.')
  if (/DB index/.test(message)) return refusal('has no database of that number. Leave the number out.')
  if (/^(CLUSTERDOWN|CROSSSLOT|MOVED)/.test(message))
    return refusal('is part of a Redis Cluster, which Parley cannot use. Start a single Redis.')
  if (/^Protocol error/.test(message)) return refusal('does not answer as Redis does. Check the port.')
  if (/certificate/i.test(message))
    return refusal(
      `has a certificate that is not trusted (${said}). NODE_EXTRA_CA_CERTS can name its authority.`,
    )
  const cause = CAUSES.find(([pattern]) => pattern.test(message))?.[1] ?? said
  return new Error(`The queue at ${label} is away (${cause})`)
}

/** For an address that has never answered, which is more likely mistyped than restarting. */
export function explainFirstTry(cause: unknown, address: QueueAddress): Error {
  const error = explain(cause, address)
  return error instanceof InputError
    ? error
    : new Error(`${error.message}. Start Redis, or correct the address.`)
}

/** An older Redis takes the connection and then refuses commands, which would look like a fault that passes. */
async function checkVersion(redis: Redis, { label }: QueueAddress): Promise<void> {
  // A user who may not ask is given the benefit of the doubt.
  const [, version] = /^redis_version:(\S+)/m.exec(await redis.info('server').catch(() => '')) ?? []
  if (version && version.localeCompare(OLDEST_REDIS, 'en', { numeric: true }) < 0)
    throw new InputError(
      `The queue at ${label} is Redis ${shorten(version, 20)}. Parley needs Redis ${OLDEST_REDIS} or later, or Valkey.`,
    )
}

/**
 * Tries once, and throws what `explain` can word. A `lasting` connection then mends itself, and holds its
 * commands meanwhile. Any other ends with its first fault.
 */
export async function connect(
  address: QueueAddress,
  { lasting = false, signal }: { lasting?: boolean; signal?: AbortSignal } = {},
): Promise<Redis> {
  const { Redis } = await import('ioredis')
  signal?.throwIfAborted()
  const { host, port, db, username, password, tls } = address
  let mends = false
  const redis = new Redis({
    ...{ host, port, db, username, password },
    ...(tls && { tls: isIP(host) ? {} : { servername: host } }),
    protocol: 2,
    lazyConnect: true,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 0,
    maxRetriesPerRequest: null,
    retryStrategy: () => (mends ? RECONNECT_MS : null),
  })
  // `connect` says only that the connection closed. The cause comes as an event.
  let fault: Error | undefined
  redis.on('error', (error: Error) => (fault ??= error))
  const giveUp = (): void => redis.disconnect()
  signal?.addEventListener('abort', giveUp)
  await redis
    .connect()
    .then(() => checkVersion(redis, address))
    .catch((error: Error) => (fault ??= error))
  signal?.removeEventListener('abort', giveUp)
  if (fault) {
    redis.disconnect()
    throw fault
  }
  mends = lasting
  return redis
}
