// The request and the response of a chat completion.
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions'
import { z } from 'zod'
import type { Completion, ChatMessage } from '../../engine/core/models'
import type { JsonSchema } from '../../engine/core/question'
import type { Refusable } from './faults'

/** About 50,000 words. What follows counts as cut off. */
const LONGEST_REPLY = 400_000

export interface ChatRequest {
  messages: ChatMessage[]
  /** An object whose keys are all required. Servers may ignore it, so replies are checked anyway. */
  schema?: JsonSchema
  temperature?: number
  maxTokens?: number
  seed?: number
}

/** `max_tokens` is what every server knows. OpenAI's reasoning models take only its successor. */
export function sentParts(request: ChatRequest, refused: ReadonlySet<Refusable>): Refusable[] {
  const wanted: Record<Refusable, boolean> = {
    response_format: request.schema !== undefined,
    max_tokens: request.maxTokens !== undefined,
    max_completion_tokens: request.maxTokens !== undefined && refused.has('max_tokens'),
    temperature: request.temperature !== undefined,
    seed: request.seed !== undefined,
    system: request.messages[0].role === 'system',
  }
  return (Object.keys(wanted) as Refusable[]).filter((part) => wanted[part] && !refused.has(part))
}

/** Half an emoji, as a cut-off reply can end in, makes some servers fail. */
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\ufffd')

export function requestBody(
  model: string,
  { messages, schema, temperature, maxTokens, seed }: ChatRequest,
  sent: readonly Refusable[],
): ChatCompletionCreateParamsNonStreaming {
  const [first, second, ...rest] = messages
  const merged = first.role === 'system' && !sent.includes('system')
  const said = merged ? [{ ...second, content: `${first.content}\n\n${second.content}` }, ...rest] : messages
  const parts = {
    response_format: { type: 'json_schema' as const, json_schema: { name: 'reply', strict: true, schema } },
    max_tokens: maxTokens,
    max_completion_tokens: maxTokens,
    temperature,
    seed,
  }
  return {
    model,
    messages: said.map(({ role, content }) => ({ role, content: wellFormed(content) })),
    ...Object.fromEntries(Object.entries(parts).filter(([part]) => sent.includes(part as Refusable))),
  }
}

const tokens = z.int().nonnegative().nullable().catch(null)
const parts = z
  .array(z.object({ text: z.string().catch('') }))
  .transform((list) => list.map(({ text }) => text).join(''))

const responseSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().catch(''),
      message: z.object({ content: z.union([z.string(), parts]).catch(''), refusal: z.string().catch('') }),
    }),
  ),
  usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens }).nullable().catch(null),
})

/** Null if the body is no chat completion. */
export function completionOf(
  body: unknown,
  request: ChatRequest,
  sent: readonly Refusable[],
  seconds: number,
): Completion | null {
  const { data } = responseSchema.safeParse(body)
  if (!data) return null
  const choice = data.choices.at(0)
  const text = choice?.message.content || choice?.message.refusal || ''
  const replaced = (part: Refusable): boolean =>
    part === 'max_tokens' && sent.includes('max_completion_tokens')
  return {
    text: wellFormed(text.slice(0, LONGEST_REPLY)),
    cutOff: choice?.finish_reason === 'length' || text.length > LONGEST_REPLY,
    promptTokens: data.usage?.prompt_tokens ?? null,
    replyTokens: data.usage?.completion_tokens ?? null,
    seconds,
    omitted: sentParts(request, new Set()).filter((part) => !sent.includes(part) && !replaced(part)),
  }
}
