// A record and the lines that branch from it. Branches have no slot in any sweep, so no statistic sees them.
import { isEqual } from 'es-toolkit'
import type { NamedEpisode, Setup } from '../../engine/core/episode'
import { movers, replayChecked } from '../../engine/core/play'
import { familyOf } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { episodePlace, type CallPlace } from './calls'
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
    .map(({ line, ...row }) => ({ ...row, messages: [], ...(JSON.parse(line) as Line) }))

const onTrunk = (
  trunk: Trunk,
  { moves, handovers, pending, messages = [] }: Line,
): NamedEpisode & Required<Line> => ({ ...trunk, moves, handovers, pending, messages })

/** A branch, or with a null `branch` the trunk itself, as an episode. */
export function lineOf(store: Store, trunk: Trunk, branch: number | null): NamedEpisode & Required<Line> {
  const line =
    branch === null
      ? trunk.saved && findSavedGame(store, trunk.key)
      : branchesOf(store, trunk).find(({ id }) => id === branch)
  if (!line) throw new InputError('This line has been deleted, or is a record that cannot change.')
  return onTrunk(trunk, line)
}

/** Where the model calls of a line are kept. A branch has only those that were made after it began. */
export function callPlaceOf(trunk: Trunk, branch: number | null): CallPlace {
  if (branch === null && !trunk.saved) return episodePlace(trunk.setupId, trunk.seed, trunk.repeat)
  return { table: 'line_calls', key: { branch_id: branch, saved_game_id: branch === null ? trunk.id : null } }
}

export function addBranch(store: Store, trunk: Trunk, branch: Omit<Branch, 'id'>): number {
  replayChecked(familyOf(trunk), onTrunk(trunk, branch))
  const sql = `INSERT INTO branches (${parentColumn(trunk)}, name, fork, line) VALUES (?, ?, ?, ?)`
  return Number(store.run(sql, trunk.id, branch.name, branch.fork, packLine(branch)).lastInsertRowid)
}

const startsWith = (list: unknown[], start: unknown[]): boolean => isEqual(list.slice(0, start.length), start)

/** Adds turns to a branch, or with a null `branch` to a saved game. What is played or said never changes. */
export function extendLine(store: Store, trunk: Trunk, branch: number | null, line: Line): void {
  const over = replayChecked(familyOf(trunk), onTrunk(trunk, line)).awaits === null
  store.write(() => {
    const [before, after] = [lineOf(store, trunk, branch), onTrunk(trunk, line)]
    const [made, kept] = [before, after].map((episode) => movers(familyOf(trunk), episode))
    if (!startsWith(kept, made) || !startsWith(after.messages, before.messages))
      throw new InputError('This game has moved on in another window. Open it again.')
    if (branch === null) updateSavedGame(store, trunk.id, line, over)
    else store.run('UPDATE branches SET line = ? WHERE id = ?', packLine(line), branch)
  })
}

export interface ListedBranch extends Omit<Branch, keyof Line> {
  /** These three are its trunk's. */
  key: string
  label: string
  setup: Setup
}

/** The latest first. */
export const listBranches = (store: Store): ListedBranch[] =>
  store
    .rows<Omit<ListedBranch, 'setup'> & { setup: string }>(
      `SELECT branches.id, name, fork, coalesce(saved.key, episodes.key) AS key, coalesce(saved.setup, setups.setup) AS setup,
         coalesce(label, (SELECT axes ->> 'game' FROM cells WHERE cells.setup_id = setups.id ORDER BY cells.id)) AS label
       FROM branches LEFT JOIN saved_games AS saved ON saved.id = saved_game_id
       LEFT JOIN episodes ON episodes.id = episode_id LEFT JOIN setups ON setups.id = setup_id ORDER BY branches.id DESC`,
    )
    .map((row) => ({ ...row, setup: JSON.parse(row.setup) as Setup }))

export function renameBranch(store: Store, id: number, name: string): void {
  store.run('UPDATE branches SET name = ? WHERE id = ?', name, id)
}

export function deleteBranch(store: Store, id: number): void {
  store.run('DELETE FROM branches WHERE id = ?', id)
}
