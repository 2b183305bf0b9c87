import { InputError } from '../../engine/errors'
import type { Episode, Setup } from '../../engine/family'
import { quote } from '../../engine/words'
import type { Batch, BatchResult, EpisodeResult } from '../sweeps/batch'
import { episodeKey, unpackGame } from '../sweeps/keys'
import type { StoredCell } from './cells'
import type { Store } from './database'
import { gameId, saveGame } from './games'
import { prepareMetrics } from './metric-columns'

const SHORTEST_PREFIX = 4

type Cell = Pick<StoredCell, 'id' | 'setupId' | 'key'>

/** Writes episodes within one transaction. Storing one twice changes nothing, unless the first had failed. */
export class EpisodeWriter {
  private insertMetrics: string | undefined
  /** True once a failed episode has been replaced. Other sweeps may share it. */
  replacedFailure = false

  constructor(private readonly store: Store) {}

  save(cell: Cell, seed: number, repeat: number, game: number | undefined, result: EpisodeResult): void {
    const { store } = this
    const [payoffs, error] = 'error' in result ? [null, result.error] : [JSON.stringify(result.payoffs), null]
    const key = episodeKey(cell.key, seed, repeat)
    const inserted = store.run(
      'INSERT OR IGNORE INTO episodes (key, setup_id, seed, repeat, payoffs, error) VALUES (?, ?, ?, ?, ?, ?)',
      ...[key, cell.setupId, seed, repeat, payoffs, error],
    )
    let fresh = inserted.changes > 0
    const id = fresh
      ? Number(inserted.lastInsertRowid)
      : store.value<number>('SELECT id FROM episodes WHERE key = ?', key)!
    if (!fresh) {
      const sql = 'UPDATE episodes SET payoffs = ?, error = ? WHERE id = ? AND error IS NOT NULL'
      fresh = store.run(sql, payoffs, error, id).changes > 0
      this.replacedFailure ||= fresh
    }
    if (fresh && !('error' in result)) {
      this.insertMetrics ??= prepareMetrics(store, Object.keys(result.metrics))
      store.run(this.insertMetrics, id, Object.values(result.metrics))
      store.run('INSERT INTO records (episode_id, game_id, moves) VALUES (?, ?, ?)', id, game, result.moves)
    }
    store.run(
      'UPDATE slots SET episode_id = ? WHERE cell_id = ? AND seed = ? AND repeat = ?',
      id,
      cell.id,
      seed,
      repeat,
    )
  }
}

export function saveResults(
  store: Store,
  sweepId: number,
  cells: readonly Cell[],
  batch: Batch,
  results: BatchResult,
): void {
  store.write(() => {
    const writer = new EpisodeWriter(store)
    const [{ game }] = batch.setups
    const fileGame = 'hash' in game ? gameId(store, game.hash) : undefined
    batch.games.forEach(({ seed, episodes }, g) => {
      const played = results[g]
      const id = played.game ? saveGame(store, played.game) : fileGame
      episodes.forEach(({ setup, repeat }, e) =>
        writer.save(cells[setup], seed, repeat, id, played.episodes[e]),
      )
    })
    store.run('UPDATE sweeps SET revision = revision + 1 WHERE id = ? OR ?', sweepId, +writer.replacedFailure)
  })
}

export interface StoredEpisode extends Episode {
  key: string
  metrics: Record<string, number | null>
}

/** Takes a whole key, or enough of its start to tell it from the others. */
function findEpisode(store: Store, given: string): number {
  const prefix = given.trim().toLowerCase()
  const found =
    prefix.length < SHORTEST_PREFIX
      ? []
      : store.column<number>(
          'SELECT id FROM episodes WHERE key >= ? AND key < ? LIMIT 2',
          prefix,
          `${prefix}~`,
        )
  if (found.length > 1)
    throw new InputError(`More than one episode begins with ${quote(given)}. Give more of its key.`)
  if (found.length === 0) {
    throw new InputError(
      `There is no episode ${quote(given)}. The keys are in the first column of "parley export".`,
      store.path,
    )
  }
  return found[0]
}

export function loadEpisode(store: Store, keyOrPrefix: string): StoredEpisode {
  return store.read(() => {
    const id = findEpisode(store, keyOrPrefix)
    const { key, seed, repeat, error, setup, moves, content } = store.row<
      Pick<StoredEpisode, 'key' | 'seed' | 'repeat'> & {
        error: string | null
        setup: string
        moves: string
        content: Uint8Array
      }
    >(
      `SELECT episodes.key, seed, repeat, error, setup, moves, content
       FROM episodes JOIN setups ON setups.id = setup_id
       LEFT JOIN records ON episode_id = episodes.id LEFT JOIN games ON games.id = records.game_id
       WHERE episodes.id = ?`,
      id,
    )!
    if (error !== null) throw new InputError(`Episode ${key} failed, so there is nothing to replay. ${error}`)
    const metrics = store.row<StoredEpisode['metrics']>('SELECT * FROM metrics WHERE episode_id = ?', id)!
    delete metrics.episode_id
    const record = {
      setup: JSON.parse(setup) as Setup,
      game: unpackGame(content),
      moves: JSON.parse(moves) as unknown[],
    }
    return { key, seed, repeat, ...record, metrics }
  })
}
