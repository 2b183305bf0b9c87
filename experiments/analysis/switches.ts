// Pairs each table where one seat has switched agent with the same table where it has not.
import { group } from 'd3-array'
import type { Values } from '../../engine/core/parameter'
import type { Cell, Dataset } from '../store/dataset'
import { distinctRows } from './distinct'
import { matchedRows, matchSeeds } from './pairs'
import { basisOf, lackingRows, type Basis } from './sources'
import { SeedTotals, type Sample } from './statistics'

export const isSwitch = ({ axes }: Cell): boolean => 'deviator' in axes

export interface Switching {
  /** The switching seat's payoff, less its payoff without the switch. There is a value for each seat and game. */
  gains: Sample
  /** Its payoff without the switch. */
  before: Sample
  /** The episodes with the switch and those without it, since a gain needs both. */
  basis: Basis
}

/** The table without the switch may have further seeds, which the gain does not need. */
function lackingBaselines(data: Dataset, [switched, twin]: [Cell, Cell]): number[] {
  const rows = lackingRows(data, [twin])
  if (rows.length === 0) return rows
  const seeds = new Set(data.seedIndex.subarray(switched.start, switched.end))
  return rows.filter((row) => seeds.has(data.seedIndex[row]))
}

export function switchingIn(data: Dataset): (cells: readonly Cell[]) => Switching {
  const deciding = data.axes.filter(
    ({ name, role }) => role !== 'name' && !['deviator', 'table', 'seat'].includes(name),
  )
  const keyOf = (axes: Values, gameHash: string | null): string =>
    JSON.stringify([gameHash, ...deciding.map(({ name }) => axes[name])])
  const unswitched = group(
    distinctRows(
      data,
      data.cells.filter((cell) => !isSwitch(cell)),
    ),
    (cell) => keyOf(cell.axes, cell.gameHash),
  )
  const payoffsIn = ([switched]: Cell[]): Float64Array => data.payoffs(switched.axes.seat as number)
  return (cells) => {
    const [gains, before] = [new SeedTotals(data.seeds.length), new SeedTotals(data.seeds.length)]
    const twins = distinctRows(data, cells).flatMap((cell) =>
      (unswitched.get(keyOf({ ...cell.axes, agent: cell.axes.table }, cell.gameHash)) ?? []).map(
        (twin): [Cell, Cell] => [cell, twin],
      ),
    )
    for (const pair of twins) {
      matchSeeds(data, payoffsIn(pair), pair, (seed, { a, b }) => {
        gains.add(seed, a - b)
        before.add(seed, b)
      })
    }
    const basis = basisOf(
      data,
      [...lackingRows(data, cells), ...twins.flatMap((pair) => lackingBaselines(data, pair))],
      () => twins.flatMap((pair) => matchedRows(data, payoffsIn(pair), pair)),
    )
    return { gains: gains.sample(), before: before.sample(), basis }
  }
}
