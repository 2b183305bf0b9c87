// Reading and changing an entry's `params`, which may be invalid.
import type { GameParameter } from '../../../engine/core/parameter'
import type { Path, Problem } from '../../../engine/input/errors'
import { isMapping } from '../../../engine/input/schema'
import { readNumberList } from '../../../engine/input/typed-list'
import { foldCase } from '../../../engine/input/words'
import { asFields, asList, asText, faultAt, fieldOf, fromList, withField } from './fields'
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

/** The values of the axis. Each is a list, for a parameter that takes one. */
export const alternativesOf = ({ list }: GameParameter, value: unknown): unknown[] =>
  list && !asList(value).every(Array.isArray) ? [value] : asList(value)

/** Commas part the items of a list, and semicolons part the values of an axis. */
export const paramText = (parameter: GameParameter, value: unknown): string =>
  alternativesOf(parameter, value)
    .map((one) => asList(one).map(asText).join(', '))
    .join('; ')

export function typedParam({ list, domain }: GameParameter, text: string): unknown {
  const parts = (whole: string, separator: string | RegExp): string[] =>
    whole
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean)
  // An option may be words, such as "3 years" or "4K", and stays as it is typed.
  const items = (one: string): unknown[] =>
    parts(one, /(?<!\d),|,(?!\d)/).flatMap((item) =>
      domain.kind === 'text' && /[^-\d.,]/.test(item) ? item : readNumberList(item, domain.kind === 'whole'),
    )
  return fromList(parts(text, ';').map((one) => (list ? items(one) : one)))
}

/** The paths that `params` sets and that lead to none of these parameters, such as those of an earlier game. */
function strayPaths(params: unknown, parameters: readonly GameParameter[], above: string[] = []): string[][] {
  return Object.entries(asFields(params)).flatMap(([key, value]) => {
    const below = parameters.filter(({ path }) => foldCase(path[above.length] ?? '') === foldCase(key))
    return below.length === 0 ? [[...above, key]] : strayPaths(value, below, [...above, key])
  })
}

/** What the games refuse, and no field could clear. They may blame the mapping that holds it, as for a third role. */
export const refusedStrays = (
  params: unknown,
  parameters: readonly GameParameter[],
  problems: readonly Problem[],
  at: Path,
): string[][] => strayPaths(params, parameters).filter(([key]) => faultAt(problems, [...at, key]))
