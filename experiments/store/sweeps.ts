import type { Wait } from '../../engine/core/models'
import { checkUnchanged, InputError } from '../../engine/input/errors'
import { formatCount, nameFinder, quote, suggest } from '../../engine/input/words'
import { version } from '../../package.json'
import type { Plan } from '../spec/plan'
import { SWEEP_LIMITS } from '../spec/spec'
import { addCell, linkStoredEpisodes } from './cells'
import type { Store } from './database'
import { saveGame } from './games'
import { relabel } from './labels'
import { isHeld, leaseOn, unsavedReason } from './lease'
import { retireSuperseded } from './superseded'

export type SweepState = 'queued' | 'running' | 'paused' | 'interrupted' | 'complete'

export interface Sweep {
  id: number
  name: string
  family: string
  notes: string
  createdAt: string
  revision: number
  state: SweepState
  planned: number
  done: number
  failed: number
  secondsLeft: number | null
  /** Present while a server has the run waiting. */
  wait?: Wait
  /** Why it was interrupted, where that is known. */
  error: string | null
  /** False for a set of imported episodes, which cannot be run or extended. */
  hasSpec: boolean
}

export interface RecordedSpec {
  spec: object
  productVersion: string
  addedAt: string
}

type SweepRow = Omit<Sweep, 'state' | 'done' | 'secondsLeft' | 'hasSpec'> & { pending: number }

const SELECT_SWEEPS = `
  SELECT id, name, family, notes, created_at AS createdAt, revision, planned, error,
    (SELECT count(*) FROM cells CROSS JOIN slots INDEXED BY slots_by_episode
     WHERE sweep_id = sweeps.id AND cell_id = cells.id AND episode_id IS NULL) AS pending,
    (SELECT count(*) FROM episodes INDEXED BY failed_episodes CROSS JOIN slots CROSS JOIN cells
     WHERE episodes.error IS NOT NULL AND episode_id = episodes.id AND cells.id = cell_id AND sweep_id = sweeps.id) AS failed
  FROM sweeps`

function withState(store: Store, { pending, ...row }: SweepRow): Sweep {
  const lease = leaseOn(store, row.id)
  const held = lease && isHeld(lease)
  const wait = held && lease.wait ? (JSON.parse(lease.wait) as Wait) : null
  const idle = pending === 0 ? 'complete' : lease || row.error ? 'interrupted' : 'paused'
  return {
    ...row,
    error: row.error ?? unsavedReason(lease),
    state: held ? lease.state : idle,
    hasSpec: store.value('SELECT 1 FROM specs WHERE sweep_id = ?', row.id) !== undefined,
    done: row.planned - pending - row.failed,
    secondsLeft: held ? lease.seconds_left : null,
    ...(wait && wait.until > Date.now() && { wait }),
  }
}

/** The newest first. */
export const listSweeps = (store: Store): Sweep[] =>
  store.read(() =>
    store.rows<SweepRow>(`${SELECT_SWEEPS} ORDER BY id DESC`).map((row) => withState(store, row)),
  )

export function getSweep(store: Store, id: number): Sweep {
  return store.read(() => {
    const row = store.row<SweepRow>(`${SELECT_SWEEPS} WHERE id = ?`, id)
    if (!row) throw new InputError('There is no such sweep. It may have been deleted.')
    return withState(store, row)
  })
}

export function familyNameOf(store: Store, id: number): string {
  const family = store.value<string>('SELECT family FROM sweeps WHERE id = ?', id)
  return family ?? getSweep(store, id).family
}

export const sweepIdNamed = (store: Store, name: string): number | undefined =>
  store.value('SELECT id FROM sweeps WHERE name = ?', name)

export function sweepNamed(store: Store, name: string): Sweep {
  const sweeps = listSweeps(store)
  const names = sweeps.map((sweep) => sweep.name)
  const index = nameFinder(names)(name)
  if (index >= 0) return sweeps[index]
  const cure = names.length > 0 ? suggest(name, names) : 'The store is empty: try "parley run paper".'
  throw new InputError(`There is no sweep ${quote(name)}. ${cure}`, store.path)
}

export function createSweep(store: Store, name: string, family: string): number {
  const sql = 'INSERT INTO sweeps (name, family, created_at) VALUES (?, ?, ?)'
  return Number(store.run(sql, name, family, new Date().toISOString()).lastInsertRowid)
}

/** One that the sweep has already, under any of its names, is not kept twice. */
export function recordSpec(store: Store, id: number, { spec, productVersion, addedAt }: RecordedSpec): void {
  store.run(
    `INSERT INTO specs (sweep_id, spec, product_version, added_at) SELECT @id, @spec, @productVersion, @addedAt
     WHERE NOT EXISTS (SELECT 1 FROM specs WHERE sweep_id = @id AND product_version = @productVersion
                       AND json_remove(spec, '$.name') = json_remove(@spec, '$.name'))`,
    { id, spec: JSON.stringify(spec), productVersion, addedAt },
  )
}

/** The sweep that has the plan's name, if there is one. It must be of the plan's family. */
export function sweepExtendedBy(store: Store, { name, family }: Plan): number | undefined {
  const id = sweepIdNamed(store, name)
  const held = id === undefined ? family : familyNameOf(store, id)
  if (held !== family)
    throw new InputError(`The sweep ${quote(name)} holds ${held} games. Choose another name.`)
  return id
}

/** Creates the plan's sweep, or adds to the one of that name. */
export function savePlan(store: Store, plan: Plan): number {
  return store.write(() => {
    const id = sweepExtendedBy(store, plan) ?? createSweep(store, plan.name, plan.family)
    retireSuperseded(store, id, plan)
    for (const game of plan.games) saveGame(store, game)
    const added = plan.cells.reduce((total, cell) => total + addCell(store, id, cell), 0)
    store.run('UPDATE sweeps SET planned = planned + ?, revision = revision + 1 WHERE id = ?', added, id)
    relabel(store, id, plan.cells)
    if (store.value<number>('SELECT planned FROM sweeps WHERE id = ?', id)! > SWEEP_LIMITS.episodes) {
      const limit = formatCount(SWEEP_LIMITS.episodes)
      throw new InputError(`This would take ${quote(plan.name)} past ${limit} episodes. Choose another name.`)
    }
    recordSpec(store, id, { spec: plan.spec, productVersion: version, addedAt: new Date().toISOString() })
    linkStoredEpisodes(store, id)
    return id
  })
}

/** The oldest first. They bear the sweep's present name. */
export function specsOf(store: Store, { id, name }: Sweep): RecordedSpec[] {
  return store
    .rows<Omit<RecordedSpec, 'spec'> & { spec: string }>(
      'SELECT spec, product_version AS productVersion, added_at AS addedAt FROM specs WHERE sweep_id = ? ORDER BY id',
      id,
    )
    .map((row) => ({ ...row, spec: { ...(JSON.parse(row.spec) as object), name } }))
}

export function renameSweep(store: Store, id: number, name: string): void {
  store.write(() => {
    if ((sweepIdNamed(store, name) ?? id) !== id) {
      throw new InputError(`There is already a sweep ${quote(name)}. Choose another name.`)
    }
    store.run('UPDATE sweeps SET name = ?, revision = revision + 1 WHERE id = ?', name, id)
  })
}

export function setNotes(store: Store, id: number, notes: string, replaces?: string): void {
  store.write(() => {
    const [stored] = store.column<string>('SELECT notes FROM sweeps WHERE id = ?', id)
    if (stored !== notes) checkUnchanged('The notes', stored, replaces)
    store.run('UPDATE sweeps SET notes = ? WHERE id = ?', notes, id)
  })
}

/** Deletes the sweep with whatever nothing else uses, and returns how many episodes went. */
export function deleteSweep(store: Store, id: number): number {
  return store.write(() => {
    const { name, state } = getSweep(store, id)
    if (state === 'running' || state === 'queued')
      throw new InputError(`${quote(name)} is ${state}. Pause it first.`)
    store.run('DELETE FROM sweeps WHERE id = ?', id)
    const { changes } = store.run(
      'DELETE FROM episodes WHERE NOT EXISTS (SELECT 1 FROM slots WHERE episode_id = episodes.id)',
    )
    store.run(
      `DELETE FROM calls WHERE NOT EXISTS (SELECT 1 FROM cells JOIN slots ON cell_id = cells.id
       WHERE cells.setup_id = calls.setup_id AND slots.seed = calls.seed AND slots.repeat = calls.repeat)`,
    )
    store.run('DELETE FROM metric_sets WHERE family NOT IN (SELECT family FROM sweeps)')
    store.run('DELETE FROM setups WHERE NOT EXISTS (SELECT 1 FROM cells WHERE setup_id = setups.id)')
    // A draft that was made from the sweep names its games by their hashes.
    store.run(
      `DELETE FROM games WHERE NOT EXISTS (SELECT 1 FROM records WHERE game_id = games.id)
       AND NOT EXISTS (SELECT 1 FROM setups WHERE game_id = games.id)
       AND NOT EXISTS (SELECT 1 FROM drafts WHERE instr(text, games.hash))`,
    )
    return changes
  })
}

/** The commonest reasons for which a sweep's episodes failed. */
export const failuresOf = (store: Store, id: number): { reason: string; count: number }[] =>
  store.rows(
    `SELECT error AS reason, count(*) AS count
     FROM episodes INDEXED BY failed_episodes CROSS JOIN slots CROSS JOIN cells
     WHERE error IS NOT NULL AND episode_id = episodes.id AND cells.id = cell_id AND sweep_id = ?
     GROUP BY error ORDER BY count DESC LIMIT 5`,
    id,
  )
