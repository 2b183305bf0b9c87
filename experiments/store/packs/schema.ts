// The lines of a pack. After the header, each is a mapping with one key, which says what it holds.
import { z } from 'zod'
import type { Handover, Setup } from '../../../engine/core/episode'
import type { Family } from '../../../engine/core/family'
import { measureName, type Answer, type Definition } from '../../../engine/core/measures/definition'
import { MAX_SEED, type Values } from '../../../engine/core/parameter'
import { REPLY_FAULTS, type ReplyFault } from '../../../engine/core/question'
import type { Message } from '../../../engine/core/talk'
import { InputError } from '../../../engine/input/errors'
import { MAX_NOTES } from '../../../engine/input/limits'
import * as schema from '../../../engine/input/schema'
import { nameFinder } from '../../../engine/input/words'
import {
  handoversSchema,
  lineupShape,
  messagesSchema,
  settingsSchema,
  valuesSchema,
} from '../../formats/episode'
import { answerSchema, definitionSchema } from '../../formats/measure'
import { PACK_FORMAT } from '../../formats/pack'
import type { HandLabel } from '../answers'
import type { Call } from '../calls'
import type { RecordedSpec } from '../sweeps'

export interface PackHeader {
  format: typeof PACK_FORMAT
  version: 1
  productVersion: string
  name: string
  family: string
  notes: string
  /** With `family`, this tells a sweep from another of the same name. */
  createdAt: string
  /** The names of the values in each episode's `metrics`. */
  metrics: string[]
}

export interface PackedResult {
  moves: unknown[]
  messages?: Message[]
  payoffs: number[]
  metrics: (number | null)[]
  source?: { fingerprint: string; origin: string; fileName: string; handovers?: Handover[] }
}

/** One with neither a result nor an error is yet to be played. */
export interface PackedEpisode {
  /** The place of its cell among the pack's. */
  cell: number
  seed: number
  repeat: number
  result?: PackedResult
  error?: string
}

export interface PackLines {
  spec: RecordedSpec
  /** The game of the cells or results that follow it. */
  game: object
  cell: { setup: Setup; axes: Values }
  episode: PackedEpisode
  /** A model call of the last episode. */
  call: Call
  measure: { name: string; definition: Definition }
  /** What one measure, by its place among the pack's, made of the last episode. */
  measured: { measure: number; answers: Answer[]; labels: HandLabel[] }
  /** How many lines came before it. */
  end: number
}

export type PackLine = { [Kind in keyof PackLines]: Pick<PackLines, Kind> }[keyof PackLines]

const whole = z.int().min(0).max(MAX_SEED)
const moment = z.iso.datetime()

const headerSchema = z.object({
  format: z.literal(PACK_FORMAT),
  version: z.literal(1, 'This Parley reads version 1 packs. Update Parley.'),
  productVersion: schema.name,
  name: schema.name,
  family: schema.name,
  notes: z.string().max(MAX_NOTES),
  createdAt: moment,
  metrics: schema
    .list(z.string(), 'names')
    .refine((names) => new Set(names).size === names.length, 'Each metric must be named once.'),
})

export function parseHeader(data: unknown): PackHeader {
  if (!schema.isMapping(data) || data.format !== PACK_FORMAT)
    throw new InputError('This is not a pack. Make one with "parley pack SWEEP".')
  return schema.parse(headerSchema, data)
}

const hasKey = (mapping: object, key: string): boolean => nameFinder(Object.keys(mapping))(key) >= 0

/** Its agents may be ones that only its author has, so the rest is checked when it is run. */
function isSelfContained(spec: unknown): boolean {
  if (!schema.isMapping(spec)) return false
  const { games, ...rest } = spec
  return (
    !hasKey(rest, 'games') &&
    Array.isArray(games) &&
    games.every((entry) => schema.isMapping(entry) && !hasKey(entry, 'file'))
  )
}

/** Exports have columns of these names. */
const NOT_AXES = ['episode', 'seed', 'repeat', 'status', 'payoffs', 'error']

const callSchema = z.object({
  number: whole,
  turn: whole,
  attempt: whole,
  seat: z.string(),
  agent: z.string(),
  messages: schema.list(
    z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() }),
    'messages',
  ),
  text: z.string(),
  cutOff: z.boolean(),
  fault: z.enum(Object.keys(REPLY_FAULTS) as ReplyFault[]).nullable(),
  reason: z.string().nullable(),
  promptTokens: whole.nullable(),
  replyTokens: whole.nullable(),
  answeredBy: z.string().nullable().default(null),
  provider: z.string().nullable().default(null),
  seconds: z.number(),
  omitted: schema.list(z.string(), 'names'),
})

export function lineSchemas(
  family: Family,
  { metrics }: PackHeader,
): { [Kind in keyof PackLines]: z.ZodType<PackLines[Kind]> } {
  const setup = z.strictObject({
    family: z.literal(family.spec.name),
    version: z
      .int()
      .min(1)
      .max(family.spec.version, 'It was played under newer rules than this Parley has. Update Parley.'),
    game: z.union([
      z.strictObject({ hash: z.string() }),
      ...(family.games.generate ? [z.strictObject({ generate: valuesSchema(family.spec.generator) })] : []),
    ]),
    settings: settingsSchema(family),
    ...lineupShape(family),
    imported: z.literal(true).optional(),
  })
  const axis = z
    .string()
    .regex(/^[a-z]/i)
    .refine((name) => !NOT_AXES.includes(name) && !(name in {}))
  const result = z.strictObject({
    moves: z.array(z.unknown()),
    messages: messagesSchema(),
    payoffs: z.array(z.number()).min(1),
    metrics: z.array(z.number().nullable()).min(1).length(metrics.length),
    source: z
      .strictObject({
        fingerprint: schema.name,
        origin: schema.name,
        fileName: z.string(),
        handovers: handoversSchema(family),
      })
      .optional(),
  })
  return {
    spec: z.strictObject({
      spec: z.custom<object>(isSelfContained, 'Expected a spec that names no file.'),
      productVersion: schema.name,
      addedAt: moment,
    }),
    game: schema.anyMapping('a game'),
    cell: z.strictObject({ setup, axes: z.record(axis, z.union([z.string(), z.number(), z.boolean()])) }),
    // Most lines are episodes.
    episode: z.compile(
      z.strictObject({
        cell: whole,
        seed: whole,
        repeat: whole,
        result: result.optional(),
        error: z.string().optional(),
      }),
    ),
    call: callSchema,
    measure: z.strictObject({ name: measureName, definition: definitionSchema }),
    measured: z.strictObject({
      measure: whole,
      answers: schema.list(answerSchema, 'answers'),
      labels: schema.list(z.strictObject({ seat: whole, choice: whole }), 'labels'),
    }),
    end: z.int(),
  }
}
