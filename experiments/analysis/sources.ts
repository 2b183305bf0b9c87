// From a figure to its episodes. Filters alone cannot say which they are: an agent can sit on any side, and a paired
// difference uses only the games in common. So whatever works out a figure also says which rows it read. The window is
// sent only the figure's name, and when somebody opens it, the question is answered again and the name is looked up.
import { uniqBy } from 'es-toolkit'
import { DONE, FAILED, type Cell, type Dataset } from '../store/dataset'
import type { Filters } from './axes'
import { distinctRows } from './distinct'
import type { Lacking } from './estimate'

/** The episodes that a figure counts, and those that it lacks. */
export interface Basis extends Lacking {
  /** The rows of both kinds, in any order and with repeats. Being a function, it never reaches the window. */
  listRows: () => number[]
}

/** Tells a figure from all the others of its result. */
export interface Link {
  filters: Filters
  /** What the filters leave unsaid, such as "linear against boulware". It can be empty. */
  figure: string
  /** The metric to show its episodes by, where figures differ in it. */
  metric?: string
}

export type Source = Link & Pick<Basis, 'listRows'>

export function rowsWhere(cells: readonly Cell[], keep: (row: number) => boolean): number[] {
  const rows: number[] = []
  for (const { start, end } of cells) for (let row = start; row < end; row++) if (keep(row)) rows.push(row)
  return rows
}

/** The rows of the episodes that failed or are unplayed, or that a measure's `column` has no answer for. */
export function lackingRows(data: Dataset, cells: readonly Cell[], column?: Float64Array): number[] {
  const gaps = column && data.gapsIn?.(column)
  return rowsWhere(distinctRows(data, cells), (row) => data.status[row] !== DONE || gaps?.[row] === 1)
}

/** A row that is given twice, as when an agent has both its seats, counts once. */
export function countLacking({ status, origin }: Dataset, rows: readonly number[]): Lacking {
  const distinct = uniqBy(rows, (row) => origin?.[row] ?? row)
  const [failed, unmeasured] = [FAILED, DONE].map(
    (state) => distinct.filter((row) => status[row] === state).length,
  )
  return { failed, unplayed: distinct.length - failed - unmeasured, ...(unmeasured > 0 && { unmeasured }) }
}

/** As `countLacking` of `lackingRows`, without listing what can be millions of rows. */
export function lackingIn(data: Dataset, cells: readonly Cell[], column?: Float64Array): Lacking {
  if (data.origin) return countLacking(data, lackingRows(data, cells, column))
  const [{ status }, gaps] = [data, column && data.gapsIn?.(column)]
  let [failed, unplayed, unmeasured] = [0, 0, 0]
  for (const { start, end } of uniqBy(distinctRows(data, cells), (cell) => cell.start)) {
    for (let row = start; row < end; row++) {
      if (status[row] === FAILED) failed++
      else if (status[row] !== DONE) unplayed++
      else if (gaps?.[row] === 1) unmeasured++
    }
  }
  return { failed, unplayed, ...(unmeasured > 0 && { unmeasured }) }
}

/** Of a figure that lacks some rows, and has read those that `counted` gives. */
export const basisOf = (data: Dataset, lacking: readonly number[], counted: () => number[]): Basis => ({
  ...countLacking(data, lacking),
  listRows: () => counted().concat(lacking),
})

/** As `basisOf`, where the figure lacks whatever these cells do. */
export const basisIn = (
  data: Dataset,
  cells: readonly Cell[],
  column: Float64Array,
  counted: () => number[],
): Basis => ({
  ...lackingIn(data, cells, column),
  listRows: () => counted().concat(lackingRows(data, cells, column)),
})

export const basisOfMean = (data: Dataset, column: Float64Array, cells: readonly Cell[]): Basis =>
  basisIn(data, cells, column, () =>
    rowsWhere(distinctRows(data, cells), (row) => !Number.isNaN(column[row])),
  )

/** Of one figure, or of all those in a row of a table. */
export const sourceOf = (filters: Filters, figure: string, bases: readonly Basis[]): Source => ({
  filters,
  figure,
  listRows: () => bases.flatMap(({ listRows }) => listRows()),
})
