// Tables for people to read: in the window, a terminal, LaTeX and HTML.
import { isNil } from 'es-toolkit'
import { formatCount, formatNumber } from '../../engine/input/words'
import type { Axis } from '../spec/axes'
import { levelText, type Filters, type Levels } from './axes'
import { formatEstimate, formatLacking, type Estimate, type Lacking } from './estimate'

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

const NO_VALUE = '–'

type Maybe<Value> = Value | null | undefined

/** Lays out rows of data, one column after another. A cell that has no value shows a dash. */
export class TableBuilder<Row> {
  private readonly columns: (TextTable['columns'][number] & { cell: (row: Row) => Maybe<string> })[] = []

  constructor(private readonly rows: readonly Row[]) {}

  text(title: string, cell: (row: Row) => Maybe<string>): this {
    this.columns.push({ title, numeric: false, cell })
    return this
  }

  /** A column that is set as figures are, of any values that `format` can write. */
  figures<Value>(
    title: string,
    valueOf: (row: Row) => Maybe<Value>,
    format: (value: Value) => string = String,
  ): this {
    const cell = (row: Row): Maybe<string> => {
      const value = valueOf(row)
      return isNil(value) ? null : format(value)
    }
    this.columns.push({ title, numeric: true, cell })
    return this
  }

  count(title: string, valueOf: (row: Row) => Maybe<number>): this {
    return this.figures(title, valueOf, formatCount)
  }

  decimal(title: string, digits: number, valueOf: (row: Row) => Maybe<number>): this {
    return this.figures(title, valueOf, (value) => formatNumber(value, digits))
  }

  percent(title: string, valueOf: (row: Row) => Maybe<number>): this {
    return this.figures(title, valueOf, (value) => `${formatNumber(value, 1)}%`)
  }

  estimate(title: string, digits: number, estimateOf: (row: Row) => Maybe<Estimate>): this {
    return this.figures(`${title} [95% interval]`, estimateOf, (estimate) => formatEstimate(estimate, digits))
  }

  sizes(estimateOf: (row: Row) => Maybe<Estimate>): this {
    return this.count('n', (row) => estimateOf(row)?.n ?? 0).count(
      'Seeds',
      (row) => estimateOf(row)?.seeds ?? 0,
    )
  }

  levels<Own extends { levels: Levels }>(this: TableBuilder<Own>, axes: readonly Axis[]): TableBuilder<Own> {
    for (const { name, label } of axes)
      this.text(label, ({ levels }) => (name in levels ? levelText(levels[name]) : 'All'))
    return this
  }

  /** Left out where nothing is lacking. */
  lacking<Own extends Lacking>(this: TableBuilder<Own>): TableBuilder<Own> {
    return this.rows.some(formatLacking) ? this.text('Lacking', formatLacking) : this
  }

  build(filtersOf?: (row: Row) => Filters, metricOf?: (row: Row) => string): TextTable {
    return {
      columns: this.columns.map(({ title, numeric }) => ({ title, numeric })),
      rows: this.rows.map((row) => ({
        cells: this.columns.map(({ cell }) => cell(row) ?? NO_VALUE),
        filters: filtersOf?.(row),
        metric: metricOf?.(row),
      })),
    }
  }
}

/** For a title, such as " by Payoffs × Alignment". */
export const splitBy = (axes: readonly Axis[]): string =>
  axes.length > 0 ? ` by ${axes.map(({ label }) => label).join(' × ')}` : ''
