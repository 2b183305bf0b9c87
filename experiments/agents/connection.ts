// One endpoint, with its limit on calls at once, its waits, and what its models have refused.
import { setTimeout as sleep } from 'node:timers/promises'
import OpenAI, { APIError } from 'openai'
import pLimit, { type LimitFunction } from 'p-limit'
import type { Completion, Wait } from '../../engine/core/models'
import { messageOf } from '../../engine/input/errors'
import { formatDuration } from '../../engine/input/words'
import { completionOf, requestBody, sentParts, type ChatRequest } from './chat'
import type { Endpoint } from './endpoints'
import { Halt, remedyFor, retryAfter, type Failure, type Refusable } from './faults'
import { redact, redactReply } from './keys'

/** Node's own fetch gives up on a silent server after this long. */
const TIMEOUT_MS = 300_000
const FIRST_BACKOFF = 0.5
const LONGEST_BACKOFF = 60
const LONGEST_WAIT = 3600

export interface CallOptions {
  /** Ends calls and waits at once. */
  signal?: AbortSignal
  /** Ends waits and queued calls, but lets those under way return, since they are paid for. */
  windDown?: AbortSignal
  /** False reports a busy or absent server at once, as a connection test should. */
  patient?: boolean
  onWait?(wait: Wait): void
  /** Says what a model refuses, once. */
  onNotice?(notice: string): void
}

/** Runs inside the endpoint's limit, so that a cap is checked when a call is about to leave. */
export type Meter = (call: () => Promise<Completion>) => Promise<Completion>

const NOTICES: Partial<Record<Refusable, string>> = {
  temperature: 'refuses the temperature, so it samples at its own',
  max_completion_tokens: 'refuses the limit on tokens, so it replies without one',
  response_format: 'refuses structured output, so it is asked for JSON in words alone',
}

const rootCause = (error: unknown): unknown =>
  error instanceof Error && error.cause ? rootCause(error.cause) : error

export class Connection {
  private readonly client: OpenAI
  private readonly limit: LimitFunction
  private readonly refused = new Map<string, Set<Refusable>>()
  private heldUntil = 0
  /** Once the endpoint has halted one call, the calls that are queued behind it do not leave. */
  private halt: Halt | undefined

  constructor(
    private readonly endpoint: Endpoint,
    private readonly options: CallOptions,
  ) {
    this.limit = pLimit(endpoint.concurrency)
    this.client = new OpenAI({
      baseURL: endpoint.url,
      // The library insists on one. `fetchFor` decides what is sent.
      apiKey: 'unused',
      maxRetries: 0,
      timeout: TIMEOUT_MS,
      logLevel: 'off',
      fetch: fetchFor(endpoint),
    })
  }

  complete(model: string, request: ChatRequest, meter: Meter = (call) => call()): Promise<Completion> {
    return this.limit(() => meter(() => this.persist(model, request)))
  }

  private async persist(model: string, request: ChatRequest): Promise<Completion> {
    const { patient = true, windDown } = this.options
    const signal = AbortSignal.any([this.options.signal, windDown].filter((given) => given !== undefined))
    if (!this.refused.has(model)) this.refused.set(model, new Set())
    const refused = this.refused.get(model)!
    for (let tries = 0, until = 0; ;) {
      while (Date.now() < (until = Math.max(until, this.heldUntil)))
        await sleep(until - Date.now(), undefined, { signal })
      signal.throwIfAborted()
      if (this.halt) throw this.halt
      const sent = sentParts(request, refused)
      const outcome = await this.send(model, request, sent)
      if ('text' in outcome) return outcome
      const remedy = remedyFor(outcome, this.endpoint, sent)
      if ('drop' in remedy) {
        const notice = NOTICES[remedy.drop]
        if (notice && !refused.has(remedy.drop)) this.options.onNotice?.(`The model ${model} ${notice}.`)
        refused.add(remedy.drop)
        continue
      }
      if (!('tries' in remedy) || !patient || ++tries >= remedy.tries) this.giveUp(remedy.error)
      const backoff = Math.min(LONGEST_BACKOFF, FIRST_BACKOFF * 2 ** (tries - 1))
      const seconds = retryAfter(outcome.headers) ?? backoff
      if (seconds > LONGEST_WAIT)
        this.giveUp(new Halt(`${remedy.reason}, and asks for a wait of ${formatDuration(seconds)}.`))
      until = Date.now() + 1000 * seconds
      if (remedy.shared) this.heldUntil = Math.max(this.heldUntil, until)
      this.options.onWait?.({ reason: remedy.reason, until })
    }
  }

  private giveUp(error: Error): never {
    if (error instanceof Halt) this.halt = error
    throw error
  }

  private async send(model: string, request: ChatRequest, sent: Refusable[]): Promise<Completion | Failure> {
    const { key, title } = this.endpoint
    // The library leaves its listener on the signal, so each call gets a signal of its own.
    const signal = AbortSignal.any(this.options.signal ? [this.options.signal] : [])
    const start = performance.now()
    let body: unknown
    try {
      body = await this.client.chat.completions.create(requestBody(model, request, sent), { signal })
      // OpenRouter reports a fault of the provider behind it inside a 200.
      const { error, choices } = Object(body) as { error?: object; choices?: { error?: object }[] }
      const inner = (error ?? choices?.[0]?.error) as { code?: unknown } | undefined
      if (inner) throw new APIError(Number(inner.code) || 502, inner, undefined, undefined)
    } catch (error) {
      signal.throwIfAborted()
      return failureOf(error, key)
    }
    const completion = completionOf(body, request, sent, (performance.now() - start) / 1000)
    if (completion) return { ...completion, text: redactReply(completion.text, key) }
    this.giveUp(
      new Halt(
        `${title} answers, but not with a chat completion. Check its address, which usually ends in /v1.`,
      ),
    )
  }
}

function fetchFor({ url, key }: Endpoint): typeof fetch {
  // The library adds headers from the environment, which are meant for OpenAI alone.
  const passed = new URL(url).host === 'api.openai.com' ? /./ : /^(accept|content-type|user-agent)$/
  return async (address, init) => {
    const headers = [...new Headers(init?.headers)].filter(
      ([name]) => passed.test(name) && name !== 'authorization',
    )
    if (key) headers.push(['authorization', `Bearer ${key}`])
    const response = await fetch(address, { ...init, headers })
    if (response.status < 400) return response
    // The library keeps only the `error` of a body, and some servers put their reasons beside it.
    const text = await response.text()
    const body = /^\s*\{\s*"error"\s*:/.test(text) ? text : JSON.stringify({ error: { message: text } })
    return new Response(body, { status: response.status, headers: response.headers })
  }
}

function failureOf(error: unknown, key: string | undefined): Failure {
  if (!(error instanceof APIError) || error.status === undefined) {
    const cause = rootCause(error) as NodeJS.ErrnoException
    // The parser's message quotes a few characters of the body, which could be part of a key.
    const detail = cause instanceof SyntaxError ? 'broken JSON' : (cause.code ?? messageOf(cause))
    return { detail: redact(String(detail), [key]), tags: '' }
  }
  const { status, headers, code, type, param, message, error: body } = error as APIError<number>
  const raw = (Object(body) as { metadata?: { raw?: unknown } }).metadata?.raw
  const detail = [message.replace(`${status} `, ''), typeof raw === 'string' ? raw : ''].join(' ')
  return { status, headers, detail: redact(detail, [key]), tags: [code, type, param].join(' ') }
}
