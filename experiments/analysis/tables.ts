// Tables for people to read: in the window, a terminal, LaTeX and HTML.
import { isNil } from 'es-toolkit'
import { formatCount, formatNumber } from '../../engine/input/words'
import type { Axis } from '../spec/axes'
import { levelText, type Levels } from './axes'
import { formatEstimate, formatLacking, type Estimate, type Lacking } from './estimate'
import type { Source } from './sources'

export interface TextTable {
  columns: { title: string; numeric: boolean }[]
  /** A row opens its episodes. Where it holds several figures, `sources` has those of each, by column. */
  rows: ({ cells: string[]; sources?: (Source | null)[] } & (Source | { figure?: undefined }))[]
}

/** One of a result's tables. It has a title of its own where there can be several. */
export interface Section {
  title?: string
  table: TextTable
}

export const NO_VALUE = '–'

type Maybe<Value> = Value | null | undefined

type Column<Row> = TextTable['columns'][number] & {
  cell: (row: Row) => Maybe<string>
  source?: (row: Row) => Maybe<Source>
}

/** Lays out rows of data, one column after another. A cell that has no value shows a dash. */
export class TableBuilder<Row> {
  private readonly columns: Column<Row>[] = []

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

  /** Gives each figure of the last column its own episodes. */
  opening(source: (row: Row) => Maybe<Source>): this {
    this.columns.at(-1)!.source = source
    return this
  }

  build(sourceOf: (row: Row) => Source): TextTable {
    const hasSources = this.columns.some(({ source }) => source)
    return {
      columns: this.columns.map(({ title, numeric }) => ({ title, numeric })),
      rows: this.rows.map((row) => ({
        cells: this.columns.map(({ cell }) => cell(row) ?? NO_VALUE),
        ...sourceOf(row),
        ...(hasSources && { sources: this.columns.map(({ source }) => source?.(row) ?? null) }),
      })),
    }
  }
}

/** For a title, such as " by Payoffs × Alignment". */
export const splitBy = (axes: readonly Axis[]): string =>
  axes.length > 0 ? ` by ${axes.map(({ label }) => label).join(' × ')}` : ''
