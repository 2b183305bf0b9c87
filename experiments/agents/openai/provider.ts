// OpenAI's chat completions, which nearly every server offers.
import OpenAI, { APIError } from 'openai'
import { Agent, EnvHttpProxyAgent, fetch as fetchThrough } from 'undici'
import type { Completion } from '../../../engine/core/models'
import { messageOf } from '../../../engine/input/errors'
import type { Endpoint } from '../endpoints'
import { Halt, Wasted } from '../faults'
import { redact, redactReply } from '../keys'
import type { Provider, Setback } from '../provider'
import { lateReply, replyFaultIn, setbackFor, type Failure } from './failures'
import { omittedParts, requestBody, sentParts } from './request'
import { readResponse, type Reading } from './response'

const MOST_MEGABYTES = 16
/** The endpoint's own timeout covers the whole reply, so the libraries' limits on its parts are turned off. */
const LIMITS = { maxResponseSize: MOST_MEGABYTES * 2 ** 20, headersTimeout: 0, bodyTimeout: 0 }
const NEVER_MS = 2 ** 31 - 1
const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/

const rootCause = (error: unknown): unknown =>
  error instanceof Error && error.cause ? rootCause(error.cause) : error

function fetchFor({ url, key }: Endpoint): typeof fetch {
  const { host, hostname } = new URL(url)
  // The library adds headers from the environment, which are meant for OpenAI alone.
  const passed = host === 'api.openai.com' ? /./ : /^(accept|content-type|user-agent)$/
  // A proxy cannot reach this machine's own server, and most refuse to tunnel to a plain http port.
  const dispatcher = LOOPBACK.test(hostname)
    ? new Agent(LIMITS)
    : new EnvHttpProxyAgent({ ...LIMITS, proxyTunnel: false })
  return async (address, { method, body, signal, headers: given } = {}) => {
    const headers = [...new Headers(given)].filter(([name]) => passed.test(name) && name !== 'authorization')
    if (key) headers.push(['authorization', `Bearer ${key}`])
    const response = await fetchThrough(address as string, {
      method,
      body: body as string,
      signal,
      headers,
      dispatcher,
    })
    const text = await response.text()
    // The library keeps only the `error` of a body, and some servers put their reasons beside it.
    const isKept = response.ok || /^\s*\{\s*"error"\s*:/.test(text)
    const init = { status: response.status, headers: [...response.headers] }
    return new Response(isKept ? text || null : JSON.stringify({ error: { message: text } }), init)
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

/** What is known of a reply that never came whole. */
const NOTHING = {
  text: '',
  cutOff: false,
  promptTokens: null,
  replyTokens: null,
  answeredBy: null,
  provider: null,
}

function setbackIn(reading: Extract<Reading, string>, { title }: Endpoint): Setback {
  if (reading === 'no completion')
    return {
      error: new Halt(
        `${title} answers, but not with a chat completion. Check its address, which usually ends in /v1.`,
      ),
    }
  const error = new Halt(`${title} keeps answering with no reply from the model. Try later.`)
  return { reason: `${title} is busy`, tries: 8, shared: true, outage: true, error }
}

export function openAiProvider(endpoint: Endpoint): Provider {
  const { url, key, title, timeout } = endpoint
  // The library insists on a key. `fetchFor` decides what is sent.
  const client = new OpenAI({
    baseURL: url,
    apiKey: 'unused',
    maxRetries: 0,
    timeout: NEVER_MS,
    logLevel: 'off',
    fetch: fetchFor(endpoint),
  })
  return {
    async complete(model, request, without, cancel) {
      const sent = sentParts(request, without)
      const late = new AbortController()
      const timer = setTimeout(() => late.abort(), 1000 * timeout)
      const start = performance.now()
      const completion = (reply: Exclude<Reading, string>): Completion => ({
        ...reply,
        text: redactReply(reply.text, key),
        seconds: (performance.now() - start) / 1000,
        omitted: omittedParts(request, sent),
      })
      try {
        const signal = AbortSignal.any([cancel, late.signal])
        const body: unknown = await client.chat.completions.create(requestBody(model, request, sent), {
          signal,
        })
        // OpenRouter reports a fault of the provider behind it inside a 200.
        const { error, choices } = Object(body) as { error?: object; choices?: { error?: object }[] }
        const inner = (error ?? choices?.[0]?.error) as { code?: unknown } | undefined
        if (inner) throw new APIError(Number(inner.code) || 502, inner, undefined, undefined)
        const reading = readResponse(body)
        if (typeof reading === 'string') return setbackIn(reading, endpoint)
        if (!reading.onlyReasoning) return completion(reading)
        const message =
          `${title} put all that ${model} wrote in its reasoning field, and gave no answer. ` +
          "Correct the server's reasoning parser, or turn reasoning off."
        return { error: new Wasted(message, completion(reading)) }
      } catch (error) {
        cancel.throwIfAborted()
        if (late.signal.aborted) return lateReply(endpoint)
        const failure = failureOf(error, key)
        const cutOff = completion({ ...NOTHING, cutOff: true, replyTokens: request.maxTokens ?? null })
        if (failure.detail === 'UND_ERR_RES_EXCEEDED_MAX_SIZE')
          return {
            error: new Wasted(`${title} sent a reply of over ${MOST_MEGABYTES} MB. Lower maxTokens.`, cutOff),
          }
        const fault = replyFaultIn(failure)
        if (fault === 'filtered') return completion({ ...NOTHING, withheld: 'filtered' })
        if (fault === 'cut off') return cutOff
        return setbackFor(failure, endpoint, model, request, sent)
      } finally {
        clearTimeout(timer)
      }
    },
  }
}
