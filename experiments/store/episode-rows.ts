// A sweep's episodes as flat rows, read a page at a time.
import { withSidesOf } from '../../engine/core/contest'
import { isModel } from '../../engine/core/external'
import type { FamilySpec } from '../../engine/core/family'
import { TIMING } from '../../engine/core/metrics'
import type { ColumnType, TableRow } from '../../engine/core/tables'
import { axesOf, type Axis } from '../spec/axes'
import { labelledCells } from './labelled-cells'
import type { Store } from './database'
import { FILE_NAME, type EpisodeDetails } from './dataset'
import { familyOfSweeps } from './external-agents'
import { holdsImports } from './imports'
import { Measured } from './measured'
import { selectMetric } from './metric-columns'
import { servedColumns } from './served'
import type { Sweep } from './sweeps'

export type EpisodeRow = TableRow

export interface EpisodeRows {
  /** With the sweep's own agents and measures. */
  family: FamilySpec
  columns: string[]
  types: Map<string, ColumnType>
  /** Those of the columns that are axes. */
  axes: string[]
  /** By cell, seed and repeat, which is the same however the sweep was run. */
  pages: Iterable<EpisodeRow[]>
  /** The same rows as lists in the order of `columns`, with the payoffs still as JSON. They are quicker to make. */
  lists: Iterable<Field[][]>
}

export type Field = EpisodeRow[string]

/** The episode's id, and then its values in the order of `selected`. */
type Stored = [id: number, seed: number, repeat: number, status: string, ...Field[]]

const PAGE = 1000

const IN_AN_EARLIER_CELL = `EXISTS (
  SELECT 1 FROM slots AS twin CROSS JOIN cells ON cells.id = twin.cell_id
  WHERE twin.episode_id = slots.episode_id AND twin.cell_id < slots.cell_id AND sweep_id = @sweep)`

function typeOfAxis({ levels, parameter }: Axis): ColumnType {
  const allAre = (type: string): boolean => levels.every((level) => level === null || typeof level === type)
  if (allAre('boolean')) return 'switch'
  return !allAre('number') ? 'text' : parameter?.domain.kind === 'whole' ? 'whole' : 'real'
}

/** Episodes that have not been played have no row. One that is listed under several labels has one for each, unless `once`. */
export function episodeRows(store: Store, sweep: Sweep, { timing = false, once = false } = {}): EpisodeRows {
  const cells = labelledCells(store, sweep.id)
  const family = withSidesOf(
    familyOfSweeps(store, [sweep]),
    cells.map((cell) => cell.axes),
  )
  const known = axesOf(
    family,
    cells.map((cell) => cell.axes),
  )
  const axes = known.map(({ name }) => name)
  const stored = [...family.metrics, ...(timing ? [TIMING] : [])]
  const metrics = stored.map(({ name, unreserved }) =>
    unreserved && axes.includes(name) ? `${name}_2` : name,
  )
  const hasFiles = holdsImports(store, sweep.id)
  const served = family.agents.some(isModel) ? servedColumns(axes) : []
  const measured = new Measured(
    store,
    [sweep],
    family,
    cells.map((cell) => cell.axes),
  )
  const columns = [
    ...new Set([
      'episode',
      'agent',
      'seed',
      'repeat',
      'status',
      ...axes,
      'payoffs',
      ...metrics,
      ...served.map(({ name }) => name),
      ...measured.columns,
      'error',
      ...(hasFiles ? [FILE_NAME] : []),
    ]),
  ]
  // Where two things share a name, the later one's values are those in the rows.
  const types = new Map<string, ColumnType>(columns.map((name) => [name, 'text']))
  for (const axis of known) types.set(axis.name, typeOfAxis(axis))
  for (const name of [...metrics, ...measured.metrics.map((metric) => metric.name)]) types.set(name, 'real')
  types
    .set('seed', 'whole')
    .set('repeat', 'whole')
    .set('payoffs', 'reals')
    .set('status', 'text')
    .set('error', 'text')
  const selected = [
    ['seed', 'slots.seed'],
    ['repeat', 'slots.repeat'],
    ['status', "iif(error IS NULL, 'done', 'failed')"],
    ['episode', 'key'],
    ['payoffs', 'payoffs'],
    ['error', 'error'],
    ...(hasFiles
      ? [[FILE_NAME, '(SELECT file_name FROM imports WHERE imports.episode_id = episodes.id)']]
      : []),
    ...stored.map(({ name }, at) => [metrics[at], selectMetric(store, name)]),
    ...served.map(({ name, sql }) => [name, sql]),
  ]
  const places = selected.map(([name]) => columns.indexOf(name))
  const sql = `
    SELECT slots.episode_id, ${selected.map(([, sql]) => sql).join()}
    FROM slots CROSS JOIN episodes ON episodes.id = slots.episode_id LEFT JOIN metrics USING (episode_id)
    WHERE cell_id = ? AND (slots.seed, slots.repeat) > (?, ?) ${once ? `AND NOT ${IN_AN_EARLIER_CELL}` : ''}
    ORDER BY slots.seed, slots.repeat LIMIT ${PAGE}`

  function listOf(blank: readonly Field[], row: Stored): Field[] {
    const list = blank.slice()
    for (let at = 0; at < places.length; at++) list[places[at]] = row[at + 1]
    if (measured.metrics.length > 0 && row[3] === 'done')
      for (const [name, value] of Object.entries(measured.rowOf(row[0]))) list[columns.indexOf(name)] = value
    return list
  }

  function* lists(): Iterable<Field[][]> {
    for (const cell of cells) {
      const blank = columns.map((name) => cell.axes[name] ?? null)
      for (let after: Field[] | undefined = [-1, 0]; after;) {
        const page: Stored[] = store.lists(sql, cell.id, ...after, ...(once ? [{ sweep: sweep.id }] : []))
        yield page.map((row) => listOf(blank, row))
        after = page.at(PAGE - 1)?.slice(1, 3)
      }
    }
  }

  const emptyRow: EpisodeRow = Object.fromEntries(columns.map((name) => [name, null]))
  function rowOf(list: readonly Field[]): EpisodeRow {
    const row = { ...emptyRow }
    for (let at = 0; at < columns.length; at++) row[columns[at]] = list[at]
    if (row.payoffs !== null) row.payoffs = JSON.parse(row.payoffs as string) as number[]
    return row
  }

  function* pages(): Iterable<EpisodeRow[]> {
    for (const page of lists()) yield page.map(rowOf)
  }
  return { family: measured.family, columns, types, axes, pages: pages(), lists: lists() }
}

export function episodeDetails(store: Store, id: number, measured?: Measured): EpisodeDetails {
  const { error, ...metrics } = store.row<EpisodeDetails['metrics'] & Pick<EpisodeDetails, 'error'>>(
    'SELECT error, metrics.* FROM episodes LEFT JOIN metrics ON episode_id = id WHERE id = ?',
    id,
  )!
  delete metrics.episode_id
  return { metrics: { ...metrics, ...measured?.valuesOf(id) }, error }
}
