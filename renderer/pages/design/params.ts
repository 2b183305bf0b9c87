// Reading and changing an entry's `params`, which may be invalid.
import { isMapping } from '../../../engine/input/schema'
import type { GameParameter } from '../../../engine/core/parameter'
import { asFields, asList, asText, fieldOf, fromList, withField } from './fields'
import type { Fields } from './spec-text'

/** One figure given for a whole mapping, as `batna_decay` allows, stands for each of its parts. */
export const paramAt = (params: unknown, path: readonly string[]): unknown =>
  path.reduce((part, key) => (isMapping(part) ? fieldOf(part, key) : part), params)

/** `usual` is the game's own data at this level. Mappings that end up empty are dropped. */
export function withParam(
  params: unknown,
  usual: unknown,
  [key, ...rest]: readonly string[],
  value: unknown,
): Fields | undefined {
  const fields =
    params === undefined || isMapping(params)
      ? asFields(params)
      : Object.fromEntries(Object.keys(asFields(usual)).map((part) => [part, params]))
  const changed = withField(
    fields,
    key,
    rest.length > 0 ? withParam(fieldOf(fields, key), asFields(usual)[key], rest, value) : value,
  )
  return Object.keys(changed).length > 0 ? changed : undefined
}

/** Commas part the items of a list, and semicolons part the values of an axis. */
export function paramText({ list }: GameParameter, value: unknown): string {
  const alternatives = list && !asList(value).every(Array.isArray) ? [value] : asList(value)
  return alternatives.map((one) => asList(one).map(asText).join(', ')).join('; ')
}

export function typedParam({ list }: GameParameter, text: string): unknown {
  const parts = (whole: string, separator: string): string[] =>
    whole
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean)
  const items = (one: string): unknown[] =>
    parts(one, ',').map((word) => (Number.isFinite(Number(word)) ? Number(word) : word))
  return fromList(parts(text, ';').map((one) => (list ? items(one) : one)))
}
