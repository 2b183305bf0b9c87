// The building blocks of every file schema. They forgive letter case and quoted numbers, and each of
// their messages says what was expected.
import { z } from 'zod'
import { InputError, type Problem } from './errors'
import { formatCount, nameFinder, quote, suggest } from './words'

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Checking stops here, so that a long file of faults costs no more than a short one. */
const MOST_PROBLEMS = 50

function show(value: unknown): string {
  if (typeof value === 'string') return quote(value)
  if (typeof value === 'number' || typeof value === 'boolean') return String(value)
  if (Array.isArray(value)) return value.length ? 'a list' : 'an empty list'
  return isMapping(value) ? 'a mapping' : 'nothing'
}

/** Zod options that word any failure as "expected …, but found …". */
export function expecting(what: string): { error: (issue: { input?: unknown }) => string } {
  return {
    error: ({ input }) =>
      input === undefined ? `Missing. Give ${what}.` : `Expected ${what}, but found ${show(input)}.`,
  }
}

/** A mapping whose keys are checked elsewhere. */
export const anyMapping = (what: string): z.ZodType<Record<string, unknown>> =>
  z.custom<Record<string, unknown>>(isMapping, expecting(what))

/** A mapping with these keys and no others. `hints` words the cure for keys that belong elsewhere. */
export function fields<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
  hints: ReadonlyMap<string, string> = new Map(),
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const keys = Object.keys(shape)
  const find = nameFinder(keys)
  const withKnownKeys = (input: unknown, context: z.RefinementCtx): unknown => {
    if (!isMapping(input)) return input
    const known: Record<string, unknown> = {}
    for (const [typed, value] of Object.entries(input)) {
      if (context.issues.length >= MOST_PROBLEMS) break
      const key = keys[find(typed)] as string | undefined
      const refuse = (message: string): void => context.addIssue({ code: 'custom', path: [typed], message })
      if (key === undefined) refuse(`Unknown key. ${hints.get(typed) ?? suggest(typed, keys)}`)
      else if (key in known) refuse(`${quote(key)} is given twice. Keep one.`)
      else known[key] = value ?? undefined
    }
    return known
  }
  return z.preprocess(
    withKnownKeys,
    z.object(shape, expecting(`a mapping (${keys.slice(0, 4).join(', ')}, …)`)),
  )
}

export function choice<const Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice> {
  const find = nameFinder(choices)
  return z.string(expecting(`one of ${choices.join(', ')}`)).transform((typed, context) => {
    const index = find(typed)
    if (index < 0) context.addIssue(`Unknown value ${quote(typed)}. ${suggest(typed, choices)}`)
    return choices[index]
  })
}

const NUMERAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i

function unquoteNumber(input: unknown): unknown {
  const text = typeof input === 'string' ? input.trim().replace('−', '-') : ''
  return NUMERAL.test(text) ? Number(text) : input
}

export function wholeNumber(min: number, max: number): z.ZodType<number> {
  const expected = expecting(`a whole number from ${formatCount(min)} to ${formatCount(max)}`)
  const fits = (value: number): boolean => Number.isInteger(value) && value >= min && value <= max
  return z.preprocess(unquoteNumber, z.number(expected).refine(fits, expected))
}

/** With `above`, `min` itself is left out. */
export function realNumber(min: number, max: number, above = false): z.ZodType<number> {
  const [low, high] = [formatCount(min), formatCount(max)]
  const expected = expecting(
    above ? `a number above ${low}, at most ${high}` : `a number from ${low} to ${high}`,
  )
  const fits = (value: number): boolean => (above ? value > min : value >= min) && value <= max
  return z.preprocess(unquoteNumber, z.number(expected).refine(fits, expected))
}

export const yesOrNo: z.ZodType<boolean> = z.preprocess(
  (input) =>
    typeof input === 'string' && /^(true|yes|on|false|no|off)$/i.test(input.trim())
      ? /^(true|yes|on)$/i.test(input.trim())
      : input,
  z.boolean(expecting('true or false')),
)

const MAX_NAME = 1000

/** Whether `name` would give this back as it is. */
export const isName = (input: unknown): input is string =>
  typeof input === 'string' &&
  input !== '' &&
  input.length <= MAX_NAME &&
  input === input.trim() &&
  input !== '__proto__'

/** YAML reads a name such as 2030 as a number. */
export const name: z.ZodType<string> = z.preprocess(
  (input) => (typeof input === 'number' && Number.isFinite(input) ? String(input) : input),
  z
    .string(expecting('a name'))
    .trim()
    .min(1, 'A name cannot be empty.')
    .max(MAX_NAME, `A name has at most ${formatCount(MAX_NAME)} characters. Shorten it.`)
    .refine((text) => text !== '__proto__', 'This name is reserved. Choose another.'),
)

export const prose: z.ZodType<string> = z.string(expecting('text'))

export const formatVersion: z.ZodType<number | undefined> = z
  .preprocess(
    unquoteNumber,
    z.literal(1, 'This Parley reads version 1 files. Update Parley, or correct the version.'),
  )
  .optional()

/** Picks the schema by looking at the input, so that an error speaks of the one form that was meant. */
export function branch<Output>(pick: (input: unknown) => z.ZodType<Output>): z.ZodType<Output> {
  return z.unknown().transform((input, context) => {
    const result = pick(input).safeParse(input)
    for (const { path, message } of result.error?.issues ?? [])
      context.addIssue({ code: 'custom', path, message })
    return result.data as Output
  })
}

/** `what` names the items, in the plural. */
export function list<Item>(item: z.ZodType<Item>, what: string): z.ZodType<Item[]> {
  return z.custom<unknown[]>(Array.isArray, expecting(`a list of ${what}`)).transform((given, context) => {
    const items: Item[] = []
    for (const [index, input] of given.entries()) {
      if (context.issues.length >= MOST_PROBLEMS) break
      const result = item.safeParse(input)
      for (const { path, message } of result.error?.issues ?? [])
        context.addIssue({ code: 'custom', path: [index, ...path], message })
      items.push(result.data as Item)
    }
    return items
  })
}

/** A list, where a lone value stands for a list of one. */
export function oneOrMore<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const many = list(item, 'values').refine(
    (items) => items.length > 0,
    'The list is empty. Give at least one value.',
  )
  const one = item.transform((value) => [value])
  return branch((input) => (Array.isArray(input) ? many : one))
}

export function parse<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input)
  if (result.success) return result.data
  throw new InputError(
    result.error.issues.map(({ path, message }): Problem => ({ path: path as Problem['path'], message })),
  )
}
