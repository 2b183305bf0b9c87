import { InputError } from '../../engine/errors'
import type { Family, Metric } from '../../engine/family'
import type { Values } from '../../engine/parameter'
import { nameFinder, quote, suggest } from '../../engine/words'
import type { Axis } from './axes'

export const STATUSES = ['done', 'failed', 'unplayed'] as const
export const [DONE, FAILED, UNPLAYED] = STATUSES.keys()

/** One setup of one sweep. Its rows run from `start` up to `end`, by seed and then by repeat. */
export interface Cell {
  axes: Values
  /** Identifies its game file, whatever the label. Null where each seed generates a game. */
  gameHash: string | null
  start: number
  end: number
}

/** The results of one or more sweeps as typed columns, with a row for each episode that is planned. */
export interface Dataset {
  family: Family
  cells: Cell[]
  axes: Axis[]
  /** Every seed, ascending. */
  seeds: Uint32Array
  /** Each row's place in `seeds`. */
  seedIndex: Uint32Array
  status: Uint8Array
  /** NaN where a row has no value. */
  column(metric: string): Float64Array
  /** The payoff of the player in this place. NaN where a row has none. */
  payoffs(seat: number): Float64Array
  /** The key of a row that has been played. */
  episodeKey(row: number): string
}

/** The runner measures it, for every family. */
export const TIMING: Metric = {
  name: 'seconds',
  label: 'Time per episode (s)',
  help: 'Seconds spent playing, without the yardsticks. It varies with the machine and its load.',
  better: 'lower',
}

export const metricsOf = (family: Family): Metric[] => [...family.metrics, TIMING]

export function findMetric(family: Family, name: string): Metric {
  const metrics = metricsOf(family)
  const names = metrics.map((metric) => metric.name)
  const index = nameFinder(names)(name)
  if (index < 0) throw new InputError(`Unknown metric ${quote(name)}. ${suggest(name, names)}`)
  return metrics[index]
}

/** Turns a difference in a metric into an advantage. Where neither way is better, higher leads. */
export const directionOf = (metric: Metric): 1 | -1 => (metric.better === 'lower' ? -1 : 1)
