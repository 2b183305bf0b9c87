// What a server's error means, and what to do about it.
import { formatDuration, shorten } from '../../../engine/input/words'
import type { Endpoint } from '../endpoints'
import { Halt } from '../faults'
import type { ChatRequest, Sampling, Setback } from '../provider'
import { AZURE_HINT, isAzure } from '../settings'
import type { Part } from './request'

export interface Failure {
  /** Absent where no answer came. */
  status?: number
  /** The server's own words, with no key in them. */
  detail: string
  /** Its error's code, type and parameter. */
  tags: string
  headers?: Headers
}

/** In the order in which a refusal is searched for them. A part with an `option` holds a value that the user chose. */
const REFUSALS: Record<Part, { named: RegExp; option?: keyof Sampling; notice?: string }> = {
  response_format: {
    named: /response.?format|json.?schema|structured.output|guided|grammar|\bschema\b/i,
    notice: 'refuses structured output, so it is asked for JSON in words alone',
  },
  reasoning_effort: { named: /reasoning.?effort|support (thinking|reasoning)/i, option: 'reasoningEffort' },
  max_tokens: { named: /max_tokens/, option: 'maxTokens' },
  max_completion_tokens: {
    named: /max_completion_tokens/,
    option: 'maxTokens',
    notice: 'refuses the limit on tokens, so it replies without one',
  },
  temperature: {
    named: /temperature/i,
    option: 'temperature',
    notice: 'refuses the temperature, so it samples at its own',
  },
  seed: { named: /\bseed\b/i },
  system: {
    named:
      /\b(system|developer)\b.{0,40}\b(role|message|instruction|prompt|support)|role.{0,60}'system'|roles must alternate/i,
  },
}

const CURES: Record<keyof Sampling, string> = {
  temperature: 'Choose another, or leave it out with sendTemperature: false.',
  maxTokens: 'Choose another, or leave it out with sendMaxTokens: false.',
  reasoningEffort: 'Choose another, or leave it out with reasoningEffort: default.',
  extraBody: 'Correct it, or leave it out with extraBody: none.',
}

const SPENT =
  /insufficient.?(quota|credits|balance|funds)|credit balance|billing.(hard.limit|not.active)|usage limits?\b/i
const TOO_LONG = /context.(size|length|window)|prompt is too long|too many tokens|request too large/i
const BAD_KEY = /(invalid|incorrect).{0,12}api.?key|api.?key.{0,12}(not valid|invalid)/i
const NO_MODEL = /model.?not.?found|not a valid model|invalid.model|model.{0,80}(does not exist|not found)/i
/** It must speak of what was sent. A flagged account, or a refused field named "guardrails", would forfeit every move. */
const FILTERED =
  /content.?(filter|policy|management)|data_inspection_failed|\b(prompt|input|content|message|request|output)s? (was |were |is |has been )?flagged|(violated|blocked by|failed).{0,20}(guardrail|moderation)|guardrail.?intervened/i
/** A page is a proxy's or a firewall's, and not the model server's. */
const PAGE = /^\s*</
const OUTPUT_SPENT = /max_tokens or model output limit was reached/i

/** Two errors are a model's reply in all but form. */
export function replyFaultIn({ status = 0, detail, tags }: Failure): 'filtered' | 'cut off' | undefined {
  if (![400, 403, 422].includes(status) || PAGE.test(detail)) return undefined
  return OUTPUT_SPENT.test(detail) ? 'cut off' : FILTERED.test(`${tags} ${detail}`) ? 'filtered' : undefined
}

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

export const lateReply = ({ title, timeout }: Endpoint): Setback => ({
  reason: `${title} is slow`,
  tries: 3,
  error: new Halt(
    `${title} gave no whole reply within ${formatDuration(timeout)}, three times over. Raise its timeout, or lower its concurrency.`,
  ),
})

function refusedPart(
  words: string,
  said: string,
  model: string,
  request: ChatRequest,
  sent: readonly Part[],
): Setback | undefined {
  const refuses = (option: keyof Sampling): Setback => ({
    refuses: option,
    error: new Error(
      `The model ${model} refuses ${option} ${JSON.stringify(request[option])} ${said}. ${CURES[option]}`,
    ),
  })
  const named = new Set(words.split(/\W+/))
  if (Object.keys(request.extraBody ?? {}).some((key) => named.has(key))) return refuses('extraBody')
  const part = sent.find((part) => REFUSALS[part].named.test(words))
  if (!part) return undefined
  const { option, notice } = REFUSALS[part]
  // A server that finds the value too high may not know the newer name, and would then ignore the limit.
  const isRenamed = part === 'max_tokens' && words.includes('max_completion_tokens')
  if (option && request.exact && !isRenamed) return refuses(option)
  return { without: part, notice: notice && `The model ${model} ${notice}.` }
}

export function setbackFor(
  { status, detail, tags, headers }: Failure,
  { title, url, keyCure }: Endpoint,
  model: string,
  request: ChatRequest,
  sent: readonly Part[],
): Setback {
  const words = `${tags} ${detail}`
  const said = `(${[status, shorten(detail.replace(/[\s\p{Cc}]+/gu, ' ').trim(), 300)].filter(Boolean).join(': ')})`
  const halt = (what: string, cure: string): Error => new Halt(`${title} ${what} ${said}. ${cure}`)
  const refused = new Error(`${title} refused the request ${said}.`)
  const seconds = retryAfter(headers)

  if (status === undefined) {
    const error = halt('cannot be reached', 'Check its address, and that the server is running.')
    return { reason: `${title} does not answer`, tries: 4, outage: true, error }
  }
  if (status === 402 || SPENT.test(words)) return { error: halt('has no quota left', 'Add credit.') }
  if (status === 401 || status === 403 || BAD_KEY.test(words))
    return { error: halt('refused the key', keyCure) }
  if (status === 407)
    return { error: halt('lies behind a proxy that asks for a password', 'Put it in HTTPS_PROXY.') }
  if (status === 404 || status === 405 || NO_MODEL.test(words)) {
    const cure = isAzure(url)
      ? AZURE_HINT
      : "Check the model's id, and the address, which usually ends in /v1."
    return { error: halt('has no such model or route', cure) }
  }
  // A limit on tokens per minute passes, unless this one request is over it.
  if (status === 429 && !/request too large/i.test(words)) {
    const error = halt('keeps limiting the rate', 'Lower its concurrency, or try later.')
    return { reason: `${title} is limiting the rate`, tries: 12, seconds, shared: true, error }
  }
  // A prompt that is too long says nothing about what the model takes.
  if (TOO_LONG.test(words)) {
    const cure =
      'Lower maxTokens, or use a smaller game or a longer context. For a draft from papers, use smaller parts.'
    return { error: new Error(`${refused.message} ${cure}`) }
  }
  const refusal = [400, 422, 500, 501].includes(status) && refusedPart(words, said, model, request, sent)
  if (refusal) return refusal
  // A plain 500 can come from this one request, so it fails only this episode.
  if (status === 500) return { reason: `${title} had an error`, tries: 3, seconds, error: refused }
  if (status < 500 && status !== 408 && status !== 409) return { error: refused }
  const error = halt('stays unavailable', 'Try later.')
  return { reason: `${title} is busy`, tries: 8, seconds, shared: true, outage: true, error }
}
