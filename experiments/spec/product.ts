import { InputError } from '../../engine/input/errors'
import { formatCount } from '../../engine/input/words'
import { SWEEP_LIMITS } from './spec'

export const tooLarge = (field: string, what: string, cure: string): InputError =>
  new InputError([{ path: [field], message: `The sweep is too large to finish: ${what}. ${cure}` }])

export const tooManyCells = (): InputError =>
  tooLarge(
    'games',
    `it has over ${formatCount(SWEEP_LIMITS.cells)} combinations of settings`,
    'Shorten some lists.',
  )

export function product<Item>(axes: Record<string, Item[]>): Record<string, Item>[] {
  if (Object.values(axes).reduce((count, values) => count * values.length, 1) > SWEEP_LIMITS.cells)
    throw tooManyCells()
  return Object.entries(axes).reduce<Record<string, Item>[]>(
    (rows, [name, values]) => rows.flatMap((row) => values.map((value) => ({ ...row, [name]: value }))),
    [{}],
  )
}
