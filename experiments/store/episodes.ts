import type { Episode, Handover, Setup, NamedEpisode } from '../../engine/core/episode'
import type { Score } from '../../engine/core/metrics'
import type { Message } from '../../engine/core/talk'
import { InputError } from '../../engine/input/errors'
import { quote } from '../../engine/input/words'
import { episodeKey, unpackGame } from '../formats/keys'
import type { CellKey } from './cells'
import type { Store } from './database'
import { addMetricColumns, metricColumn } from './metric-columns'
import { metricSetOf } from './metric-sets'

const SHORTEST_PREFIX = 4
const SIBLINGS_LISTED = 500

/** A finished episode in the form that the store writes: JSON, and the values of its metrics. */
export type PlayedRow = Omit<Played, keyof Score> & { payoffs: string; values: (number | null)[] }

/** `names` are those of the values. */
export type ResultRow = (PlayedRow & { names: string[] }) | { error: string }

const resultRow = (result: EpisodeResult): ResultRow =>
  'error' in result
    ? result
    : {
        moves: result.moves,
        messages: result.messages,
        payoffs: JSON.stringify(result.payoffs),
        names: Object.keys(result.metrics),
        values: Object.values(result.metrics),
      }

/** An episode of some setup. */
export interface EpisodePlace {
  key: string
  seed: number
  repeat: number
}

/** Writes episodes within one transaction. Storing one twice changes nothing, unless the first had failed. */
export class EpisodeWriter {
  /** For each list of metrics, since episodes with a model have more than the rest. */
  private readonly shapes: { names: string[]; insert: string; set: number }[] = []
  /** By cell, those of its sweep that have its setup. */
  private readonly twins = new Map<number, number[]>()
  /** True once a failed episode has been replaced. Other sweeps may share it. */
  replacedFailure = false

  constructor(
    private readonly store: Store,
    private readonly family: string,
  ) {}

  save(cell: CellKey, seed: number, repeat: number, game: number | undefined, result: EpisodeResult): void {
    this.saveRow(cell, { key: episodeKey(cell.key, seed, repeat), seed, repeat }, game, resultRow(result))
  }

  saveRow(cell: CellKey, place: EpisodePlace, game: number | undefined, result: ResultRow): void {
    this.link(cell, place, this.insert(cell, place, game, result) ?? this.mend(place, game, result))
  }

  /** The new episode's id, or undefined if the store has it already. No slot points at it yet. */
  insert(
    cell: CellKey,
    { key, seed, repeat }: EpisodePlace,
    game: number | undefined,
    result: ResultRow,
  ): number | undefined {
    const failed = 'error' in result
    const { changes, lastInsertRowid } = this.store.run(
      'INSERT OR IGNORE INTO episodes (key, setup_id, seed, repeat, payoffs, error) VALUES (?, ?, ?, ?, ?, ?)',
      ...[key, cell.setupId, seed, repeat, failed ? null : result.payoffs, failed ? result.error : null],
    )
    if (changes === 0) return undefined
    this.record(Number(lastInsertRowid), game, result)
    return Number(lastInsertRowid)
  }

  /** Points the sweep's slots at the episode. One statement for several cells would take six times as long. */
  link({ id: cell, sweepId, setupId }: CellKey, { seed, repeat }: EpisodePlace, id: number): void {
    const { store, twins } = this
    if (!twins.has(cell))
      twins.set(
        cell,
        store.column('SELECT id FROM cells WHERE sweep_id = ? AND setup_id = ?', sweepId, setupId),
      )
    for (const twin of twins.get(cell)!)
      store.run(
        'UPDATE slots SET episode_id = ? WHERE cell_id = ? AND seed = ? AND repeat = ?',
        id,
        twin,
        seed,
        repeat,
      )
  }

  /** Replaces the stored episode if that failed, and gives its id either way. */
  private mend({ key }: EpisodePlace, game: number | undefined, result: ResultRow): number {
    const { store } = this
    const id = store.value<number>('SELECT id FROM episodes WHERE key = ?', key)!
    const [payoffs, error] = 'error' in result ? [null, result.error] : [result.payoffs, null]
    const sql = 'UPDATE episodes SET payoffs = ?, error = ? WHERE id = ? AND error IS NOT NULL'
    if (store.run(sql, payoffs, error, id).changes > 0) {
      this.replacedFailure = true
      this.record(id, game, result)
    }
    return id
  }

  private record(id: number, game: number | undefined, result: ResultRow): void {
    if ('error' in result) return
    const { insert, set } = this.shapeOf(result.names)
    // Values in a list take longer to bind than arguments do.
    this.store.run(insert, id, ...result.values)
    this.store.run(
      'INSERT INTO records (episode_id, game_id, moves, messages, metric_set) VALUES (?, ?, ?, ?, ?)',
      ...[id, game, result.moves, result.messages ?? null, set],
    )
  }

  private shapeOf(names: string[]): { insert: string; set: number } {
    const known = this.shapes.find(
      (shape) => shape.names.length === names.length && shape.names.every((name, at) => name === names[at]),
    )
    if (known) return known
    addMetricColumns(this.store, names)
    const insert = `INSERT INTO metrics (episode_id, ${names.map(metricColumn).join()}) VALUES (?${', ?'.repeat(names.length)})`
    this.shapes.push({ names, insert, set: metricSetOf(this.store, this.family, names) })
    return this.shapes.at(-1)!
  }
}

export interface StoredEpisode extends NamedEpisode {
  id: number
  key: string
  setupId: number
  gameHash: string
  /** The file that it was imported from, if it was. */
  fileName: string | null
  metrics: Record<string, number | null>
}

/** The row of a table that has this key, or the only one whose key begins so. */
export function findByKey(
  store: Store,
  table: 'episodes' | 'saved_games',
  given: string,
): number | undefined {
  const prefix = given.trim().toLowerCase()
  if (prefix.length < SHORTEST_PREFIX) return undefined
  const sql = `SELECT id FROM ${table} WHERE key >= ? AND key < ? LIMIT 2`
  const found = store.column<number>(sql, prefix, `${prefix}~`)
  if (found.length > 1)
    throw new InputError(`More than one episode begins with ${quote(given)}. Give more of its key.`)
  return found[0]
}

type EpisodeRow = Omit<StoredEpisode, 'setup' | 'game' | 'moves' | 'messages' | 'handovers' | 'metrics'> &
  Record<'setup' | 'moves' | 'handovers', string> & {
    error: string | null
    messages: string | null
    content: Uint8Array
  }

const SELECT_EPISODE = `
  SELECT episodes.id, episodes.key, setup_id AS setupId, seed, repeat, error, setup, moves, messages, content, hash AS gameHash,
    file_name AS fileName, coalesce(origin, episodes.key) AS origin, coalesce(handovers, '[]') AS handovers,
    (SELECT axes ->> 'game' FROM slots JOIN cells ON cells.id = cell_id
     WHERE slots.episode_id = episodes.id ORDER BY cell_id) AS label
  FROM episodes JOIN setups ON setups.id = setup_id
  LEFT JOIN records ON records.episode_id = episodes.id LEFT JOIN games ON games.id = records.game_id
  LEFT JOIN imports ON imports.episode_id = episodes.id
  WHERE episodes.id = ?`

export function loadEpisode(store: Store, keyOrPrefix: string): StoredEpisode {
  return store.read(() => {
    const id = findByKey(store, 'episodes', keyOrPrefix)
    if (id === undefined) {
      throw new InputError(
        `There is no episode ${quote(keyOrPrefix)}. The keys are in the first column of "parley export".`,
        store.path,
      )
    }
    const { error, setup, moves, messages, handovers, content, ...row } = store.row<EpisodeRow>(
      SELECT_EPISODE,
      id,
    )!
    if (error !== null)
      throw new InputError(`Episode ${row.key} failed, so there is nothing to replay. ${error}`)
    const metrics = store.row<StoredEpisode['metrics']>('SELECT * FROM metrics WHERE episode_id = ?', id)!
    delete metrics.episode_id
    return {
      ...row,
      setup: JSON.parse(setup) as Setup,
      game: unpackGame(content),
      moves: JSON.parse(moves) as unknown[],
      ...(messages && { messages: JSON.parse(messages) as Message[] }),
      handovers: JSON.parse(handovers) as Handover[],
      metrics,
    }
  })
}

/** Gives each episode the same `game` object as the one before, where it can, so that they share one exact solve. */
export function episodeLoader(store: Store): (key: string) => StoredEpisode {
  let last: StoredEpisode | undefined
  return (key) => {
    const episode = loadEpisode(store, key)
    return (last = episode.gameHash === last?.gameHash ? { ...episode, game: last.game } : episode)
  }
}

export interface Sibling {
  key: string
  setup: Setup
  repeat: number
  fileName: string | null
}

/** The episodes that were played on this game with this seed. */
export const episodesOfGame = (store: Store, gameHash: string, seed: number): Sibling[] =>
  store
    .rows<Omit<Sibling, 'setup'> & { setup: string }>(
      `SELECT episodes.key, setup, repeat, file_name AS fileName
       FROM games JOIN records ON records.game_id = games.id JOIN episodes ON episodes.id = records.episode_id
       JOIN setups ON setups.id = setup_id LEFT JOIN imports ON imports.episode_id = episodes.id
       WHERE hash = ? AND seed = ? ORDER BY setups.id, repeat LIMIT ?`,
      ...[gameHash, seed, SIBLINGS_LISTED],
    )
    .map((row) => ({ ...row, setup: JSON.parse(row.setup) as Setup }))

/** The record, as JSON. */
export type Played = { moves: string; messages?: string } & Score

export const packRecord = ({
  moves,
  messages,
}: Pick<Episode, 'moves' | 'messages'>): Omit<Played, keyof Score> => ({
  moves: JSON.stringify(moves),
  ...(messages?.length && { messages: JSON.stringify(messages) }),
})

export type EpisodeResult = Played | { error: string }
