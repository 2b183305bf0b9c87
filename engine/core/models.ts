// What the planner, the store and the window know of language models: their settings, calls and cost.
import { formatCount, plural } from '../input/words'
import type { Parameter } from './parameter'
import type { Reply } from './replies/reply'

export const MODEL_PREFIX = 'model:'

export const MODEL_PARAMETERS: Parameter[] = [
  {
    name: 'temperature',
    label: 'Temperature',
    help: 'How freely the model samples. It is left out for a model that refuses it.',
    domain: { kind: 'real', min: 0, max: 2 },
    default: 1,
  },
  {
    name: 'maxTokens',
    label: 'Tokens per reply',
    help: 'The longest reply, reasoning included.',
    domain: { kind: 'whole', min: 1, max: 1_000_000 },
    default: 4096,
  },
  {
    name: 'structured',
    label: 'Structured output',
    help: "Ask the server to hold replies to the move's JSON schema, where it can.",
    domain: { kind: 'switch' },
    default: true,
  },
]

export const CHARACTERS_PER_TOKEN = 3.5

/** What an episode asks of models, roughly, if no reply has to be asked for again. */
export interface Demand {
  calls: number
  tokens: number
}

export function describeDemand({
  calls,
  tokens,
  spent,
  cap,
}: Demand & { spent: Demand; cap: Partial<Demand> }): string {
  const asked = `About ${plural(calls, 'model call')} and ${formatCount(Number(tokens.toPrecision(2)))} tokens, without retries or reasoning.`
  const caps = (['calls', 'tokens'] as const).flatMap((unit) =>
    cap[unit]
      ? `${formatCount(cap[unit])} ${unit}${spent[unit] > 0 ? ` (${formatCount(spent[unit])} spent)` : ''}`
      : [],
  )
  return `${asked} ${caps.length > 0 ? `It stops at ${caps.join(' or ')}.` : 'No cap is set.'}`
}

/** One call's cost, in a line. */
export function describeCall(call: {
  agent: string
  promptTokens: number | null
  replyTokens: number | null
  seconds: number
  omitted: string[]
}): string {
  const tokens = (count: number | null, kind: string): string | false =>
    count !== null && plural(count, `${kind} token`)
  const omitted = call.omitted.length > 0 && `sent without ${call.omitted.join(', ')}`
  return [
    call.agent,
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
): number {
  const guess = (words: string): number => Math.ceil(words.length / CHARACTERS_PER_TOKEN)
  return (promptTokens ?? guess(messages.map(({ content }) => content).join())) + (replyTokens ?? guess(text))
}
