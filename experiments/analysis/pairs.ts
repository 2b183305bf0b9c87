// Matches the episodes of two sets of cells game by game.
import { group, rollup } from 'd3-array'
import { union } from 'es-toolkit'
import { ITSELF } from '../../engine/core/seating'
import { TOLERANCE } from '../../engine/input/numbers'
import type { Cell, Dataset } from '../store/dataset'
import { isOpponent, varies } from './axes'
import { distinctRows } from './distinct'
import { agentIn, levelOf } from './groups'
import { basisIn, rowsWhere, type Basis } from './sources'
import { pValue, SeedTotals, type Sample } from './statistics'

/** One game that both sides played. Repeats are averaged, and the rows are those of the first. */
export interface Pair {
  a: number
  b: number
  rowA: number
  rowB: number
}

export interface Contrast {
  /** A minus B. */
  differences: Sample
  p: number | null
  /** On how many games A's value is higher, equal and lower. */
  higher: number
  equal: number
  lower: number
}

/** The mean of the values that a seed has, from its first row with one. */
function meanFrom(column: Float64Array, seedIndex: Uint32Array, first: number, end: number): number {
  let sum = 0
  let count = 0
  for (let row = first; row < end && seedIndex[row] === seedIndex[first]; row++) {
    if (Number.isNaN(column[row])) continue
    sum += column[row]
    count++
  }
  return sum / count
}

/**
 * Visits each seed on which both cells have a value. `seed` is its place among the dataset's. There can be millions, so
 * each visit is given the same object, filled anew.
 */
export function matchSeeds(
  { seedIndex }: Dataset,
  column: Float64Array,
  [cellA, cellB]: [Cell, Cell],
  visit: (seed: number, pair: Readonly<Pair>) => void,
): void {
  const pair = { a: NaN, b: NaN, rowA: 0, rowB: 0 }
  const [endA, endB] = [cellA.end, cellB.end]
  for (let rowA = cellA.start, rowB = cellB.start, visited = -1; rowA < endA && rowB < endB;) {
    const seed = seedIndex[rowA]
    if (seed === visited || seed < seedIndex[rowB] || Number.isNaN(column[rowA])) rowA++
    else if (seedIndex[rowB] < seed || Number.isNaN(column[rowB])) rowB++
    else {
      pair.a = meanFrom(column, seedIndex, (pair.rowA = rowA++), endA)
      pair.b = meanFrom(column, seedIndex, (pair.rowB = rowB++), endB)
      visit((visited = seed), pair)
    }
  }
}

/** The rows that `matchSeeds` reads, with every repeat. */
export function matchedRows(data: Dataset, column: Float64Array, cells: [Cell, Cell]): number[] {
  const matched = new Set<number>()
  matchSeeds(data, column, cells, (seed) => matched.add(seed))
  return rowsWhere(cells, (row) => matched.has(data.seedIndex[row]) && !Number.isNaN(column[row]))
}

/** Gives equal texts for cells of one game, whatever their value on `ignoredAxis`. */
export function gameNamer(data: Dataset, ignoredAxis?: string): (cell: Cell) => string {
  const axes = data.axes.filter((axis) => axis.role === 'game' && varies(axis) && axis.name !== ignoredAxis)
  const games = new Map<Cell, string>()
  return (cell) => {
    if (!games.has(cell))
      games.set(cell, JSON.stringify([cell.gameHash, ...axes.map(({ name }) => levelOf(cell, name))]))
    return games.get(cell)!
  }
}

function areSame(one: Uint8Array, other: Uint8Array): boolean {
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false
  return true
}

/** Whether each of these sets of cells plans the same games, on the same seeds. */
export function planSameGames(data: Dataset, sides: readonly (readonly Cell[])[]): boolean {
  const gameOf = gameNamer(data)
  const [first, ...others] = sides.map((cells) =>
    rollup(
      cells,
      (alike) => {
        const planned = new Uint8Array(data.seeds.length)
        for (const { start, end } of alike)
          for (let row = start; row < end; row++) planned[data.seedIndex[row]] = 1
        return planned
      },
      gameOf,
    ),
  )
  return others.every(
    (games) =>
      games.size === first.size &&
      [...games].every(([game, planned]) => first.has(game) && areSame(first.get(game)!, planned)),
  )
}

/** An agent that plays itself has the same opponent as any other that plays against it. */
function withOpponentsNamed({ family, axes }: Dataset, cell: Cell): Cell {
  const copies = axes.filter((axis) => cell.axes[axis.name] === ITSELF && isOpponent(axis))
  if (copies.length === 0) return cell
  const own = agentIn(family, String(cell.axes.agent), cell)
  return { ...cell, axes: { ...cell.axes, ...Object.fromEntries(copies.map(({ name }) => [name, own])) } }
}

/** For a split by opponent: one side's cells, with self-play under each name by which it meets the other side. */
export function underSharedOpponents(data: Dataset, own: readonly Cell[], other: readonly Cell[]): Cell[] {
  const met = new Set(other.map(({ axes }) => axes.opponent))
  return own.flatMap((cell) => {
    const named = withOpponentsNamed(data, cell)
    if (cell.axes.opponent !== ITSELF || !met.has(named.axes.opponent)) return cell
    return met.has(ITSELF) ? [cell, named] : named
  })
}

/** Compares sets of cells on one metric. Games match if they agree on everything but `ignoredAxis`. */
export class Matcher {
  private readonly column: Float64Array
  private readonly gameOf: (cell: Cell) => string

  constructor(
    private readonly data: Dataset,
    metric: string,
    ignoredAxis?: string,
  ) {
    this.column = data.column(metric)
    this.gameOf = gameNamer(data, ignoredAxis)
  }

  contrast(
    cellsA: readonly Cell[],
    cellsB: readonly Cell[],
    visit?: (pair: Readonly<Pair>) => void,
  ): Contrast {
    const totals = new SeedTotals(this.data.seeds.length)
    const counts = { higher: 0, equal: 0, lower: 0 }
    for (const cells of this.partners(cellsA, cellsB)) {
      matchSeeds(this.data, this.column, cells, (seed, pair) => {
        const difference = Math.abs(pair.a - pair.b) <= TOLERANCE ? 0 : pair.a - pair.b
        totals.add(seed, difference)
        if (difference > 0) counts.higher++
        else if (difference < 0) counts.lower++
        else counts.equal++
        visit?.(pair)
      })
    }
    const differences = totals.sample()
    const generated = cellsA.every((cell) => cell.gameHash === null)
    return { differences, p: pValue(differences, generated), ...counts }
  }

  /** The episodes behind their contrast. */
  basis(cellsA: readonly Cell[], cellsB: readonly Cell[]): Basis {
    return basisIn(this.data, [...cellsA, ...cellsB], this.column, () =>
      this.partners(cellsA, cellsB).flatMap((cells) => matchedRows(this.data, this.column, cells)),
    )
  }

  private partners(cellsA: readonly Cell[], cellsB: readonly Cell[]): [Cell, Cell][] {
    const { data, gameOf } = this
    const againstWhom = (cell: Cell): string => gameOf(withOpponentsNamed(data, cell))
    const others = distinctRows(data, cellsB)
    const [byGame, byOpponent] = [group(others, gameOf), group(others, againstWhom)]
    return distinctRows(data, cellsA).flatMap((a) =>
      union(byGame.get(gameOf(a)) ?? [], byOpponent.get(againstWhom(a)) ?? []).map((b): [Cell, Cell] => [
        a,
        b,
      ]),
    )
  }
}
