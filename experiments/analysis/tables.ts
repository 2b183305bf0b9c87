// Results as tables for people to read: in the window, a terminal, LaTeX and HTML.
import { flatGroup } from 'd3-array'
import { formatCount, formatNumber } from '../../engine/input/words'
import type { Axis } from '../spec/axes'
import { either, levelText, narrow, type Filters, type Levels } from './axes'
import type { Check, Claims } from './claims'
import { digitsFor, formatEstimate, formatLacking, formatP, type Estimate, type Lacking } from './estimate'
import { isTabulation, type Tabulation } from './frontier/views'
import { seriesLabel } from './groups'
import type { Difference, PairedComparison } from './paired'
import type { Result } from './question'
import type { RegimeMap } from './regime-map'
import type { Point, Spread, Summary } from './summary'
import type { TournamentResult } from './tournament'
import { isTournament } from './tournament/views'
import { tournamentSections } from './tournament/wording'

export interface TextTable {
  columns: { title: string; numeric: boolean }[]
  /** `filters` selects the episodes behind a row. */
  rows: { cells: string[]; filters?: Filters }[]
}

/** One of a result's tables. It has a title of its own where there can be several. */
export interface Section {
  title?: string
  table: TextTable
}

interface Column<Row> {
  title: string
  numeric: boolean
  cell(row: Row): string
}

const WIDEST = 4

const text = <Row>(title: string, cell: (row: Row) => string): Column<Row> => ({
  title,
  numeric: false,
  cell,
})
const figure = <Row>(title: string, cell: (row: Row) => string): Column<Row> => ({
  title,
  numeric: true,
  cell,
})

const levelColumns = <Row extends { levels: Levels }>(axes: readonly Axis[]): Column<Row>[] =>
  axes.map(({ name, label }) =>
    text(label, ({ levels }) => (name in levels ? levelText(levels[name]) : 'All')),
  )

const sizeColumns = <Row>(estimateOf: (row: Row) => Estimate | undefined): Column<Row>[] => [
  figure('n', (row) => formatCount(estimateOf(row)?.n ?? 0)),
  figure('Seeds', (row) => formatCount(estimateOf(row)?.seeds ?? 0)),
]

/** Left out where nothing is lacking. */
const lackingColumn = <Row extends Lacking>(rows: readonly Row[]): Column<Row>[] =>
  rows.some((row) => formatLacking(row)) ? [text('Lacking', formatLacking)] : []

function tabulate<Row>(
  rows: readonly Row[],
  columns: Column<Row>[],
  filters: (row: Row) => Filters,
): TextTable {
  return {
    columns: columns.map(({ title, numeric }) => ({ title, numeric })),
    rows: rows.map((row) => ({ cells: columns.map((column) => column.cell(row)), filters: filters(row) })),
  }
}

const SPREAD_TITLES: Record<keyof Spread, string> = {
  min: 'Least',
  p5: '5%',
  q1: '25%',
  median: 'Median',
  q3: '75%',
  p95: '95%',
  max: 'Most',
}

/** A row for each mean. */
function longTable({ view, by, series, points, filters }: Summary): TextTable {
  const digits = digitsFor(points.map(({ mean }) => mean))
  const spreadColumns = (Object.keys(SPREAD_TITLES) as (keyof Spread)[]).map((name) =>
    figure<Point>(SPREAD_TITLES[name], ({ spread }) => (spread ? formatNumber(spread[name], digits) : '–')),
  )
  const columns: Column<Point>[] = [
    ...levelColumns(by.filter(({ name }) => name !== 'agent')),
    text('Agent', (point) => series[point.series].label),
    ...(view === 'means'
      ? [figure<Point>('Mean [95% interval]', (p) => formatEstimate(p, digits))]
      : spreadColumns),
    ...sizeColumns<Point>((point) => point),
    ...lackingColumn(points),
  ]
  return tabulate(points, columns, ({ levels }) => narrow(filters, levels))
}

/** A column for each agent, as a paper would print it. Null if that would be too wide, or no shorter. */
function wideTable({ by, seriesAxes, series, points, filters }: Summary): TextTable | null {
  const agentAxes = seriesAxes.filter(({ role }) => role === 'agent')
  const conditionAxes = seriesAxes.filter(({ role }) => role !== 'agent')
  const rowAxes = [...conditionAxes, ...by]
  const agentOf = ({ levels }: { levels: Levels }): string => seriesLabel(agentAxes, levels)
  const agents = [...new Set(series.map(agentOf))]
  if (agents.length > WIDEST || rowAxes.length === 0 || by.some(({ name }) => name === 'agent')) return null

  const digits = digitsFor(points.map(({ mean }) => mean))
  const levelsOn = (axes: readonly Axis[], { levels }: Point): Levels =>
    Object.fromEntries(axes.map(({ name }) => [name, levels[name]]))
  const keyOn = (axes: readonly Axis[]) => (point: Point) => JSON.stringify(levelsOn(axes, point))
  const rows = flatGroup(points, keyOn(conditionAxes), keyOn(by)).map(([, , row]) => ({
    levels: levelsOn(rowAxes, row[0]),
    points: agents.map((agent) => row.find((point) => agentOf(point) === agent)),
  }))
  type Row = (typeof rows)[number]
  const describe = (point?: Point): string => {
    if (!point) return '–'
    return formatLacking(point)
      ? `${formatEstimate(point, digits)} (${formatLacking(point)})`
      : formatEstimate(point, digits)
  }
  const sizes = (row: Row): string => {
    const counts = row.points.map((point) => formatCount(point?.n ?? 0))
    return new Set(counts).size === 1 ? counts[0] : counts.join(' / ')
  }
  const columns: Column<Row>[] = [
    ...levelColumns(rowAxes),
    ...agents.map((agent, place) => figure<Row>(agent, (row) => describe(row.points[place]))),
    figure('n', sizes),
  ]
  return tabulate(rows, columns, ({ levels }) => narrow(filters, levels))
}

function mapTable({ by, panelAxes, series, regimes, filters }: RegimeMap): TextTable {
  const digits = digitsFor(regimes.map(({ lead }) => lead?.margin.mean ?? null))
  type Row = (typeof regimes)[number]
  const columns: Column<Row>[] = [
    ...levelColumns([...panelAxes, ...by]),
    text('Leader', ({ lead }) => (lead ? series[lead.leader].label : '–')),
    text('Runner-up', ({ lead }) => (lead ? series[lead.runnerUp].label : '–')),
    figure('Margin [95% interval]', ({ lead }) => (lead ? formatEstimate(lead.margin, digits) : '–')),
    figure('p (Holm)', ({ lead }) => formatP(lead?.p ?? null)),
    text('Lead', ({ outcome }) => outcome),
    ...sizeColumns<Row>(({ lead }) => lead?.margin),
    ...lackingColumn(regimes),
  ]
  return tabulate(regimes, columns, ({ levels }) => narrow(filters, levels))
}

function pairedTable({ a, b, by, overall, parts, filters }: PairedComparison): TextTable {
  const rows = [overall, ...parts]
  const digits = digitsFor(rows.flatMap(({ meanA, meanB }) => [meanA, meanB]))
  const number = (value: number | null): string => (value === null ? '–' : formatNumber(value, digits))
  const columns: Column<Difference>[] = [
    ...levelColumns(by),
    figure(a.label, ({ meanA }) => number(meanA)),
    figure(b.label, ({ meanB }) => number(meanB)),
    figure('Difference [95% interval]', (row) => formatEstimate(row, digits)),
    figure('p', ({ p }) => formatP(p)),
    figure('Wins / ties / losses', ({ wins, ties, losses }) =>
      [wins, ties, losses].map(formatCount).join(' / '),
    ),
    ...sizeColumns<Difference>((row) => row),
    ...lackingColumn(rows),
  ]
  return tabulate(rows, columns, ({ levels }) =>
    narrow({ ...filters, ...either(a.levels, b.levels) }, levels),
  )
}

export function checksTable(checks: readonly Check[]): TextTable {
  const columns: Column<Check>[] = [
    text('Games', ({ games }) => games),
    text('Metric', ({ metric }) => metric.label),
    text('Claimed', ({ a, b, expected }) => `${a} ${expected > 0 ? '>' : '<'} ${b}`),
    figure('Difference [95% interval]', (check) => formatEstimate(check, digitsFor([check.mean]))),
    figure('p (Holm)', ({ p }) => formatP(p)),
    ...sizeColumns<Check>((check) => check),
    ...lackingColumn(checks),
    text('Verdict', ({ verdict }) => verdict),
  ]
  return tabulate(checks, columns, ({ filters }) => filters)
}

/** Such as "6 of 8 checks hold, 1 reversed". */
export function describeChecks(checks: readonly Check[]): string {
  const [held, reversed] = ['held', 'reversed'].map(
    (kind) => checks.filter(({ verdict }) => verdict === kind).length,
  )
  return `${held} of ${checks.length} checks hold${reversed > 0 ? `, ${reversed} reversed` : ''}`
}

function claimsTable({ claims }: Claims): TextTable {
  return {
    columns: ['Claim', 'Rules', 'Verdict', 'Evidence'].map((title) => ({ title, numeric: false })),
    rows: claims.flatMap(({ text, needs, judgements }) =>
      judgements.length === 0
        ? { cells: [text, '–', 'not tested', `Needs ${needs}`] }
        : judgements.map(({ condition, verdict, checks }) => ({
            cells: [text, condition, verdict, describeChecks(checks)],
          })),
    ),
  }
}

export function tableOf(result: Exclude<Result, TournamentResult | Tabulation>): TextTable {
  switch (result.view) {
    case 'means':
      return wideTable(result) ?? longTable(result)
    case 'distribution':
      return longTable(result)
    case 'map':
      return mapTable(result)
    case 'paired':
      return pairedTable(result)
    case 'claims':
      return claimsTable(result)
  }
}

export function sectionsOf(result: Result): Section[] {
  if (isTabulation(result)) return result.sections
  return isTournament(result) ? tournamentSections(result) : [{ table: tableOf(result) }]
}
