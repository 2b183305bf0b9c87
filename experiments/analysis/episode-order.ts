// The rows behind a chart, in the order that a table asks for.
import { metricsOf } from '../../engine/core/metrics'
import { FILE_NAME, type Cell, type Dataset } from '../store/dataset'
import { findAxis } from './axes'
import { groupCells } from './groups'

export interface Ordering {
  /** A metric, an axis, `seed`, `status` or `file_name`. */
  by: string
  descending: boolean
}

function rowsOf(cells: readonly Cell[]): Uint32Array {
  const rows = new Uint32Array(cells.reduce((count, { start, end }) => count + end - start, 0))
  let filled = 0
  for (const { start, end } of cells) for (let row = start; row < end; row++) rows[filled++] = row
  return rows
}

function alphabeticalPlaces(names: readonly (string | null)[]): number[] {
  const sorted = [...new Set(names)]
    .filter((name) => name !== null)
    .sort(new Intl.Collator('en', { numeric: true }).compare)
  const places = new Map<string | null, number>(sorted.map((name, place) => [name, place]))
  return names.map((name) => places.get(name) ?? NaN)
}

function columnNamed(data: Dataset, name: string): ArrayLike<number> | undefined {
  if (name === 'seed') return data.seedIndex
  if (name === 'status') return data.status
  if (name === FILE_NAME && data.fileNames) return alphabeticalPlaces(data.fileNames)
  return metricsOf(data.family).some((metric) => metric.name === name) ? data.column(name) : undefined
}

/** Rows without a value come last either way, and equal rows keep the sweep's order. */
export function orderRows(data: Dataset, cells: Cell[], ordering?: Ordering): Uint32Array {
  if (!ordering) return rowsOf(cells)
  const values = columnNamed(data, ordering.by)
  if (!values) {
    const groups = groupCells(cells, [findAxis(data.axes, ordering.by)])
    return rowsOf((ordering.descending ? groups.reverse() : groups).flatMap((group) => group.cells))
  }
  const sign = ordering.descending ? -1 : 1
  const keys = new Float64Array(values.length)
  for (let row = 0; row < keys.length; row++)
    keys[row] = Number.isNaN(values[row]) ? Infinity : sign * values[row]
  return rowsOf(cells).sort((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : a - b))
}
