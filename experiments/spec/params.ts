// Multiplies an entry's `params` out into games.
import type { Family } from '../../engine/core/family'
import { InputError, type Path } from '../../engine/input/errors'
import { keyIn, mergeOver } from '../../engine/input/merge'
import { isMapping } from '../../engine/input/schema'
import { formatCount } from '../../engine/input/words'

const MOST_GAMES = 10_000

const partOf = (data: unknown, key: string): unknown =>
  isMapping(data) && Object.hasOwn(data, keyIn(data, key)) ? data[keyIn(data, key)] : undefined

/** A list is an axis, unless the game has a list there too: then only a list of lists is. */
function alternatives(given: unknown, current: unknown, path: Path): unknown[] {
  const refuse = (message: string): never => {
    throw new InputError([{ path, message }])
  }
  if (Array.isArray(given)) {
    if (given.length === 0) refuse('The list is empty. Give at least one value.')
    if (Array.isArray(current)) return given.every(Array.isArray) ? given : [given]
    return given.flatMap((item: unknown) => (isMapping(item) ? alternatives(item, current, path) : [item]))
  }
  if (!isMapping(given)) return [given]
  return Object.entries(given).reduce<object[]>(
    (rows, [key, value]) => {
      const values = alternatives(value, partOf(current, key), [...path, key])
      if (rows.length * values.length > MOST_GAMES)
        refuse(`They make over ${formatCount(MOST_GAMES)} games. Shorten some lists.`)
      return rows.flatMap((row) => values.map((one) => ({ ...row, [key]: one })))
    },
    [{}],
  )
}

/** One checked file for each combination of the axes. */
export const gamesWith = (family: Family, file: object, params: unknown): object[] =>
  alternatives(params, file, []).map((changes) => family.games.check(mergeOver(file, changes)))
