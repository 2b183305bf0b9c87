import type { Setup } from '../../engine/core/episode'
import type { Values } from '../../engine/core/parameter'
import type { PlannedCell } from '../spec/plan'
import { eachSeed } from '../spec/spec'
import type { Store } from './database'
import { gameId } from './games'

export interface CellKey {
  id: number
  setupId: number
  /** That of its setup. */
  key: string
}

export interface StoredCell extends CellKey {
  setup: Setup
  axes: Values
}

const UNPLAYED = `(episode_id IS NULL OR episode_id IN (SELECT id FROM episodes WHERE error IS NOT NULL))`

export function cellsOf(store: Store, sweepId: number): StoredCell[] {
  return store
    .rows<Omit<StoredCell, 'setup' | 'axes'> & { setup: string; axes: string }>(
      `SELECT cells.id, setup_id AS setupId, key, setup, axes
       FROM cells JOIN setups ON setups.id = setup_id WHERE sweep_id = ? ORDER BY cells.id`,
      sweepId,
    )
    .map((row) => ({ ...row, setup: JSON.parse(row.setup) as Setup, axes: JSON.parse(row.axes) as Values }))
}

export const setupId = (store: Store, key: string): number | undefined =>
  store.value('SELECT id FROM setups WHERE key = ?', key)

export function saveSetup(store: Store, key: string, setup: Setup): number {
  const game = 'hash' in setup.game ? gameId(store, setup.game.hash) : null
  store.run(
    'INSERT OR IGNORE INTO setups (key, setup, game_id) VALUES (?, ?, ?)',
    key,
    JSON.stringify(setup),
    game,
  )
  return setupId(store, key)!
}

export function saveCell(store: Store, sweepId: number, setup: number, axes: Values): number {
  store.run(
    'INSERT OR IGNORE INTO cells (sweep_id, setup_id, axes) VALUES (?, ?, ?)',
    sweepId,
    setup,
    JSON.stringify(axes),
  )
  return store.value('SELECT id FROM cells WHERE sweep_id = ? AND setup_id = ?', sweepId, setup)!
}

/** Returns how many episodes this adds to the sweep. */
export function addCell(
  store: Store,
  sweepId: number,
  { key, setup, axes, seeds, repeats }: PlannedCell,
): number {
  const cell = saveCell(store, sweepId, saveSetup(store, key, setup), axes)
  const seedList = JSON.stringify([...eachSeed(seeds)])
  let added = 0
  for (let repeat = 0; repeat < repeats; repeat++) {
    const sql = 'INSERT OR IGNORE INTO slots (cell_id, seed, repeat) SELECT ?, value, ? FROM json_each(?)'
    added += store.run(sql, cell, repeat, seedList).changes
  }
  return added
}

/** How many of a planned cell's episodes some sweep has already played. */
export function countStored(store: Store, { key, seeds, repeats }: PlannedCell): number {
  const setup = setupId(store, key)
  if (setup === undefined) return 0
  const played = 'SELECT count(*) FROM episodes WHERE setup_id = ? AND repeat < ? AND error IS NULL'
  return Array.isArray(seeds)
    ? store.value<number>(
        `${played} AND seed IN (SELECT value FROM json_each(?))`,
        setup,
        repeats,
        JSON.stringify(seeds),
      )!
    : store.value<number>(`${played} AND seed BETWEEN ? AND ?`, setup, repeats, seeds.from, seeds.to)!
}

/** Points the sweep's empty slots at the episodes that other sweeps have played. */
export function linkStoredEpisodes(store: Store, sweepId: number): void {
  store.write(() => {
    const { changes } = store.run(
      `UPDATE slots SET episode_id = found.id
       FROM (SELECT cells.id AS cell, episodes.id, seed, repeat
             FROM cells JOIN episodes USING (setup_id) WHERE sweep_id = ?) AS found
       WHERE cell_id = found.cell AND slots.seed = found.seed AND slots.repeat = found.repeat AND episode_id IS NULL`,
      sweepId,
    )
    if (changes > 0) store.run('UPDATE sweeps SET revision = revision + 1 WHERE id = ?', sweepId)
  })
}

/** By cell, leaving out those with none. A failed episode counts as unplayed. */
export function countUnplayed(store: Store, sweepId: number): Map<number, number> {
  const rows = store.rows<{ id: number; count: number }>(
    `SELECT id, (SELECT count(*) FROM slots WHERE cell_id = cells.id AND ${UNPLAYED}) AS count
     FROM cells WHERE sweep_id = ?`,
    sweepId,
  )
  return new Map(rows.filter(({ count }) => count > 0).map(({ id, count }) => [id, count]))
}

export const unplayedIn = (store: Store, cellId: number): { seed: number; repeat: number }[] =>
  store.rows(`SELECT seed, repeat FROM slots WHERE cell_id = ? AND ${UNPLAYED} ORDER BY seed, repeat`, cellId)

/** False if the cell has it already. */
export const addSlot = (store: Store, cellId: number, seed: number, repeat: number): boolean =>
  store.run('INSERT OR IGNORE INTO slots (cell_id, seed, repeat) VALUES (?, ?, ?)', cellId, seed, repeat)
    .changes > 0
