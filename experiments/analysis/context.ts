// What every result says about the episodes behind it.
import { InputError } from '../../engine/errors'
import type { Metric } from '../../engine/family'
import { plural } from '../../engine/words'
import { describeFilters, type Filters } from './axes'
import { DONE, FAILED, type Cell, type Dataset } from './dataset'
import { formatLacking, type Lacking } from './estimate'
import { pooledAxes, type Group } from './groups'

export interface Context {
  metric: Metric
  filters: Filters
  /** False if every episode was played and none has a value for the metric. */
  applies: boolean
  /** Sentences on which episodes count, what is pooled, and what is lacking. */
  scope: string[]
  /** The family's warnings. */
  caveats: string[]
}

export interface Tally extends Lacking {
  measured: number
  /** Played, but the metric does not apply. */
  inapplicable: number
}

export function tally({ status }: Dataset, column: Float64Array, cells: readonly Cell[]): Tally {
  const counts = { measured: 0, inapplicable: 0, failed: 0, unplayed: 0 }
  for (const { start, end } of cells) {
    for (let row = start; row < end; row++) {
      if (!Number.isNaN(column[row])) counts.measured++
      else if (status[row] === DONE) counts.inapplicable++
      else if (status[row] === FAILED) counts.failed++
      else counts.unplayed++
    }
  }
  return counts
}

export function lackingIn(data: Dataset, column: Float64Array, cells: readonly Cell[]): Lacking {
  const { failed, unplayed } = tally(data, column, cells)
  return { failed, unplayed }
}

export function hasValues(column: Float64Array, { start, end }: Cell): boolean {
  for (let row = start; row < end; row++) if (!Number.isNaN(column[row])) return true
  return false
}

export const caveatsFor = (data: Dataset, cells: readonly Cell[], metric: string): string[] => [
  ...new Set(cells.flatMap((cell) => data.family.caveats(cell.axes, metric))),
]

/** `groups` are the sets of cells that are each averaged. */
export function contextOf(
  data: Dataset,
  metric: Metric,
  filters: Filters,
  groups: readonly Group[],
): Context {
  const column = data.column(metric.name)
  const cells = groups.flatMap((group) => group.cells)
  const counts = tally(data, column, cells)
  const measured = groups.map((group) => ({
    ...group,
    cells: group.cells.filter((cell) => hasValues(column, cell)),
  }))
  const pooledOver = pooledAxes(data, measured)
  if (metric.perGame && pooledOver.some(({ name }) => name === 'game'))
    throw new InputError(
      `${metric.label} is in each game's own units, so it cannot be pooled. Split by game, or keep only one.`,
    )
  const pooled = pooledOver.map(({ label }) => label)
  const [only, lacking] = [describeFilters(data.axes, filters), formatLacking(counts)]
  const scope = [
    only && `Only ${only}.`,
    pooled.length > 0 && `Pooled over ${new Intl.ListFormat('en-GB').format(pooled)}.`,
    lacking && `Episodes lacking: ${lacking}.`,
    counts.inapplicable > 0 && `${metric.label} does not apply to ${plural(counts.inapplicable, 'episode')}.`,
  ]
  return {
    metric,
    filters,
    applies: counts.measured + counts.failed + counts.unplayed > 0,
    scope: scope.filter((sentence): sentence is string => Boolean(sentence)),
    caveats: caveatsFor(data, cells, metric.name),
  }
}
