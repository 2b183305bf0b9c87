import type { Store } from './database'

export const storedMetrics = (store: Store): string[] =>
  store.column<string>(`SELECT name FROM pragma_table_info('metrics') WHERE name <> 'episode_id'`)

/** A metric's name as an SQL identifier. */
export function metricColumn(name: string): string {
  if (!/^[a-z][a-z0-9_]*$/.test(name)) throw new Error(`"${name}" cannot be the name of a metric.`)
  return `"${name}"`
}

/** SQL for a metric's value, which is null throughout if it has never been stored. */
export const selectMetric = (store: Store, name: string): string =>
  storedMetrics(store).includes(name) ? `metrics.${metricColumn(name)}` : 'NULL'

export function addMetricColumns(store: Store, names: readonly string[]): void {
  const present = storedMetrics(store)
  for (const name of names) {
    if (!present.includes(name)) store.run(`ALTER TABLE metrics ADD COLUMN ${metricColumn(name)} REAL`)
  }
}
