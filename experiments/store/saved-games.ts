// Games that people started here, and episode files that they opened.
import { randomUUID } from 'node:crypto'
import type { Handover, Setup, NamedEpisode } from '../../engine/core/episode'
import type { Message } from '../../engine/core/talk'
import { episodeKey, packGame, setupKey, unpackGame } from '../formats/keys'
import type { Store } from './database'
import { findByKey } from './episodes'

/** One way through a game, as far as it has gone. */
export interface Line {
  moves: unknown[]
  handovers: Handover[]
  /** A move that awaits a person's answer. */
  pending: unknown
  messages?: Message[]
}

export interface SavedGame extends Omit<NamedEpisode, keyof Line>, Line {
  id: number
  key: string
  gameHash: string
  over: boolean
}

export interface SavedGameSummary {
  key: string
  label: string
  setup: Setup
  seed: number
  gameHash: string
  turns: number
  over: boolean
  branches: number
  updatedAt: string
}

/** Equal for two copies of an episode, and different for two games that happen to have gone alike. */
export const fingerprintOf = ({ origin, setup, seed, moves }: NamedEpisode): string =>
  episodeKey(JSON.stringify([origin, setupKey(setup), moves]), seed, 0).slice(1)

export const newOrigin = (): string => `s${randomUUID().replaceAll('-', '').slice(0, 19)}`

export const packLine = ({ moves, handovers = [], pending = null, messages }: Partial<Line>): string =>
  JSON.stringify({ moves, handovers, pending, ...(messages?.length && { messages }) })

/** Saving a copy of a game that is already here changes nothing. */
export function saveNewGame(store: Store, key: string, episode: NamedEpisode, over: boolean): void {
  const { label, origin, setup, seed, repeat } = episode
  const { hash, content } = packGame(episode.game)
  store.run(
    `INSERT OR IGNORE INTO saved_games (key, label, origin, setup, seed, repeat, game_hash, game, line, over, updated_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[key, label, origin, JSON.stringify(setup), seed, repeat, hash, content],
    ...[packLine(episode), +over, new Date().toISOString()],
  )
}

export function findSavedGame(store: Store, keyOrPrefix: string): SavedGame | undefined {
  const row = store.row<
    Omit<SavedGame, 'setup' | 'game' | 'over'> & {
      over: number
      setup: string
      game: Uint8Array
      line: string
    }
  >(
    'SELECT id, key, label, origin, setup, seed, repeat, game_hash AS gameHash, game, line, over FROM saved_games WHERE id = ?',
    findByKey(store, 'saved_games', keyOrPrefix) ?? null,
  )
  if (!row) return undefined
  const { setup, game, line, over, ...rest } = row
  return {
    ...rest,
    over: over === 1,
    setup: JSON.parse(setup) as Setup,
    game: unpackGame(game),
    ...(JSON.parse(line) as Line),
  }
}

/** Gives the key of a saved game that stands where the file does. A copy that was played on is left as it is. */
export function saveOpenedFile(store: Store, episode: NamedEpisode, over: boolean): string {
  for (let copy = 0; ; copy++) {
    const key = `s${fingerprintOf(copy === 0 ? episode : { ...episode, origin: `${episode.origin}/${copy}` })}`
    // Each copy of an unfinished game goes its own way, and must not pass for the others in a set.
    saveNewGame(store, key, over ? episode : { ...episode, origin: newOrigin() }, over)
    const { moves, pending } = findSavedGame(store, key)!
    if (moves.length === episode.moves.length && pending === null) return key
  }
}

export function updateSavedGame(store: Store, id: number, line: Line, over: boolean): void {
  const sql = 'UPDATE saved_games SET line = ?, over = ?, updated_at = ? WHERE id = ?'
  store.run(sql, packLine(line), +over, new Date().toISOString(), id)
}

/** The latest first. */
export const listSavedGames = (store: Store): SavedGameSummary[] =>
  store
    .rows<Omit<SavedGameSummary, 'setup' | 'over'> & { setup: string; over: number }>(
      `SELECT key, label, setup, seed, game_hash AS gameHash, json_array_length(line, '$.moves') AS turns, over,
         updated_at AS updatedAt, (SELECT count(*) FROM branches WHERE saved_game_id = saved_games.id) AS branches
       FROM saved_games ORDER BY updated_at DESC`,
    )
    .map((row) => ({ ...row, setup: JSON.parse(row.setup) as Setup, over: row.over === 1 }))

export function deleteSavedGame(store: Store, key: string): void {
  store.run('DELETE FROM saved_games WHERE key = ?', key)
}
