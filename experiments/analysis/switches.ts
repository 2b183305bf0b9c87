// Pairs each table where one seat has switched agent with the same table where it has not.
import { group } from 'd3-array'
import type { Values } from '../../engine/core/parameter'
import type { Cell, Dataset } from '../store/dataset'
import { distinctRows } from './distinct'
import { matchSeeds } from './pairs'
import { SeedTotals, type Sample } from './statistics'

export const isSwitch = ({ axes }: Cell): boolean => 'deviator' in axes

export interface Switching {
  /** The switching seat's payoff, less its payoff without the switch. There is a value for each seat and game. */
  gains: Sample
  /** Its payoff without the switch. */
  before: Sample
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
  return (cells) => {
    const [gains, before] = [new SeedTotals(data.seeds.length), new SeedTotals(data.seeds.length)]
    for (const cell of distinctRows(data, cells)) {
      const twins = unswitched.get(keyOf({ ...cell.axes, agent: cell.axes.table }, cell.gameHash))
      for (const twin of twins ?? [])
        matchSeeds(data, data.payoffs(cell.axes.seat as number), [cell, twin], (seed, { a, b }) => {
          gains.add(seed, a - b)
          before.add(seed, b)
        })
    }
    return { gains: gains.sample(), before: before.sample() }
  }
}
