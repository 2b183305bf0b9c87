// What the planner, the store and the window know of language models: their calls.
import { plural } from '../input/words'
import type { Tokens } from './cost'
import type { Reply } from './replies/reply'

export const MODEL_PREFIX = 'model:'

/** Raise it when the blanks, the schemas or the reading of replies change what a model plays. It changes every key. */
export const MODEL_VERSION = 2

export const CHARACTERS_PER_TOKEN = 3.5

/** One call's cost, in a line. */
export function describeCall(call: Completion & { agent: string }): string {
  const tokens = (count: number | null, kind: string): string | false =>
    count !== null && plural(count, `${kind} token`)
  const omitted = call.omitted.length > 0 && `sent without ${call.omitted.join(', ')}`
  return [
    call.agent,
    call.answeredBy && `answered by ${call.answeredBy}`,
    call.provider && `through ${call.provider}`,
    tokens(call.promptTokens, 'prompt'),
    tokens(call.replyTokens, 'reply'),
    `${call.seconds.toFixed(2)} s`,
    omitted,
  ]
    .filter(Boolean)
    .join(' · ')
}

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant'
  content: string
}

export interface Completion extends Reply {
  /** Null where the server does not say. */
  promptTokens: number | null
  replyTokens: number | null
  /** The model that answered, and the company behind a router that ran it. */
  answeredBy: string | null
  provider: string | null
  /** The server's filter stopped the reply, or the model declined to give one. Its text is then never read. */
  withheld?: 'filtered' | 'refused'
  seconds: number
  /** What was asked for, and left out because the model refuses it. */
  omitted: string[]
}

export interface Wait {
  reason: string
  /** In milliseconds since 1970. */
  until: number
  /** Nobody knows when it will end. It is told again before `until`, for as long as it lasts. */
  indefinite?: true
}

/** Where a server counts no tokens, they are estimated, so that a cap still holds. */
export function tokensOf(
  { messages }: { messages: ChatMessage[] },
  { text, promptTokens, replyTokens }: Completion,
): Tokens {
  const guess = (words: string): number => Math.ceil(words.length / CHARACTERS_PER_TOKEN)
  return {
    prompt: promptTokens ?? guess(messages.map(({ content }) => content).join()),
    reply: replyTokens ?? guess(text),
  }
}
