import { InputError } from '../../../engine/input/errors'

export const PASSWORD_VARIABLE = 'PARLEY_QUEUE_PASSWORD'
const REDIS_PORT = 6379

export interface QueueAddress {
  /** The address without its password: the only form that is shown or kept. */
  label: string
  host: string
  port: number
  db: number
  tls: boolean
  username?: string
  password?: string
}

/** No message repeats the address, since a mistyped one can have its password anywhere. */
function refuse(cure: string): never {
  throw new InputError(
    `${cure} If a password holds any of # / ? %, leave it out of the address and set ${PASSWORD_VARIABLE}.`,
  )
}

function unescaped(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined
  } catch {
    return refuse('The address has a % that begins no escape.')
  }
}

/** The password is the address's own, or else the one that `known` has for it, or else the environment's. */
export function parseAddress(typed: string, known?: (label: string) => string | undefined): QueueAddress {
  const url = URL.canParse(typed.trim()) ? new URL(typed.trim()) : null
  if (!url || !/^rediss?:$/.test(url.protocol) || !url.hostname || url.port === '0')
    refuse('Give an address such as redis://HOST:6379, or rediss://HOST:6379 for TLS.')
  if (!/^(\/\d{0,5})?$/.test(url.pathname) || url.search || url.hash)
    refuse('Only the number of a database can follow the port, as in redis://HOST:6379/2.')
  const [port, db] = [Number(url.port || REDIS_PORT), Number(url.pathname.slice(1))]
  // redis-cli reads a lone word before the @ as a password, so it is never shown as a user's name.
  const isLone = !url.password && !typed.includes(':@')
  const user = isLone ? '' : url.username
  const label = `${url.protocol}//${user && `${user}:@`}${url.hostname}:${port}${db ? `/${db}` : ''}`
  return {
    label,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    db,
    tls: url.protocol === 'rediss:',
    username: unescaped(user),
    password:
      unescaped(isLone ? url.username : url.password) ??
      known?.(label) ??
      (process.env[PASSWORD_VARIABLE] || undefined),
  }
}
