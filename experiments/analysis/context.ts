// What every result says about the episodes behind it.
import type { Metric } from '../../engine/core/metrics'
import { InputError } from '../../engine/input/errors'
import { plural } from '../../engine/input/words'
import type { Axis } from '../spec/axes'
import { DONE, FAILED, type Cell, type Dataset } from '../store/dataset'
import { describeFilters, varies, type Filters } from './axes'
import { formatLacking, type Lacking } from './estimate'
import { pooledAxes, restrictAxes, type Group } from './groups'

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

const listed = (axes: readonly Axis[]): string =>
  new Intl.ListFormat('en-GB').format(axes.map(({ label }) => label))

/** A split by one rule option, where whole rule sets were played, would credit it with the effect of them all. */
function confounding(data: Dataset, groups: readonly Group[]): string | false {
  const cells = groups.flatMap((group) => group.cells)
  const options = restrictAxes(
    data.axes.filter(({ role }) => role === 'rule option'),
    cells,
  ).filter(varies)
  const shown = options.filter(({ name }) => name in groups[0].levels)
  const hidden = options.filter((axis) => !shown.includes(axis))
  return (
    shown.length > 0 &&
    hidden.length > 0 &&
    `A change of ${listed(shown)} here also changes ${listed(hidden)}.`
  )
}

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
  const [only, lacking] = [describeFilters(data.axes, filters), formatLacking(counts)]
  const scope = [
    only && `Only ${only}.`,
    pooledOver.length > 0 && `Pooled over ${listed(pooledOver)}.`,
    confounding(data, groups),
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
