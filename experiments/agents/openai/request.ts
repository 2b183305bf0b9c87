import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions'
import type { ChatRequest } from '../provider'

/** The parts of a request that some model refuses. */
export type Part =
  | 'response_format'
  | 'reasoning_effort'
  | 'max_tokens'
  | 'max_completion_tokens'
  | 'temperature'
  | 'seed'
  | 'system'

/** `max_tokens` is what every server knows. OpenAI's reasoning models take only its successor. */
export function sentParts(request: ChatRequest, without: ReadonlySet<string>): Part[] {
  const wanted: Record<Part, boolean> = {
    response_format: request.schema !== undefined,
    reasoning_effort: request.reasoningEffort !== undefined,
    max_tokens: request.maxTokens !== undefined,
    max_completion_tokens: request.maxTokens !== undefined && without.has('max_tokens'),
    temperature: request.temperature !== undefined,
    seed: request.seed !== undefined,
    system: request.messages[0].role === 'system',
  }
  return (Object.keys(wanted) as Part[]).filter((part) => wanted[part] && !without.has(part))
}

export const omittedParts = (request: ChatRequest, sent: readonly Part[]): Part[] =>
  sentParts(request, new Set()).filter(
    (part) => !sent.includes(part) && !(part === 'max_tokens' && sent.includes('max_completion_tokens')),
  )

/** Half an emoji, as a cut-off reply can end in, makes some servers fail. */
export const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\ufffd')

export function requestBody(
  model: string,
  { messages, schema, temperature, maxTokens, reasoningEffort, extraBody, seed }: ChatRequest,
  sent: readonly Part[],
): ChatCompletionCreateParamsNonStreaming {
  const [first, second, ...rest] = messages
  const merged = first.role === 'system' && !sent.includes('system')
  const said = merged ? [{ ...second, content: `${first.content}\n\n${second.content}` }, ...rest] : messages
  const parts = {
    response_format: { type: 'json_schema' as const, json_schema: { name: 'reply', strict: true, schema } },
    reasoning_effort: reasoningEffort,
    max_tokens: maxTokens,
    max_completion_tokens: maxTokens,
    temperature,
    seed,
  }
  return {
    ...extraBody,
    model,
    messages: said.map(({ role, content }) => ({ role, content: wellFormed(content) })),
    ...Object.fromEntries(Object.entries(parts).filter(([part]) => sent.includes(part as Part))),
  }
}
