// Reading and changing a spec's data as leniently as the spec's own reader does. The data may be invalid.
import { inject, type InjectionKey, type Ref } from 'vue'
import type { Path, Problem } from '../../../engine/input/errors'
import { isMapping } from '../../../engine/input/schema'
import { foldCase } from '../../../engine/input/words'
import type { Fields } from './spec-text'

export const asFields = (value: unknown): Fields => (isMapping(value) ? value : {})

/** A lone value stands for a list of one. */
export const asList = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value]

export const fromList = (values: unknown[]): unknown => (values.length > 1 ? values : values[0])

export const asText = (value: unknown): string =>
  typeof value === 'string'
    ? value
    : typeof value === 'number'
      ? String(value)
      : (JSON.stringify(value ?? undefined) ?? '')

const keyIn = (fields: Fields, name: string): string =>
  Object.keys(fields).find((key) => foldCase(key) === foldCase(name)) ?? name

export const fieldOf = (fields: Fields, name: string): unknown => fields[keyIn(fields, name)] ?? undefined

/** An undefined value removes the field. */
export function withField(fields: Fields, name: string, value: unknown): Fields {
  const key = keyIn(fields, name)
  const changed = { ...fields, [key]: value }
  if (value === undefined) delete changed[key]
  return changed
}

/** Numbers become numbers. Anything else is kept as typed, for the spec's reader to explain. */
export const typedValues = (text: string): unknown[] =>
  text
    .split(/[\s,;[\]]+/)
    .filter(Boolean)
    .map((word) => (Number.isFinite(Number(word)) ? Number(word) : word))

export function typedSeeds(text: string): unknown {
  const range = /^\s*(\d+)\s*(?:-|–|\.\.|to)\s*(\d+)\s*$/.exec(text)
  return range ? { from: Number(range[1]), to: Number(range[2]) } : fromList(typedValues(text))
}

export function seedsText(seeds: unknown): string {
  if (isMapping(seeds)) return `${asText(fieldOf(seeds, 'from'))}-${asText(fieldOf(seeds, 'to'))}`
  // A lone number would read as a count.
  return Array.isArray(seeds) && seeds.length === 1
    ? `${asText(seeds[0])}-${asText(seeds[0])}`
    : asList(seeds).map(asText).join(', ')
}

/** The steps of `problem` beyond `field`, or null if it lies elsewhere. */
function beyond(problem: Path, field: Path): Path | null {
  let at = 0
  for (const step of field) {
    if (step === 0 && typeof problem[at] !== 'number') continue
    if (foldCase(String(problem[at++])) !== foldCase(String(step))) return null
  }
  return problem.slice(at)
}

/** What is wrong at a field or within it, apart from its parts named in `shownElsewhere`. */
export function faultAt(
  problems: readonly Problem[],
  field: Path,
  shownElsewhere: (step: string | number) => boolean = () => false,
): string | undefined {
  return problems.find(({ path }) => {
    const rest = beyond(path, field)
    return rest !== null && (rest.length === 0 || !shownElsewhere(rest[0]))
  })?.message
}

export const PROBLEMS: InjectionKey<Ref<readonly Problem[]>> = Symbol('problems')

export const useProblems = (): Ref<readonly Problem[]> => inject(PROBLEMS)!
