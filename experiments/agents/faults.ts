// What a server's refusal means, and what to do about it.
import { shorten } from '../../engine/input/words'
import type { Endpoint } from './endpoints'

/** No episode can go on until the user acts. The sweep stops, and no episode is stored as failed. */
export class Halt extends Error {
  override readonly name = 'Halt'
}

/** An episode's key names an agent as it no longer is, so the episode fails. */
export class Stale extends Error {
  constructor(readonly what: string) {
    super(`${what} has changed since the episode was planned. Run the spec again.`)
  }
}

/** Parts of a request that some models refuse, in the order in which a refusal is searched for them. */
const REFUSABLE = {
  response_format: /response.?format|json.?schema|structured.output|guided|grammar|\bschema\b/i,
  max_tokens: /max_tokens/,
  max_completion_tokens: /max_completion_tokens/,
  temperature: /temperature/i,
  seed: /\bseed\b/i,
  system:
    /\b(system|developer)\b.{0,40}\b(role|message|instruction|prompt|support)|role.{0,60}'system'|roles must alternate/i,
}
export type Refusable = keyof typeof REFUSABLE

export interface Failure {
  /** Absent where no answer came. */
  status?: number
  /** The server's own words, with no key in them. */
  detail: string
  /** Its error's code, type and parameter. */
  tags: string
  headers?: Headers
}

export type Remedy =
  | { drop: Refusable }
  /** `shared` holds back every call to the endpoint. `error` is thrown once the tries are spent. */
  | { tries: number; reason: string; shared: boolean; error: Error }
  | { error: Error }

const SPENT =
  /insufficient.?(quota|credits|balance|funds)|credit balance|billing.(hard.limit|not.active)|usage limits?\b/i
const TOO_LONG = /context.(size|length|window)|prompt is too long|too many tokens|request too large/i
const BAD_KEY = /(invalid|incorrect).{0,12}api.?key|api.?key.{0,12}(not valid|invalid)/i
const NO_MODEL = /model.?not.?found|not a valid model|invalid.model|model.{0,80}(does not exist|not found)/i

/** The wait that a server asks for, in seconds. */
export function retryAfter(headers: Headers | undefined): number | undefined {
  const [ms, given] = [headers?.get('retry-after-ms'), headers?.get('retry-after')]
  const seconds = [
    ms ? Number(ms) / 1000 : NaN,
    given ? Number(given) : NaN,
    (Date.parse(given ?? '') - Date.now()) / 1000,
  ].find(Number.isFinite)
  return seconds === undefined ? undefined : Math.max(0, seconds)
}

export function remedyFor(
  { status, detail, tags }: Failure,
  { title, keyCure }: Endpoint,
  sent: readonly Refusable[],
): Remedy {
  const words = `${tags} ${detail}`
  const said = `(${[status, shorten(detail.replace(/[\s\p{Cc}]+/gu, ' ').trim(), 300)].filter(Boolean).join(': ')})`
  const halt = (what: string, cure: string): Error => new Halt(`${title} ${what} ${said}. ${cure}`)
  const refused = new Error(`${title} refused the request ${said}.`)

  if (status === undefined) {
    const error = halt('cannot be reached', 'Check its address, and that the server is running.')
    return { tries: 4, reason: `${title} does not answer`, shared: false, error }
  }
  if (status === 402 || SPENT.test(words)) return { error: halt('has no quota left', 'Add credit.') }
  if (status === 403 && /moderation|flagged|guardrail/i.test(words)) return { error: refused }
  if (status === 401 || status === 403 || BAD_KEY.test(words))
    return { error: halt('refused the key', keyCure) }
  if (status === 404 || status === 405 || NO_MODEL.test(words)) {
    const cure = "Check the model's id, and the address, which usually ends in /v1."
    return { error: halt('has no such model or route', cure) }
  }
  if ([400, 422, 500, 501].includes(status)) {
    const drop = sent.find((part) => REFUSABLE[part].test(words))
    // A prompt that is too long says nothing about what the model takes.
    if (drop && !TOO_LONG.test(words)) return { drop }
  }
  if (TOO_LONG.test(words))
    return {
      error: new Error(
        `${refused.message} Lower maxTokens, or use a smaller game or a longer context. For a draft from papers, use smaller parts.`,
      ),
    }
  if (status === 429) {
    const error = halt('keeps limiting the rate', 'Lower its concurrency, or try later.')
    return { tries: 12, reason: `${title} is limiting the rate`, shared: true, error }
  }
  // A plain 500 can come from this one request, so it fails only this episode.
  if (status === 500) return { tries: 3, reason: `${title} had an error`, shared: false, error: refused }
  if (status > 500 || status === 408 || status === 409)
    return {
      tries: 8,
      reason: `${title} is busy`,
      shared: true,
      error: halt('stays unavailable', 'Try later.'),
    }
  return { error: refused }
}
