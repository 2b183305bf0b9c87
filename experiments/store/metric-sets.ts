// Each record notes which metrics it has been scored for, since a null can also mean that a metric does not apply.
import type { FamilySpec } from '../../engine/core/family'
import type { Score } from '../../engine/core/metrics'
import type { Store } from './database'
import { metricColumn } from './metric-columns'

/** The number that stands for these metrics in this family's records. */
export function metricSetOf(store: Store, family: string, names: readonly string[]): number {
  const set = { family, names: JSON.stringify(names.toSorted()) }
  return (
    store.value<number>('SELECT number FROM metric_sets WHERE family = @family AND names = @names', set) ??
    store.value<number>(
      `INSERT INTO metric_sets SELECT @family, coalesce(max(number), 0) + 1, @names FROM metric_sets
       WHERE family = @family RETURNING number`,
      set,
    )!
  )
}

export interface Outdated {
  id: number
  key: string
  /** The metrics that it has been scored for. */
  scored: string[]
}

/** A sweep's episodes that lack some of their family's metrics, by game. Most stores have none, which is quick to tell. */
export function outdatedEpisodes(store: Store, sweepId: number, { name, metrics }: FamilySpec): Outdated[] {
  const lacking = store
    .rows<{ number: number; names: string }>('SELECT number, names FROM metric_sets WHERE family = ?', name)
    .map(({ number, names }) => [number, JSON.parse(names) as string[]] as const)
    .filter(([, names]) => metrics.some((metric) => !names.includes(metric.name)))
  if (lacking.length === 0) return []
  const sets = new Map(lacking)
  return store
    .rows<{ id: number; key: string; set: number }>(
      `SELECT DISTINCT episodes.id, key, metric_set AS "set" FROM cells CROSS JOIN slots ON cell_id = cells.id
       JOIN records USING (episode_id) JOIN episodes ON episodes.id = episode_id
       WHERE sweep_id = @sweepId AND metric_set IN (SELECT value FROM json_each(@sets)) AND cells.id NOT IN (
         SELECT cell_id FROM kept_cells WHERE whole AND NOT EXISTS (
           SELECT value FROM json_each(metric_sets) INTERSECT SELECT value FROM json_each(@sets)))
       ORDER BY game_id, slots.seed`,
      { sweepId, sets: JSON.stringify([...sets.keys()]) },
    )
    .map(({ set, ...episode }) => ({ ...episode, scored: sets.get(set)! }))
}

/** Stores the metrics that an episode lacked. Those that it had stay as they are. */
export function addMetrics(
  store: Store,
  family: string,
  { id, scored }: Outdated,
  added: Score['metrics'],
): void {
  const names = Object.keys(added)
  const columns = names.map((name) => `${metricColumn(name)} = ?`)
  store.run(`UPDATE metrics SET ${columns.join()} WHERE episode_id = ?`, Object.values(added), id)
  store.run(
    'UPDATE records SET metric_set = ? WHERE episode_id = ?',
    metricSetOf(store, family, [...scored, ...names]),
    id,
  )
}
