// One sweep as the lines of a pack: all that it points at, and nothing else in the store. Games, moves and payoffs
// are stored as JSON, and go into the lines as they are.
import { familyNamed } from '../../../engine/games'
import { version } from '../../../package.json'
import { gameText } from '../../formats/keys'
import { PACK_FORMAT } from '../../formats/pack'
import { callsAt, episodePlace, setupHasCalls } from '../calls'
import { cellsOf } from '../cells'
import type { Store } from '../database'
import { gameId as idOfGame } from '../games'
import { measuresOf } from '../measures'
import { metricColumn, storedMetrics } from '../metric-columns'
import { getSweep, specsOf, type Sweep } from '../sweeps'
import { measuredLines } from './measures'
import { metricsOfPacks } from './checker'
import type { PackHeader, PackLine } from './schema'

/** All from `episodeId` on is null while it is unplayed. */
type Row = [
  cellId: number,
  seed: number,
  repeat: number,
  gameId: number | null,
  episodeId: number | null,
  error: string | null,
  moves: string,
  messages: string | null,
  payoffs: string,
  source: string | null,
  ...metrics: (number | null)[],
]

const FIRST_METRIC = 10

/** By game, so that each is written once. The inner query keeps the records out of the sorting. */
const selectEpisodes = (metrics: readonly string[]): string => `
  SELECT cell_id, slot.seed, slot.repeat, slot.game_id, slot.episode_id, error, moves, messages, payoffs,
    (SELECT json_object('fingerprint', fingerprint, 'origin', origin, 'fileName', file_name, 'handovers', json(handovers))
     FROM imports WHERE imports.episode_id = slot.episode_id)
    ${metrics.map((name) => `, metrics.${metricColumn(name)}`).join('')}
  FROM (SELECT game_id, cell_id, seed, repeat, slots.episode_id
        FROM cells CROSS JOIN slots ON cell_id = cells.id LEFT JOIN records ON records.episode_id = slots.episode_id
        WHERE sweep_id = ? ORDER BY game_id, cell_id, seed, repeat LIMIT -1) AS slot
  LEFT JOIN episodes ON episodes.id = slot.episode_id LEFT JOIN metrics ON metrics.episode_id = slot.episode_id
  LEFT JOIN records ON records.episode_id = slot.episode_id
  ORDER BY slot.game_id, cell_id, slot.seed, slot.repeat`

const lineOf = (line: PackHeader | PackLine): string => JSON.stringify(line)

const gameLine = (store: Store, id: number): string =>
  `{"game":${gameText(store.value('SELECT content FROM games WHERE id = ?', id)!)}}`

/** The JSON of a `PackedEpisode`. */
function episodeLine(cell: number, row: Row): string {
  const [, seed, repeat, , episodeId, error, moves, messages, payoffs, source] = row
  if (episodeId === null) return lineOf({ episode: { cell, seed, repeat } })
  if (error !== null) return lineOf({ episode: { cell, seed, repeat, error } })
  // Moves are stored as a cluster's worker wrote them, and JSON may have line breaks between its values.
  const result =
    `"moves":${moves.replaceAll('\n', '')}${messages ? `,"messages":${messages}` : ''},"payoffs":${payoffs},` +
    `"metrics":${JSON.stringify(row.slice(FIRST_METRIC))}${source ? `,"source":${source}` : ''}`
  return `{"episode":{"cell":${cell},"seed":${seed},"repeat":${repeat},"result":{${result}}}}`
}

function* contentOf(store: Store, sweep: Sweep, metrics: readonly string[]): Generator<string> {
  for (const spec of specsOf(store, sweep)) yield lineOf({ spec })
  const measures = measuresOf(store, sweep.id)
  for (const { name, definition } of measures) yield lineOf({ measure: { name, definition } })
  const cells = cellsOf(store, sweep.id)
  let lastGame: string | number | undefined
  for (const { setup, axes } of cells) {
    if ('hash' in setup.game && setup.game.hash !== lastGame)
      yield gameLine(store, idOfGame(store, (lastGame = setup.game.hash))!)
    yield lineOf({ cell: { setup, axes } })
  }
  const places = new Map(cells.map(({ id }, place) => [id, place]))
  const called = cells.map(({ setupId }) => setupHasCalls(store, setupId))
  for (const row of store.each<Row>(selectEpisodes(metrics), sweep.id)) {
    const [cellId, seed, repeat, gameId, episodeId] = row
    if (gameId !== null && gameId !== lastGame) yield gameLine(store, (lastGame = gameId))
    const cell = places.get(cellId)!
    yield episodeLine(cell, row)
    if (called[cell])
      for (const call of callsAt(store, episodePlace(cells[cell].setupId, seed, repeat)))
        yield lineOf({ call })
    if (episodeId !== null && measures.length > 0)
      for (const line of measuredLines(store, measures, episodeId)) yield lineOf(line)
  }
}

function* linesOf(store: Store, sweepId: number): Generator<string> {
  const sweep = getSweep(store, sweepId)
  const { name, family, notes, createdAt } = sweep
  const known = metricsOfPacks(familyNamed(family))
  const metrics = storedMetrics(store).filter((metric) => known.includes(metric))
  yield lineOf({
    format: PACK_FORMAT,
    version: 1,
    productVersion: version,
    name,
    family,
    notes,
    createdAt,
    metrics,
  })
  let end = 1
  for (const line of contentOf(store, sweep, metrics)) {
    yield line
    end++
  }
  yield lineOf({ end })
}

/** The sweep as it stood at one moment, even if it is running. */
export const packLines = (store: Store, sweepId: number): Iterable<string> =>
  store.stream(linesOf(store, sweepId))
