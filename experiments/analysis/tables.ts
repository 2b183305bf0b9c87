// Tables for people to read: in the window, a terminal, LaTeX and HTML.
import { formatCount, formatNumber } from '../../engine/input/words'
import type { Axis } from '../spec/axes'
import { levelText, type Filters, type Levels } from './axes'
import { formatLacking, type Estimate, type Lacking } from './estimate'

export interface TextTable {
  columns: { title: string; numeric: boolean }[]
  /** `filters` selects the episodes behind a row. `metric` is the one to show them by, where rows differ in it. */
  rows: { cells: string[]; filters?: Filters; metric?: string }[]
}

/** One of a result's tables. It has a title of its own where there can be several. */
export interface Section {
  title?: string
  table: TextTable
}

export interface Column<Row> {
  title: string
  numeric: boolean
  cell(row: Row): string
}

export const textColumn = <Row>(title: string, cell: (row: Row) => string): Column<Row> => ({
  title,
  numeric: false,
  cell,
})
export const numberColumn = <Row>(title: string, cell: (row: Row) => string): Column<Row> => ({
  title,
  numeric: true,
  cell,
})

export const levelColumns = <Row extends { levels: Levels }>(axes: readonly Axis[]): Column<Row>[] =>
  axes.map(({ name, label }) =>
    textColumn(label, ({ levels }) => (name in levels ? levelText(levels[name]) : 'All')),
  )

export const sizeColumns = <Row>(estimateOf: (row: Row) => Estimate | undefined): Column<Row>[] => [
  numberColumn('n', (row) => formatCount(estimateOf(row)?.n ?? 0)),
  numberColumn('Seeds', (row) => formatCount(estimateOf(row)?.seeds ?? 0)),
]

/** Left out where nothing is lacking. */
export const lackingColumn = <Row extends Lacking>(rows: readonly Row[]): Column<Row>[] =>
  rows.some((row) => formatLacking(row)) ? [textColumn('Lacking', formatLacking)] : []

export function tabulate<Row>(
  rows: readonly Row[],
  columns: Column<Row>[],
  filters?: (row: Row) => Filters,
): TextTable {
  return {
    columns: columns.map(({ title, numeric }) => ({ title, numeric })),
    rows: rows.map((row) => ({ cells: columns.map((column) => column.cell(row)), filters: filters?.(row) })),
  }
}

/** A dash where there is no value. */
export const numberCell = (value: number | null | undefined, digits: number): string =>
  value === null || value === undefined ? '–' : formatNumber(value, digits)

export const percentCell = (value: number | null): string =>
  value === null ? '–' : `${formatNumber(value, 1)}%`

/** For a title, such as " by Payoffs × Alignment". */
export const splitBy = (axes: readonly Axis[]): string =>
  axes.length > 0 ? ` by ${axes.map(({ label }) => label).join(' × ')}` : ''
