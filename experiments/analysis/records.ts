// Results as flat rows for programs to read, unrounded. The column names are a promise: see docs/comparing.md.
import type { Level } from '../spec/axes'
import type { Context } from './context'
import type { Estimate, Lacking } from './estimate'

export type FlatRecord = Record<string, Level>

/** The metric, and the axes that the filters fix. */
export const scopeFields = ({ metric, filters }: Context): FlatRecord => ({
  metric: metric.name,
  ...Object.fromEntries(
    Object.entries(filters).flatMap(([axis, kept]) => (kept.length === 1 ? [[axis, kept[0]]] : [])),
  ),
})

/** An estimate, with its mean under `name`. */
export function estimateFields(
  name: string,
  estimate: Estimate,
  { failed, unplayed, unmeasured }: Lacking,
): FlatRecord {
  const { mean, low, high, interval, n, seeds } = estimate
  return { [name]: mean, low, high, interval, n, seeds, failed, unplayed, ...(unmeasured && { unmeasured }) }
}
