import type { FamilySpec } from '../../engine/core/family'
import { metricsOf, type Metric } from '../../engine/core/metrics'
import { InputError } from '../../engine/input/errors'
import { nameFinder, quote, suggest } from '../../engine/input/words'

export function metricAmong(metrics: readonly Metric[], name: string, refusal: string): Metric {
  const names = metrics.map((metric) => metric.name)
  const index = nameFinder(names)(name)
  if (index < 0) throw new InputError(`${refusal} ${quote(name)}. ${suggest(name, names)}`)
  return metrics[index]
}

export const findMetric = (family: FamilySpec, name: string): Metric =>
  metricAmong(metricsOf(family), name, 'Unknown metric')

/** Turns a difference in a metric into an advantage. Where neither way is better, higher leads. */
export const directionOf = (metric: Metric): 1 | -1 => (metric.better === 'lower' ? -1 : 1)

/** Such as "L1 error (lower is better)". */
export const metricTitle = ({ label, better }: Metric): string =>
  better ? `${label} (${better} is better)` : label
