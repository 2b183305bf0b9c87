// One endpoint, with its limit on calls at once, its waits, and what its models have refused.
import { setTimeout as sleep } from 'node:timers/promises'
import pLimit, { type LimitFunction } from 'p-limit'
import type { Completion, Wait } from '../../engine/core/models'
import { formatCount, formatDuration } from '../../engine/input/words'
import type { Endpoint } from './endpoints'
import { Halt } from './faults'
import type { ChatRequest, Provider } from './provider'

const FIRST_BACKOFF = 0.5
const LONGEST_BACKOFF = 60
const LONGEST_WAIT = 3600
/** Half an hour of backing off. It is for an endpoint that has answered, so that a mistyped address is soon reported. */
const TRIES_IN_AN_OUTAGE = 37

/** No tokeniser packs text this tightly, and no server's context is shorter than this prompt. */
const TRUNCATION = { charactersPerToken: 8, tokensPerPiece: 0.8, shortestPrompt: 8000 }
/** Tokenisers split at words, numbers and stops first, and then nearly always give each piece a token or more. */
const PIECES = /[\p{L}\p{M}']+|\p{N}+|[,.;:](?=\s)/gu
/** The context that is advised holds even text this loose, since a smaller cut would go unnoticed. */
const FEW_CHARACTERS_PER_TOKEN = 2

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

interface Refusals {
  without: Set<string>
  /** By all of a request's sampling, since a model may take a temperature at one reasoning effort and not at another. */
  values: Map<string, Error>
}

const samplingIn = ({ temperature, maxTokens, reasoningEffort, extraBody }: ChatRequest): string =>
  JSON.stringify([temperature, maxTokens, reasoningEffort, extraBody])

export class Connection {
  private readonly limit: LimitFunction
  private readonly refusals = new Map<string, Refusals>()
  private heldUntil = 0
  private hasAnswered = false
  /** Once the endpoint has halted one call, the calls that are queued behind it do not leave. */
  private halt: Halt | undefined

  constructor(
    private readonly endpoint: Endpoint,
    private readonly provider: Provider,
    private readonly options: CallOptions,
  ) {
    this.limit = pLimit(endpoint.concurrency)
  }

  complete(model: string, request: ChatRequest, meter: Meter = (call) => call()): Promise<Completion> {
    return this.limit(() => meter(() => this.persist(model, request)))
  }

  private async persist(model: string, request: ChatRequest): Promise<Completion> {
    const { patient = true, windDown, signal: cancel = AbortSignal.any([]) } = this.options
    const signal = windDown ? AbortSignal.any([cancel, windDown]) : cancel
    if (!this.refusals.has(model)) this.refusals.set(model, { without: new Set(), values: new Map() })
    const { without, values } = this.refusals.get(model)!
    /** By reason, so that an outage does not use up the tries at a rate limit that follows it. */
    const tried = new Map<string, number>()
    for (let until = 0; ;) {
      while (Date.now() < (until = Math.max(until, this.heldUntil)))
        await sleep(until - Date.now(), undefined, { signal })
      signal.throwIfAborted()
      if (this.halt) throw this.halt
      const refused = values.get(samplingIn(request))
      if (refused) throw refused
      const outcome = await this.provider.complete(model, request, without, cancel)
      if ('text' in outcome) return this.checked(request, outcome)
      if ('without' in outcome) {
        if (outcome.notice && !without.has(outcome.without)) this.options.onNotice?.(outcome.notice)
        without.add(outcome.without)
        continue
      }
      if ('refuses' in outcome) values.set(samplingIn(request), outcome.error)
      if (!('tries' in outcome) || !patient) this.giveUp(outcome.error)
      const { reason, outage, shared, error } = outcome
      const tries = tried.set(reason, (tried.get(reason) ?? 0) + 1).get(reason)!
      if (tries >= (outage && this.hasAnswered ? TRIES_IN_AN_OUTAGE : outcome.tries)) this.giveUp(error)
      const seconds = outcome.seconds ?? Math.min(LONGEST_BACKOFF, FIRST_BACKOFF * 2 ** (tries - 1))
      if (seconds > LONGEST_WAIT)
        this.giveUp(new Halt(`${reason}, and asks for a wait of ${formatDuration(seconds)}.`))
      until = Date.now() + 1000 * seconds
      if (shared) this.heldUntil = Math.max(this.heldUntil, until)
      this.options.onWait?.({ reason, until })
    }
  }

  /** Ollama drops whatever does not fit its context, and shows that only in its count of tokens. */
  private checked({ messages, maxTokens = 0 }: ChatRequest, completion: Completion): Completion {
    this.hasAnswered = true
    const prompt = messages.map(({ content }) => content).join(' ')
    const sent = prompt.replace(/\s+/g, ' ').length
    const read = completion.promptTokens ?? Infinity
    const fewest = Math.max(
      sent / TRUNCATION.charactersPerToken,
      (prompt.match(PIECES)?.length ?? 0) * TRUNCATION.tokensPerPiece,
    )
    if (sent < TRUNCATION.shortestPrompt || read >= fewest) return completion
    const context = Math.ceil((sent / FEW_CHARACTERS_PER_TOKEN + maxTokens) / 1000) * 1000
    this.giveUp(
      new Halt(
        `${this.endpoint.title} read only ${formatCount(read)} tokens of a prompt of ${formatCount(sent)} characters, so it has cut the prompt short. ` +
          `Give the model a context of ${formatCount(context)} tokens: for Ollama, start it with OLLAMA_CONTEXT_LENGTH set.`,
      ),
    )
  }

  private giveUp(error: Error): never {
    if (error instanceof Halt) this.halt = error
    throw error
  }
}
