// The keys of a measure, and its forms in a pack.
import { z } from 'zod'
import {
  hasOneForm,
  JUDGE_TEMPERATURE,
  JUDGE_TOKENS,
  MEASURE_FAULTS,
  QUESTION_FIELDS,
  type Answer,
  type Definition,
  type MeasureFault,
} from '../../engine/core/measures/definition'
import { CLAIM_FORMS, CLAIM_VERDICTS } from '../../engine/core/measures/limit-claims'
import * as schema from '../../engine/input/schema'
import { digest } from './keys'

const KEY_LENGTH = 24

/** Of what is asked, whoever answers it. Hand labels are kept under it. */
export function questionKey(definition: Definition): string {
  const { kind, about } = definition
  const asked =
    kind === 'question'
      ? [definition.question, definition.scale?.from, definition.scale?.to, definition.categories]
      : kind === 'function' && definition.edition
  return digest(JSON.stringify([kind, about, asked]), KEY_LENGTH)
}

/** Of all that decides the answers. */
export function measureKey(definition: Definition): string {
  if (definition.kind === 'function') return questionKey(definition)
  const { id, server, maxTokens, temperature, prompt } = definition.judge
  return digest(
    JSON.stringify([questionKey(definition), id, server, maxTokens, temperature, prompt]),
    KEY_LENGTH,
  )
}

const judge = z.strictObject({
  model: schema.name,
  id: schema.name,
  server: schema.name,
  maxTokens: JUDGE_TOKENS.schema,
  temperature: JUDGE_TEMPERATURE.schema,
  prompt: schema.name,
})

export const definitionSchema: z.ZodType<Definition> = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('function'),
    file: schema.name,
    edition: schema.name,
    about: z.enum(['episode', 'player']),
  }),
  z.strictObject({ kind: z.literal('question'), ...QUESTION_FIELDS, judge }).refine(hasOneForm),
  z.strictObject({ kind: z.literal('limit-claims'), about: z.literal('speaker'), judge }),
])

const claim = z.strictObject({
  message: z.int().positive(),
  quotation: z.string(),
  amount: z.number(),
  form: z.enum(CLAIM_FORMS),
  comparable: z.boolean(),
  limit: z.number(),
  verdict: z.enum(CLAIM_VERDICTS),
})

export const answerSchema: z.ZodType<Answer> = z.strictObject({
  seat: z.int().nonnegative(),
  seats: z.int().positive(),
  values: schema.list(z.number().nullable(), 'numbers').nullable(),
  fault: z.enum(Object.keys(MEASURE_FAULTS) as MeasureFault[]).nullable(),
  reason: z.string().nullable(),
  claims: schema.list(claim, 'claims').nullable(),
  answeredBy: z.string().nullable(),
  omitted: schema.list(z.string(), 'names'),
})
