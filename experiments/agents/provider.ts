// The boundary between Parley and a kind of model server. A provider makes one request and says what came of it.
// Waiting, asking again, limits and caps are written once, against this, in `connection.ts`.
import type { ChatMessage, Completion } from '../../engine/core/models'
import type { JsonSchema } from '../../engine/core/question'

/** The values that label a row of results. */
export interface Sampling {
  temperature?: number
  maxTokens?: number
  reasoningEffort?: string
  /** Added to the request as they are. */
  extraBody?: Record<string, unknown>
}

export interface ChatRequest extends Sampling {
  messages: ChatMessage[]
  /** An object whose keys are all required. Servers may ignore it, so replies are checked anyway. */
  schema?: JsonSchema
  seed?: number
  /** Its sampling is sent as given, or the call fails. Otherwise what the model refuses is left out. */
  exact?: boolean
}

/** A request that brought no reply, and what can be done about it. */
export type Setback =
  /** Ask again without this part, under the provider's own name for it. */
  | { without: string; notice?: string }
  /** The model refuses this value, and will whenever it is sent with the same others. */
  | { refuses: keyof Sampling; error: Error }
  /** It may pass. `shared` holds back every call to the endpoint, and `error` is thrown once the tries are spent. */
  | { reason: string; tries: number; seconds?: number; shared?: true; outage?: true; error: Error }
  | { error: Error }

export interface Provider {
  /** `without` holds the parts that earlier setbacks of this model named. It throws only if `signal` ends it. */
  complete(
    model: string,
    request: ChatRequest,
    without: ReadonlySet<string>,
    signal: AbortSignal,
  ): Promise<Completion | Setback>
}
