// Pairs each table where one seat has switched agent with the same table where it has not.
import type { Values } from '../../engine/core/parameter'
import type { Cell, Dataset } from '../store/dataset'
import { SeedTotals, type Sample } from './statistics'

export const isSwitch = ({ axes }: Cell): boolean => 'deviator' in axes

export interface Switching {
  /** The switching seat's payoff, less its payoff without the switch. There is a value for each seat and game. */
  gains: Sample
  /** Its payoff without the switch. */
  before: Sample
}

/** By the place of each seed: the mean over a cell's repeats. */
function meansBySeed(
  { seedIndex }: Dataset,
  column: Float64Array,
  { start, end }: Cell,
): Map<number, number> {
  const totals = new Map<number, [sum: number, count: number]>()
  for (let row = start; row < end; row++) {
    if (Number.isNaN(column[row])) continue
    const [sum, count] = totals.get(seedIndex[row]) ?? [0, 0]
    totals.set(seedIndex[row], [sum + column[row], count + 1])
  }
  return new Map([...totals].map(([seed, [sum, count]]) => [seed, sum / count]))
}

export function switchingIn(data: Dataset): (cells: readonly Cell[]) => Switching {
  const deciding = data.axes.filter(
    ({ name, role }) => role !== 'name' && !['deviator', 'table', 'seat'].includes(name),
  )
  const keyOf = (axes: Values, gameHash: string | null): string =>
    JSON.stringify([gameHash, ...deciding.map(({ name }) => axes[name])])
  const unswitched = new Map(
    data.cells.filter((cell) => !isSwitch(cell)).map((cell) => [keyOf(cell.axes, cell.gameHash), cell]),
  )
  return (cells) => {
    const [gains, before] = [new SeedTotals(data.seeds.length), new SeedTotals(data.seeds.length)]
    for (const cell of cells) {
      const twin = unswitched.get(keyOf({ ...cell.axes, agent: cell.axes.table }, cell.gameHash))
      if (!twin) continue
      const payoffs = data.payoffs(cell.axes.seat as number)
      const kept = meansBySeed(data, payoffs, twin)
      for (const [seed, payoff] of meansBySeed(data, payoffs, cell)) {
        if (!kept.has(seed)) continue
        gains.add(seed, payoff - kept.get(seed)!)
        before.add(seed, kept.get(seed)!)
      }
    }
    return { gains: gains.sample(), before: before.sample() }
  }
}
