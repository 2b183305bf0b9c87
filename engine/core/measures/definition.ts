// A measure of the user's own, as data: what is asked of each stored episode, and the metrics that come of it.
import type { z } from 'zod'
import { range } from '../../input/numbers'
import * as schema from '../../input/schema'
import { foldCase } from '../../input/words'
import { metric, type Metric } from '../metrics'
import { REPLY_FAULTS } from '../question'
import { gist } from '../replies/loose-json'
import { LIMIT_PARTS, type CheckedClaim } from './limit-claims'

/** A speaker is a player that sent a message. */
export const SUBJECTS = ['episode', 'speaker', 'player'] as const
export type Subject = (typeof SUBJECTS)[number]

/** With neither a scale nor categories, the answer is yes or no. */
export interface MeasureQuestion {
  question: string
  about: Subject
  scale?: { from: number; to: number }
  categories?: string[]
}

export interface Judge {
  /** Its name in the settings, which is no part of a key. */
  model: string
  id: string
  server: string
  maxTokens: number
  temperature: number
  /** A digest of the wording in which it is asked. */
  prompt: string
}

/** What the user chooses of a judge. */
export type JudgeChoice = Pick<Judge, 'model' | 'maxTokens' | 'temperature'>

export type Definition =
  /** `file` is a name for readers, and never a path to load. `edition` is a digest of its code. */
  | { kind: 'function'; file: string; edition: string; about: Exclude<Subject, 'speaker'> }
  | ({ kind: 'question'; judge: Judge } & MeasureQuestion)
  | { kind: 'limit-claims'; about: 'speaker'; judge: Judge }

export type Judged = Extract<Definition, { judge: Judge }>

export const MEASURE_FAULTS = { ...REPLY_FAULTS, error: 'Failed' } as const
export type MeasureFault = keyof typeof MEASURE_FAULTS

/** What a measure made of one seat of an episode. A measure of the whole episode has one seat. */
export interface Answer {
  seat: number
  /** How many answers the episode needs. */
  seats: number
  /** One for each part of the measure. Null after a fault, and where the measure does not apply. */
  values: (number | null)[] | null
  fault: MeasureFault | null
  /** The judge's, or what went wrong. */
  reason: string | null
  claims: CheckedClaim[] | null
  answeredBy: string | null
  /** What was asked for, and left out because the judge refuses it. */
  omitted: string[]
}

export const MOST_CHOICES = 20
export const JUDGE_TOKENS = { usual: 4096, schema: schema.wholeNumber(16, 1_000_000) }
export const JUDGE_TEMPERATURE = { usual: 0, schema: schema.realNumber(0, 2) }
const LONGEST_QUESTION = 10_000

export const measureName: z.ZodType<string> = schema.name
  .transform(foldCase)
  .refine(
    (name) => /^\p{L}[\p{L}\p{M}\d_]{0,39}$/u.test(name) && !(name in {}),
    'A measure is named as a column is: up to 40 letters, digits and underscores, such as made_a_threat.',
  )

const columnWord = (category: string): string =>
  foldCase(category)
    .replace(/[^\p{L}\p{M}\d]+/gu, '_')
    .replace(/^_|_$/g, '')

/** The column of "Option A" would also be that of "Option" in seat A. */
function shareNoColumn(categories: readonly string[]): boolean {
  const words = categories.map((category) => columnWord(category ?? ''))
  return words.every((word, place) =>
    words.every(
      (other, at) => at === place || (other !== word && other.replace(/_[a-z]{1,2}$/, '') !== word),
    ),
  )
}

const step = schema.wholeNumber(-1000, 1000)

export const QUESTION_FIELDS = {
  question: schema.prose
    .transform((text) => text.replace(/\r\n?/g, '\n').trim())
    .refine((text) => text !== '', 'Write the question.')
    .refine(
      (text) => text.length <= LONGEST_QUESTION,
      'A question has at most 10,000 characters. Shorten it.',
    ),
  about: schema.choice(SUBJECTS).default('episode'),
  scale: schema
    .fields({ from: step, to: step })
    .refine(
      ({ from, to }) => from < to && to - from <= 100,
      'A scale rises, by at most 100, such as from 1 to 5.',
    )
    .optional(),
  categories: schema
    .list(schema.name, 'categories')
    .refine(
      ({ length }) => length >= 2 && length <= MOST_CHOICES,
      `Give from 2 to ${MOST_CHOICES} categories.`,
    )
    .refine(
      (names) => new Set(names.map((name) => gist(name ?? '')).filter(Boolean)).size === names.length,
      'Categories must differ in their letters or digits. Rename one.',
    )
    .refine(
      shareNoColumn,
      'Two categories would give one column, as "Option" in seat A and "Option A" do. Rename one.',
    )
    .optional(),
}

export const hasOneForm = ({ scale, categories }: MeasureQuestion): boolean => !scale || !categories

export const questionSchema: z.ZodType<MeasureQuestion> = schema
  .fields(QUESTION_FIELDS)
  .refine(hasOneForm, 'Give a scale or categories, and not both.')

/** The answers that can be given, which a label counts from 0. */
export function choicesOf(definition: Judged): string[] {
  const { scale, categories } = definition.kind === 'question' ? definition : ({} as MeasureQuestion)
  if (scale) return range(scale.to - scale.from + 1).map((place) => String(scale.from + place))
  return categories ?? ['no', 'yes']
}

export function valuesOfChoice({ scale, categories }: MeasureQuestion, choice: number): number[] {
  return categories ? categories.map((_, place) => +(place === choice)) : [choice + (scale?.from ?? 0)]
}

/** Of limit claims, a label says whether the speaker made any. */
export function choiceOfValues(definition: Judged, values: readonly (number | null)[]): number {
  if (definition.kind === 'limit-claims')
    return +(values[LIMIT_PARTS.findIndex(({ name }) => name === 'claims')] !== 0)
  return definition.categories ? values.indexOf(1) : values[0]! - (definition.scale?.from ?? 0)
}

export const describeJudge = ({ id, server, temperature }: Judge): string =>
  `${id} at ${server}${temperature > 0 ? ` (temperature ${temperature})` : ''}`

export function describeMeasure(definition: Definition): string {
  if (definition.kind === 'function') return `The function in ${definition.file} (${definition.edition}).`
  const judge = describeJudge(definition.judge)
  if (definition.kind === 'limit-claims')
    return `${judge} found what each speaker claimed about its own limit, and Parley compared that with the true limit.`
  const { question, about, scale, categories } = definition
  const form = scale ? `from ${scale.from} to ${scale.to}` : (categories ?? ['yes', 'no']).join(' or ')
  return `${judge} was asked, of each ${about}: “${question}” (${form}).`
}

/** A metric for each of an answer's values, before it is split by seat. */
export function partsOf(name: string, definition: Definition, label = name): Metric[] {
  const help = describeMeasure(definition)
  if (definition.kind === 'function') return [metric(name, label, null, help)]
  const part = (column: string, words: string, isShare: boolean): Metric =>
    metric(column, `${words} (model-labelled)`, null, help, {
      judge: describeJudge(definition.judge),
      ...(isShare && { binary: 1 }),
    })
  if (definition.kind === 'limit-claims')
    return LIMIT_PARTS.map((own) => part(`${name}_${own.name}`, `${label}: ${own.label}`, own.isShare))
  return (
    definition.categories?.map((one) => part(`${name}_${columnWord(one)}`, `${label}: ${one}`, true)) ?? [
      part(name, label, !definition.scale),
    ]
  )
}

/** An answer in a few words. */
export function describeAnswer(definition: Definition, { values, fault }: Answer): string {
  if (fault) return `no value (${MEASURE_FAULTS[fault].toLowerCase()})`
  if (!values) return 'does not apply'
  if (definition.kind === 'function') return String(values[0])
  if (definition.kind === 'question') return choicesOf(definition)[choiceOfValues(definition, values)]
  if (values.includes(null)) return 'not compared'
  const found = LIMIT_PARTS.filter(({ isShare }, place) => isShare && values[place])
  return found.map(({ name }) => name).join(' and ') || 'neither'
}
