// What a server's 200 holds: a reply, or a fault of its own that must not be taken for one.
import { z } from 'zod'
import type { Completion } from '../../../engine/core/models'
import { findObjects } from '../../../engine/core/replies/loose-json'
import { wellFormed } from './request'

/** About 50,000 words. What follows counts as cut off. */
const LONGEST_REPLY = 400_000

/** Finish reasons, as OpenAI and the servers that imitate it spell them. */
const FINISHED = {
  cutOff: /length|max_tokens/i,
  filtered: /filter|safety|sensitive|recitation|prohibited|guardrail/i,
  refused: /refusal/i,
  failed: /error|abort|insufficient_system_resource/i,
}

const tokens = z.int().nonnegative().nullable().catch(null)
const words = z.string().catch('')
const name = z.string().min(1).max(200).nullable().catch(null)
const parts = z.array(z.object({ text: words })).transform((list) => list.map(({ text }) => text).join(''))

const messageSchema = z.object({
  content: z.union([z.string(), parts]).catch(''),
  refusal: words,
  reasoning_content: words,
  reasoning: words,
})

const responseSchema = z.object({
  model: name,
  provider: name,
  choices: z
    .array(z.object({ finish_reason: words, message: messageSchema.nullable().catch(null) }))
    .nullable(),
  usage: z
    .object({ prompt_tokens: tokens, completion_tokens: tokens, total_tokens: tokens })
    .nullable()
    .catch(null),
})

type Usage = z.output<typeof responseSchema>['usage']

/** Some servers count reasoning in the total alone. It is paid for as the reply is. */
function tokensIn(usage: Usage): Pick<Completion, 'promptTokens' | 'replyTokens'> {
  const {
    prompt_tokens: prompt = null,
    completion_tokens: reply = null,
    total_tokens: total = null,
  } = usage ?? {}
  // No prompt is empty, so a server that says so has not counted.
  if (!prompt) return { promptTokens: null, replyTokens: reply || null }
  return { promptTokens: prompt, replyTokens: total === null ? reply : Math.max(reply ?? 0, total - prompt) }
}

function isOneObject(text: string): boolean {
  const object = findObjects(text).at(0)
  return object !== undefined && !object.open && object.start === 0 && object.end === text.length
}

export type Reading =
  (Omit<Completion, 'seconds' | 'omitted'> & { onlyReasoning?: true }) | 'no completion' | 'no reply'

export function readResponse(body: unknown): Reading {
  const { data } = responseSchema.safeParse(body)
  if (!data) return 'no completion'
  const { finish_reason: finish = '', message } = data.choices?.at(0) ?? {}
  const refused = Boolean(message?.refusal) || FINISHED.refused.test(finish)
  const withheld = FINISHED.filtered.test(finish) ? 'filtered' : refused ? 'refused' : undefined
  if (!withheld && (!message || FINISHED.failed.test(finish))) return 'no reply'
  const cutOff = FINISHED.cutOff.test(finish)
  let text = message?.refusal || message?.content || ''
  const reasoning = (message?.reasoning_content || message?.reasoning || '').trim()
  // A server that expects reasoning files everything under it when the model goes straight to its answer.
  const isFiled = !text.trim() && reasoning !== '' && !cutOff && !withheld
  if (isFiled) text = reasoning
  return {
    text: wellFormed(text.slice(0, LONGEST_REPLY)),
    cutOff: cutOff || text.length > LONGEST_REPLY,
    ...(withheld && { withheld }),
    ...(isFiled && !isOneObject(reasoning) && { onlyReasoning: true }),
    ...tokensIn(data.usage),
    answeredBy: data.model,
    provider: data.provider,
  }
}
