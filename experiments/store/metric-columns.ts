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

/** Adds the columns that are missing, and returns the statement that stores these metrics of an episode. */
export function prepareMetrics(store: Store, names: readonly string[]): string {
  const present = storedMetrics(store)
  for (const name of names) {
    if (!present.includes(name)) store.run(`ALTER TABLE metrics ADD COLUMN ${metricColumn(name)} REAL`)
  }
  return `INSERT INTO metrics (episode_id, ${names.map(metricColumn).join(', ')}) VALUES (?${', ?'.repeat(names.length)})`
}
