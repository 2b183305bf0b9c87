// A record and the lines that branch from it. Branches have no slot in any sweep, so no statistic sees them.
import { isEqual } from 'es-toolkit'
import { familyNamed } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import type { Store } from './database'
import { loadEpisode, type StoredEpisode } from './episodes'
import { findSavedGame, packLine, updateSavedGame, type Line, type SavedGame } from './saved-games'

export interface Branch extends Line {
  id: number
  name: string
  /** How many turns had been played where it began. */
  fork: number
}

/** An episode of a sweep, or a saved game. */
export type Trunk = (StoredEpisode & { saved: false }) | (SavedGame & { saved: true })

export function loadTrunk(store: Store, keyOrPrefix: string): Trunk {
  const saved = findSavedGame(store, keyOrPrefix)
  return saved ? { ...saved, saved: true } : { ...loadEpisode(store, keyOrPrefix), saved: false }
}

const parentColumn = ({ saved }: Trunk): string => (saved ? 'saved_game_id' : 'episode_id')

export const branchesOf = (store: Store, trunk: Trunk): Branch[] =>
  store
    .rows<Omit<Branch, keyof Line> & { line: string }>(
      `SELECT id, name, fork, line FROM branches WHERE ${parentColumn(trunk)} = ? ORDER BY id`,
      trunk.id,
    )
    .map(({ line, ...row }) => ({ ...row, ...(JSON.parse(line) as Line) }))

const checkLine = (trunk: Trunk, line: Line): Promise<{ over: boolean }> =>
  familyNamed(trunk.setup.family).records.check({ ...trunk, ...line })

export async function addBranch(store: Store, trunk: Trunk, branch: Omit<Branch, 'id'>): Promise<number> {
  await checkLine(trunk, branch)
  const sql = `INSERT INTO branches (${parentColumn(trunk)}, name, fork, line) VALUES (?, ?, ?, ?)`
  return Number(store.run(sql, trunk.id, branch.name, branch.fork, packLine(branch)).lastInsertRowid)
}

/** Adds turns to a branch, or with a null `branch` to a saved game. Turns already played never change. */
export async function extendLine(
  store: Store,
  trunk: Trunk,
  branch: number | null,
  line: Line,
): Promise<void> {
  const { over } = await checkLine(trunk, line)
  store.write(() => {
    const current =
      branch === null
        ? findSavedGame(store, trunk.key)
        : branchesOf(store, trunk).find(({ id }) => id === branch)
    if (!current) throw new InputError('This line has been deleted, or is a record that cannot change.')
    if (!isEqual(current.moves, line.moves.slice(0, current.moves.length)))
      throw new InputError('This game has moved on in another window. Open it again.')
    if (branch === null) updateSavedGame(store, trunk.id, line, over)
    else store.run('UPDATE branches SET line = ? WHERE id = ?', packLine(line), branch)
  })
}

export function renameBranch(store: Store, id: number, name: string): void {
  store.run('UPDATE branches SET name = ? WHERE id = ?', name, id)
}

export function deleteBranch(store: Store, id: number): void {
  store.run('DELETE FROM branches WHERE id = ?', id)
}
