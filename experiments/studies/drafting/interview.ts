// Puts questions to the model. Each reply is stored as it comes, so that none is paid for twice.
import { noUsage, type Cap } from '../../../engine/core/cost'
import type { Completion } from '../../../engine/core/models'
import { objectSchema } from '../../../engine/core/question'
import { UnreadableReply, type Reply } from '../../../engine/core/replies/reply'
import { ATTEMPTS, judge, persevere } from '../../agents/attempts'
import type { CallOptions } from '../../agents/connection'
import { findModel } from '../../agents/endpoints'
import { Models } from '../../agents/models'
import type { ChatRequest } from '../../agents/provider'
import { readSettings } from '../../agents/settings'
import { Spending } from '../../agents/spending'
import { digest } from '../../formats/keys'
import type { Store } from '../../store/database'
import { forgetReplies, keepReply, keptReply } from '../../store/draft-replies'
import { placeOf } from './plan'
import { messagesFor } from './prompts'
import type { Question, Reading } from './question'

/** Low, for faithful quotations, but not 0, so that asking again can give something else. */
const TEMPERATURE = 0.2
const FLAWS_TOLD = 20

export interface InterviewOptions extends Pick<CallOptions, 'signal' | 'onWait' | 'onNotice'> {
  /** A name from the settings, or `model:ID`. */
  model: string
  /** Overrides the cap in the settings. */
  cap?: Cap
}

export class Interview {
  /** The calls made, and those that the store answered. */
  readonly calls = { made: 0, reused: 0 }
  readonly model: { id: string; endpoint?: string }
  private readonly models: Models
  private readonly prompts: Record<string, string>
  private readonly spending: Spending
  private readonly failure = new AbortController()
  private readonly keys: string[] = []

  constructor(
    private readonly store: Store,
    private readonly options: InterviewOptions,
  ) {
    const settings = readSettings()
    const { id, endpoint } = findModel(settings, options.model)
    this.model = { id, endpoint }
    this.prompts = settings.prompts
    this.models = new Models({ ...options, windDown: this.failure.signal }, settings)
    this.spending = new Spending(settings, options.cap, noUsage())
  }

  /** If the model cannot mend its flaws, the answer is that of its last readable reply, with all that was sound before. */
  async ask<Value>(question: Question<Value>): Promise<Value> {
    const { stage, part, known } = question
    const schema = objectSchema({ [stage]: question.schema })
    const keys: string[] = []
    let reading: Reading<Value> | undefined
    const read = (reply: Reply): Value => {
      reading = question.read(reply, reading?.value)
      if (reading.flaws.length === 0) return reading.value
      throw new UnreadableReply(`${reading.flaws.slice(0, FLAWS_TOLD).join(' ')} What was right is kept.`)
    }
    const verdict = await persevere(messagesFor(stage, part, known, this.prompts), async (messages) => {
      const request = { messages, schema, temperature: TEMPERATURE }
      keys.push(digest(JSON.stringify([this.model, request]), 64))
      const completion = await this.complete(keys.at(-1)!, request)
      return [completion, judge(completion, read)]
    })
    this.keys.push(...keys)
    if (reading) return reading.value
    // Were these kept, starting again would only fail again.
    await this.store.whenFree(() => forgetReplies(this.store, keys), this.options.signal)
    throw new Error(
      `${placeOf(part)}: the model gave no usable ${stage} in ${ATTEMPTS} attempts. ${'reason' in verdict ? verdict.reason : ''}`,
    )
  }

  /** After one fails no new call leaves, and those under way are awaited, since they are paid for. */
  async all<Value>(work: Promise<Value>[]): Promise<Value[]> {
    await Promise.all(work.map((each) => each.catch((error: unknown) => this.failure.abort(error))))
    this.failure.signal.throwIfAborted()
    return Promise.all(work)
  }

  /** So that drafting the same papers again is a new sample. */
  forget(): void {
    forgetReplies(this.store, this.keys)
  }

  private async complete(key: string, request: ChatRequest): Promise<Completion> {
    this.options.signal?.throwIfAborted()
    const kept = keptReply(this.store, key)
    const completion =
      kept ??
      (await this.models.complete(
        this.options.model,
        request,
        this.spending.meter(this.options.model, request),
      ))
    if (!kept) await this.store.whenFree(() => keepReply(this.store, key, completion), this.options.signal)
    this.calls[kept ? 'reused' : 'made']++
    return completion
  }
}
