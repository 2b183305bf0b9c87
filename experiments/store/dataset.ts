// Loads sweeps as typed columns, and keeps them until their results change.
import { group } from 'd3-array'
import { InputError } from '../../engine/errors'
import { familyNamed } from '../../engine/families'
import type { Family } from '../../engine/family'
import type { Values } from '../../engine/parameter'
import { quote } from '../../engine/words'
import { axesOf } from '../analysis/axes'
import { DONE, FAILED, UNPLAYED, type Cell, type Dataset } from '../analysis/dataset'
import type { Store } from './database'
import { selectMetric } from './metric-columns'

export interface StoredDataset extends Dataset {
  /** Each row's episode, or 0 while it is unplayed. */
  episodeIds: Float64Array
}

export interface LabelledCell {
  id: number
  axes: Values
  gameHash: string | null
  size: number
}

interface SweepHead {
  id: number
  name: string
  family: string
  revision: number
}

const DATASETS_KEPT = 3
const HASH_SHOWN = 7

const OF_THE_SWEEP =
  'WHERE cell_id IN (SELECT id FROM cells WHERE sweep_id = ?) ORDER BY cell_id, seed, repeat'

function cellsIn(store: Store, sweepId: number): LabelledCell[] {
  return store
    .rows<Omit<LabelledCell, 'axes'> & { axes: string }>(
      `SELECT cells.id, axes, setup ->> '$.game.hash' AS gameHash,
         (SELECT count(*) FROM slots WHERE cell_id = cells.id) AS size
       FROM cells JOIN setups ON setups.id = setup_id WHERE sweep_id = ? ORDER BY cells.id`,
      sweepId,
    )
    .map((row) => ({ ...row, axes: JSON.parse(row.axes) as Values }))
}

/**
 * Different games can share a label, as when one was edited between runs. Unless their parameters tell them
 * apart, each gets the start of its hash.
 */
function tellGamesApart(family: Family, cells: LabelledCell[]): LabelledCell[] {
  const axes = family.params
    ? axesOf(
        family,
        cells.map((cell) => cell.axes),
      )
    : []
  const naming = [
    'game',
    ...axes.flatMap(({ name, role }) => (role === 'name' ? name : [])),
  ]
  for (const alike of group(cells, ({ axes }) => JSON.stringify(naming.map((name) => axes[name]))).values()) {
    if (new Set(alike.map((cell) => cell.gameHash)).size === 1) continue
    for (const { axes, gameHash } of alike)
      if (gameHash) axes.game = `${axes.game} (${gameHash.slice(0, HASH_SHOWN)})`
  }
  return cells
}

export const labelledCells = (store: Store, sweepId: number): LabelledCell[] =>
  tellGamesApart(familyNamed(headsOf(store, [sweepId])[0].family), cellsIn(store, sweepId))

function load(store: Store, sweeps: readonly SweepHead[]): StoredDataset {
  const family = familyNamed(sweeps[0].family)
  const stored = tellGamesApart(
    family,
    sweeps.flatMap(({ id, name }) =>
      cellsIn(store, id).map((cell) =>
        sweeps.length > 1 ? { ...cell, axes: { ...cell.axes, sweep: name } } : cell,
      ),
    ),
  )
  let rows = 0
  const cells = stored.map(({ axes, gameHash, size }): Cell => ({
    axes,
    gameHash,
    start: rows,
    end: (rows += size),
  }))

  const read = (select: string, absent: number): Float64Array => {
    const column = new Float64Array(rows)
    let row = 0
    for (const { id } of sweeps) {
      for (const value of store.column<number | null>(`${select} ${OF_THE_SWEEP}`, id))
        column[row++] = value ?? absent
    }
    return column
  }
  const seedOfRow = read('SELECT seed FROM slots', 0)
  const episodeIds = read('SELECT episode_id FROM slots', 0)
  const failed = new Set(store.column<number>('SELECT id FROM episodes WHERE error IS NOT NULL'))
  const seeds = Uint32Array.from(new Set(seedOfRow)).sort()
  const places = new Map(Array.from(seeds, (seed, place) => [seed, place]))
  const seedIndex = new Uint32Array(rows)
  const status = new Uint8Array(rows)
  for (let row = 0; row < rows; row++) {
    seedIndex[row] = places.get(seedOfRow[row])!
    status[row] = episodeIds[row] === 0 ? UNPLAYED : failed.has(episodeIds[row]) ? FAILED : DONE
  }

  const columns = new Map<string, Float64Array>()
  return {
    ...{ family, cells, seeds, seedIndex, status, episodeIds },
    axes: axesOf(
      family,
      cells.map((cell) => cell.axes),
    ),
    column(metric) {
      if (!columns.has(metric)) {
        const select = `SELECT ${selectMetric(store, metric)} FROM slots LEFT JOIN metrics USING (episode_id)`
        columns.set(metric, read(select, NaN))
      }
      return columns.get(metric)!
    },
    episodeKey: (row) => store.value<string>('SELECT key FROM episodes WHERE id = ?', episodeIds[row])!,
  }
}

function headsOf(store: Store, sweepIds: readonly number[]): SweepHead[] {
  const sweeps = [...new Set(sweepIds)].map((id) => {
    const sweep = store.row<SweepHead>('SELECT id, name, family, revision FROM sweeps WHERE id = ?', id)
    if (!sweep) throw new InputError('There is no such sweep. It may have been deleted.')
    return sweep
  })
  const stranger = sweeps.find(({ family }) => family !== sweeps[0].family)
  if (stranger) {
    throw new InputError(
      `${quote(sweeps[0].name)} and ${quote(stranger.name)} hold different kinds of game. Choose two of one kind.`,
    )
  }
  return sweeps
}

const kept = new WeakMap<Store, Map<string, { state: string; data: StoredDataset }>>()

/** Metrics load on first use, so the dataset is good only within `look`, which sees one state of the store. */
export function withDataset<Found>(
  store: Store,
  sweepIds: readonly number[],
  look: (data: StoredDataset) => Found,
): Found {
  return store.read(() => {
    const sweeps = headsOf(store, sweepIds)
    if (!kept.has(store)) kept.set(store, new Map())
    const recent = kept.get(store)!
    const [key, state] = [sweepIds.join(), JSON.stringify(sweeps)]
    const known = recent.get(key)
    recent.delete(key)
    const data = known?.state === state ? known.data : load(store, sweeps)
    recent.set(key, { state, data })
    if (recent.size > DATASETS_KEPT) recent.delete(recent.keys().next().value!)
    return look(data)
  })
}
