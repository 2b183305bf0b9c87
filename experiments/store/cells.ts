import type { Setup } from '../../engine/core/episode'
import type { Values } from '../../engine/core/parameter'
import { labelsOf } from '../spec/cell-axes'
import type { PlannedCell } from '../spec/plan'
import { eachSeed } from '../spec/spec'
import type { Store } from './database'
import { gameId } from './games'

export interface CellKey {
  id: number
  sweepId: number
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
      `SELECT cells.id, sweep_id AS sweepId, setup_id AS setupId, key, setup, axes
       FROM cells JOIN setups ON setups.id = setup_id WHERE sweep_id = ? ORDER BY cells.id`,
      sweepId,
    )
    .map((row) => ({ ...row, setup: JSON.parse(row.setup) as Setup, axes: JSON.parse(row.axes) as Values }))
}

export const setupId = (store: Store, key: string): number | undefined =>
  store.value('SELECT id FROM setups WHERE key = ?', key)

function saveSetup(store: Store, key: string, setup: Setup): number {
  const game = 'hash' in setup.game ? gameId(store, setup.game.hash) : null
  store.run(
    'INSERT OR IGNORE INTO setups (key, setup, game_id) VALUES (?, ?, ?)',
    key,
    JSON.stringify(setup),
    game,
  )
  return setupId(store, key)!
}

/** The ids of a sweep's cells of one setup, by their labels. */
export function cellsOfSetup(store: Store, sweepId: number, setup: number): Map<string, number> {
  const sql = 'SELECT id, axes FROM cells WHERE sweep_id = ? AND setup_id = ?'
  const cells = store.rows<{ id: number; axes: string }>(sql, sweepId, setup)
  return new Map(cells.map(({ id, axes }) => [labelsOf(JSON.parse(axes) as Values), id]))
}

export function saveCell(store: Store, sweepId: number, key: string, setup: Setup, axes: Values): CellKey {
  const setupId = saveSetup(store, key, setup)
  const sql = 'INSERT INTO cells (sweep_id, setup_id, axes) VALUES (?, ?, ?) RETURNING id'
  const id =
    cellsOfSetup(store, sweepId, setupId).get(labelsOf(axes)) ??
    store.value<number>(sql, sweepId, setupId, JSON.stringify(axes))!
  return { id, sweepId, setupId, key }
}

export function dropEmptyCells(store: Store, sweepId: number): void {
  const sql =
    'DELETE FROM cells WHERE sweep_id = ? AND NOT EXISTS (SELECT 1 FROM slots WHERE cell_id = cells.id)'
  store.run(sql, sweepId)
}

/** Returns how many rows this adds to the sweep. */
export function addCell(
  store: Store,
  sweepId: number,
  { key, setup, axes, seeds, repeats }: PlannedCell,
): number {
  const cell = saveCell(store, sweepId, key, setup, axes)
  const seedList = JSON.stringify([...eachSeed(seeds)])
  let added = 0
  for (let repeat = 0; repeat < repeats; repeat++) {
    const sql = 'INSERT OR IGNORE INTO slots (cell_id, seed, repeat) SELECT ?, value, ? FROM json_each(?)'
    added += store.run(sql, cell.id, repeat, seedList).changes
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

/** The seeds and repeats that a sweep lacks of one setup, under any label. A failed episode counts as unplayed. */
const SELECT_UNPLAYED = `
  SELECT DISTINCT seed, repeat FROM cells CROSS JOIN slots ON cell_id = cells.id
  WHERE sweep_id = ? AND setup_id = ? AND ${UNPLAYED}`

export const countUnplayed = (store: Store, { sweepId, setupId }: CellKey): number =>
  store.value(`SELECT count(*) FROM (${SELECT_UNPLAYED})`, sweepId, setupId)!

export const unplayedIn = (store: Store, { sweepId, setupId }: CellKey): { seed: number; repeat: number }[] =>
  store.rows(`${SELECT_UNPLAYED} ORDER BY seed, repeat`, sweepId, setupId)

/** The cells in which a sweep has this episode, under one label or another. */
export const cellsHolding = (
  store: Store,
  { sweepId, setupId }: CellKey,
  seed: number,
  repeat: number,
): number[] =>
  store.column(
    `SELECT id FROM cells CROSS JOIN slots ON cell_id = cells.id
     WHERE sweep_id = ? AND setup_id = ? AND seed = ? AND repeat = ?`,
    ...[sweepId, setupId, seed, repeat],
  )

/** False if the cell has it already. */
export const addSlot = (
  store: Store,
  cellId: number,
  seed: number,
  repeat: number,
  episodeId?: number,
): boolean =>
  store.run(
    'INSERT OR IGNORE INTO slots (cell_id, seed, repeat, episode_id) VALUES (?, ?, ?, ?)',
    cellId,
    seed,
    repeat,
    episodeId,
  ).changes > 0

export const countSlots = (store: Store, cellId: number): number =>
  store.value('SELECT count(*) FROM slots WHERE cell_id = ?', cellId)!

/** After rows have left a sweep's cells. */
export function recount(store: Store, sweepId: number): void {
  dropEmptyCells(store, sweepId)
  store.run(
    `UPDATE sweeps SET relabelled = relabelled + 1,
       planned = (SELECT count(*) FROM cells JOIN slots ON cell_id = cells.id WHERE sweep_id = sweeps.id)
     WHERE id = ?`,
    sweepId,
  )
}

/** Takes out of the plan what these cells have not played. */
export function dropUnplayed(store: Store, sweepId: number, cells: readonly CellKey[]): void {
  const sql = `DELETE FROM slots WHERE cell_id IN (SELECT value FROM json_each(?)) AND ${UNPLAYED}`
  if (store.run(sql, JSON.stringify(cells.map(({ id }) => id))).changes > 0) recount(store, sweepId)
}
