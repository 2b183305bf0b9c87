// Reads one cell's part of a column: from its kept copy where there is one, and otherwise from its rows.
import { bisectLeft } from 'd3-array'
import { once } from 'es-toolkit'
import type { Store } from './database'
import { DONE, FAILED, UNPLAYED, type Cell, type Dataset } from './dataset'
import { EPISODE, readKept, SEED, STATUS } from './kept-columns'
import { selectMetric } from './metric-columns'

export type PlacedCell = Cell & { id: number }

function readRows(store: Store, select: string, { id, start }: PlacedCell, column: Float64Array): void {
  const values = store.column<number | null>(`${select} WHERE cell_id = ? ORDER BY seed, repeat`, id)
  for (let i = 0; i < values.length; i++) column[start + i] = values[i] ?? NaN
}

/** A cell's seeds or episodes. One text crosses from SQLite faster than a row for each. */
const listInCell = <Item>(store: Store, column: 'seed' | 'episode_id', cellId: number): Item[] =>
  JSON.parse(
    store.value<string>(
      `SELECT json_group_array(${column})
       FROM (SELECT ${column} FROM slots WHERE cell_id = ? ORDER BY seed, repeat)`,
      cellId,
    )!,
  ) as Item[]

const bytesOf = (numbers: Uint32Array | Uint8Array): Buffer =>
  Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength)

/** Every seed of these lists, ascending. Most are the same as the one before. */
function seedsAmong(lists: readonly Uint32Array[]): Uint32Array {
  const unlike = lists.filter((list, at) => at === 0 || !bytesOf(list).equals(bytesOf(lists[at - 1])))
  const all = new Uint32Array(unlike.reduce((count, { length }) => count + length, 0))
  unlike.reduce((at, list) => (all.set(list, at), at + list.length), 0)
  all.sort()
  let distinct = 0
  for (let at = 0; at < all.length; at++)
    if (at === 0 || all[at] !== all[distinct - 1]) all[distinct++] = all[at]
  return all.slice(0, distinct)
}

export function readSeeds(
  store: Store,
  cells: readonly PlacedCell[],
  rows: number,
): Pick<Dataset, 'seeds' | 'seedIndex'> {
  // It holds the seeds themselves until they are all known.
  const seedIndex = new Uint32Array(rows)
  const lists = cells.map(({ id, start, end }) => {
    const list = seedIndex.subarray(start, end)
    if (!readKept(store, id, SEED, list)) list.set(listInCell<number>(store, 'seed', id))
    return list
  })
  const seeds = seedsAmong(lists)
  for (let row = 0, place = 0; row < rows; row++) {
    const seed = seedIndex[row]
    if (seeds[place] !== seed) place = seeds[place + 1] === seed ? place + 1 : bisectLeft(seeds, seed)
    seedIndex[row] = place
  }
  return { seeds, seedIndex }
}

/** Brings the episodes and their states up to date, and gives the cells in which a state has changed. */
export function readStates(
  store: Store,
  cells: readonly PlacedCell[],
  columns: { episodeIds: Float64Array; status: Uint8Array },
): PlacedCell[] {
  const failed = once(() => new Set(store.column<number>('SELECT id FROM episodes WHERE error IS NOT NULL')))
  return cells.filter(({ id: cell, start, end }) => {
    const [ids, status] = [columns.episodeIds.subarray(start, end), columns.status.subarray(start, end)]
    if (!status.includes(UNPLAYED) && !status.includes(FAILED)) return false
    const before = status.slice()
    if (!readKept(store, cell, EPISODE, ids) || !readKept(store, cell, STATUS, status)) {
      const failures = failed()
      listInCell<number | null>(store, 'episode_id', cell).forEach((id, row) => {
        ids[row] = id ?? NaN
        status[row] = id === null ? UNPLAYED : failures.has(id) ? FAILED : DONE
      })
    }
    return !bytesOf(before).equals(status)
  })
}

export function readMetric(
  store: Store,
  metric: string,
  cells: readonly PlacedCell[],
  column: Float64Array,
): Float64Array {
  const select = `SELECT ${selectMetric(store, metric)} FROM slots LEFT JOIN metrics USING (episode_id)`
  for (const cell of cells)
    if (!readKept(store, cell.id, metric, column.subarray(cell.start, cell.end)))
      readRows(store, select, cell, column)
  return column
}

export function readPayoffs(
  store: Store,
  seat: number,
  cells: readonly PlacedCell[],
  column: Float64Array,
): Float64Array {
  const select = `SELECT (SELECT payoffs ->> ${Math.trunc(seat)} FROM episodes WHERE id = episode_id) FROM slots`
  for (const cell of cells) readRows(store, select, cell, column)
  return column
}
