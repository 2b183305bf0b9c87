// Labels and groups are no part of an episode's key. An episode has those that the latest plan to list it gave it.
import { group, rollup } from 'd3-array'
import { labelsOf } from '../spec/cell-axes'
import type { PlannedCell } from '../spec/plan'
import { eachSeed } from '../spec/spec'
import { cellsOfSetup, recount, setupId } from './cells'
import type { Store } from './database'

const AMONG = 'seed IN (SELECT value FROM json_each(?))'

/** `planned` share one setup, and have been added to the sweep. Returns how many rows left another label. */
function relabelSetup(store: Store, sweepId: number, planned: readonly PlannedCell[]): number {
  const stored = cellsOfSetup(store, sweepId, setupId(store, planned[0].key)!)
  if (stored.size === 1) return 0
  const wanted = rollup(
    planned,
    (parts) => new Set(parts.flatMap(({ seeds }) => [...eachSeed(seeds)])),
    ({ axes }) => stored.get(labelsOf(axes))!,
  )
  let moved = 0
  for (const from of stored.values()) {
    const leaving = [...wanted].map(([to, seeds]) => ({
      to,
      seeds: JSON.stringify([...seeds].filter((seed) => !wanted.get(from)?.has(seed))),
    }))
    // An earlier plan may have had more repeats, which go along with their seed.
    const copy = `INSERT OR IGNORE INTO slots SELECT ?, seed, repeat, episode_id FROM slots WHERE cell_id = ? AND ${AMONG}`
    for (const { to, seeds } of leaving) store.run(copy, to, from, seeds)
    for (const { seeds } of leaving)
      moved += store.run(`DELETE FROM slots WHERE cell_id = ? AND ${AMONG}`, from, seeds).changes
  }
  return moved
}

/** Takes the episodes of these cells out of any label or group that an earlier plan gave them and this one does not. */
export function relabel(store: Store, sweepId: number, cells: readonly PlannedCell[]): void {
  const moved = [...group(cells, ({ key }) => key).values()].map((twins) =>
    relabelSetup(store, sweepId, twins),
  )
  if (moved.some(Boolean)) recount(store, sweepId)
}

export const wasRelabelled = (store: Store, sweepId: number): boolean =>
  store.value<number>('SELECT relabelled FROM sweeps WHERE id = ?', sweepId)! > 0

/** The seeds of an earlier plan's cells that are still under the label and group that it gave them. */
export function seedsStillLabelled(store: Store, sweepId: number, cells: readonly PlannedCell[]): number[] {
  const kept = cells.flatMap(({ key, axes, seeds }) => {
    const cell = cellsOfSetup(store, sweepId, setupId(store, key) ?? -1).get(labelsOf(axes))
    const sql = `SELECT DISTINCT seed FROM slots WHERE cell_id = ? AND ${AMONG}`
    return cell === undefined ? [] : store.column<number>(sql, cell, JSON.stringify([...eachSeed(seeds)]))
  })
  return [...new Set(kept)]
}
