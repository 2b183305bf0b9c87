// Keeps the cells of a large sweep as columns of numbers too, since a chart would take seconds to read their rows.
// A part is made from the rows in the transaction that stores it, and triggers drop the whole copy when they change. So
// a copy that is there is right, whatever any process has done, and where there is none the rows are read.
import { setImmediate } from 'node:timers/promises'
import type { Store } from './database'
import { DONE, FAILED, UNPLAYED } from './dataset'
import { isHeld, leaseOn } from './lease'
import { metricColumn, storedMetrics } from './metric-columns'

export const KEEPING = {
  /** The rows of a smaller sweep are read soon enough, and those of smaller cells as soon as their columns. */
  fewestEpisodes: 200_000,
  fewestPerCell: 50,
  /** The slots of one part, which holds up the thread for a twentieth of a second. */
  part: 8192,
}

/** The columns beside the metrics, under names that no metric can have. */
export const [SEED, EPISODE, STATUS] = ['#seed', '#episode', '#status']

/** Another process's commit undoes an attempt. */
const ATTEMPTS = 3

type Slot = [repeat: number, metricSet: number | null, seed: number, ...(number | null)[]]
const FIRST_KEPT = 2

const selectPart = (metrics: readonly string[]): string => `
  SELECT slots.repeat, metric_set, slots.seed, slots.episode_id,
    CASE WHEN slots.episode_id IS NULL THEN ${UNPLAYED}
         WHEN EXISTS (SELECT 1 FROM episodes INDEXED BY failed_episodes WHERE id = slots.episode_id AND error IS NOT NULL)
         THEN ${FAILED} ELSE ${DONE} END
    ${metrics.map((name) => `, metrics.${metricColumn(name)}`).join('')}
  FROM slots LEFT JOIN metrics USING (episode_id) LEFT JOIN records USING (episode_id)
  WHERE cell_id = ? AND (slots.seed, slots.repeat) > (?, ?) ORDER BY slots.seed, slots.repeat LIMIT ${KEEPING.part}`

function numbersAt(slots: readonly Slot[], place: number): Uint8Array {
  const numbers = new Float64Array(slots.length)
  let varies = false
  for (let row = 0; row < slots.length; row++) {
    numbers[row] = slots[row][place] ?? NaN
    varies ||= !Object.is(numbers[row], numbers[0])
  }
  return new Uint8Array((varies ? numbers : numbers.slice(0, 1)).buffer)
}

/** Adds a part to a cell's copy, and says whether more are due. It writes only once it has read, to lock the store briefly. */
function keepPart(store: Store, sweepId: number, cell: number): boolean {
  // Since the cell was listed, another process may have kept it, or deleted it and given its number to another.
  const soFar = store.row<{ size: number; seed: number; repeat: number; sets: string }>(
    `SELECT coalesce(size, 0) AS size, coalesce(seed, -1) AS seed, coalesce(repeat, 0) AS repeat,
       coalesce(metric_sets, '[]') AS sets
     FROM cells LEFT JOIN kept_cells ON cell_id = id WHERE id = ? AND sweep_id = ? AND whole IS NOT 1`,
    ...[cell, sweepId],
  )
  if (!soFar) return false
  const ofFamily = store.column<string>(
    'SELECT DISTINCT value FROM sweeps JOIN metric_sets USING (family), json_each(names) WHERE sweeps.id = ?',
    sweepId,
  )
  const metrics = storedMetrics(store).filter((name) => ofFamily.includes(name))
  const slots = store.lists<Slot>(selectPart(metrics), cell, soFar.seed, soFar.repeat)
  const columns = [SEED, EPISODE, STATUS, ...metrics].map((name, at) => [
    name,
    numbersAt(slots, FIRST_KEPT + at),
  ])
  const sets = new Set(JSON.parse(soFar.sets) as number[])
  for (const [, set] of slots) if (set !== null) sets.add(set)
  const [repeat, , seed] = slots.at(-1) ?? [soFar.repeat, null, soFar.seed]
  const isWhole = slots.length < KEEPING.part
  store.run(
    `INSERT INTO kept_cells VALUES (@cell, @size, @seed, @repeat, @whole, @sets)
     ON CONFLICT DO UPDATE SET size = @size, seed = @seed, repeat = @repeat, whole = @whole, metric_sets = @sets`,
    { cell, size: soFar.size + slots.length, seed, repeat, whole: +isWhole, sets: JSON.stringify([...sets]) },
  )
  for (const [name, numbers] of slots.length > 0 ? columns : [])
    store.run(
      'INSERT INTO kept_columns VALUES (?, ?, ?, ?, ?)',
      cell,
      name,
      soFar.size,
      slots.length,
      numbers,
    )
  return !isWhole
}

/** Copies the cells that have no copy. It gives up, without a word, on a store that is locked, full or read-only. */
export async function keepColumns(store: Store, sweepId: number, signal?: AbortSignal): Promise<void> {
  const due = store.column<number>(
    `SELECT id FROM cells WHERE sweep_id = @sweepId AND id NOT IN (SELECT cell_id FROM kept_cells WHERE whole)
     AND (SELECT planned FROM sweeps WHERE id = @sweepId)
       >= max(@fewestEpisodes, @fewestPerCell * (SELECT count(*) FROM cells WHERE sweep_id = @sweepId))`,
    { sweepId, ...KEEPING },
  )
  for (const cell of due) {
    for (let isDue = true, failures = 0; isDue;) {
      await setImmediate()
      if (signal?.aborted || failures === ATTEMPTS) return
      const more = store.writeIfAble(() => keepPart(store, sweepId, cell))
      failures = more === undefined ? failures + 1 : 0
      isDue = more ?? true
    }
  }
}

const underWay = new WeakMap<Store, Set<number>>()

/** For a sweep that no run has left its copies: one that was imported, paused or upgraded. It works between other calls. */
export async function keepColumnsAtRest(store: Store, sweepId: number): Promise<void> {
  if (!underWay.has(store)) underWay.set(store, new Set())
  const [sweeps, lease] = [underWay.get(store)!, leaseOn(store, sweepId)]
  // A run would soon outdate them.
  if (sweeps.has(sweepId) || (lease && isHeld(lease))) return
  sweeps.add(sweepId)
  await keepColumns(store, sweepId).finally(() => sweeps.delete(sweepId))
}

/** Fills a cell's part of a column from its copy. False if there is none, or not all of one. */
export function readKept(
  store: Store,
  cell: number,
  name: string,
  into: Float64Array | Uint32Array | Uint8Array,
): boolean {
  const parts = store.lists<[start: number, size: number, numbers: Uint8Array]>(
    'SELECT start, size, numbers FROM kept_columns WHERE cell_id = ? AND name = ?',
    ...[cell, name],
  )
  if (parts.reduce((kept, [, size]) => kept + size, 0) !== into.length) return false
  for (const [start, size, bytes] of parts) {
    const numbers = new Float64Array(
      bytes.buffer,
      bytes.byteOffset,
      bytes.length / Float64Array.BYTES_PER_ELEMENT,
    )
    if (numbers.length === size) into.set(numbers, start)
    else into.fill(numbers[0], start, start + size)
  }
  return true
}
