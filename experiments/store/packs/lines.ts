// One sweep as the lines of a pack: all that it points at, and nothing else in the store.
import type { Handover } from '../../../engine/core/episode'
import { familyNamed } from '../../../engine/games'
import { version } from '../../../package.json'
import { unpackGame } from '../../formats/keys'
import { PACK_FORMAT } from '../../formats/pack'
import { callsAt, episodePlace } from '../calls'
import { cellsOf } from '../cells'
import type { Store } from '../database'
import { gameByHash } from '../games'
import { measuresOf } from '../measures'
import { metricColumn, storedMetrics } from '../metric-columns'
import { getSweep, specsOf, type Sweep } from '../sweeps'
import { measuredLines } from './measures'
import { metricsOfPacks } from './reader'
import type { PackHeader, PackLine } from './schema'

interface SlotRow {
  cellId: number
  seed: number
  repeat: number
  gameId: number | null
  episodeId: number | null
}

type ResultRow = Record<'moves' | 'payoffs' | 'origin' | 'fileName' | 'handovers', string> &
  Record<'error' | 'fingerprint' | 'messages', string | null> &
  Record<`m${number}`, number | null>

/** By game, so that each is written once. */
const SELECT_SLOTS = `
  SELECT cell_id AS cellId, seed, repeat, game_id AS gameId, slots.episode_id AS episodeId
  FROM cells CROSS JOIN slots ON cell_id = cells.id LEFT JOIN records ON records.episode_id = slots.episode_id
  WHERE sweep_id = ? ORDER BY game_id, cell_id, seed, repeat`

const selectResult = (metrics: readonly string[]): string => `
  SELECT ${metrics.map((name, i) => `metrics.${metricColumn(name)} AS m${i}, `).join('')}
    error, moves, messages, payoffs, fingerprint, origin, file_name AS fileName, handovers
  FROM episodes LEFT JOIN metrics ON metrics.episode_id = id LEFT JOIN records ON records.episode_id = id
  LEFT JOIN imports ON imports.episode_id = id WHERE id = ?`

function outcomeOf(row: ResultRow, metrics: readonly string[]): object {
  const { error, fingerprint, origin, fileName } = row
  if (error !== null) return { error }
  return {
    result: {
      moves: JSON.parse(row.moves) as unknown[],
      ...(row.messages && { messages: JSON.parse(row.messages) as unknown[] }),
      payoffs: JSON.parse(row.payoffs) as number[],
      metrics: metrics.map((_, i) => row[`m${i}`]),
      ...(fingerprint && {
        source: { fingerprint, origin, fileName, handovers: JSON.parse(row.handovers) as Handover[] },
      }),
    },
  }
}

function* contentOf(store: Store, sweep: Sweep, metrics: readonly string[]): Generator<PackLine> {
  for (const spec of specsOf(store, sweep)) yield { spec }
  const measures = measuresOf(store, sweep.id)
  for (const { name, definition } of measures) yield { measure: { name, definition } }
  const cells = cellsOf(store, sweep.id)
  let lastGame: string | number | undefined
  for (const { setup, axes } of cells) {
    if ('hash' in setup.game && setup.game.hash !== lastGame)
      yield { game: gameByHash(store, (lastGame = setup.game.hash))! }
    yield { cell: { setup, axes } }
  }
  const places = new Map(cells.map(({ id }, place) => [id, place]))
  const sql = selectResult(metrics)
  for (const { cellId, seed, repeat, gameId, episodeId } of store.each<SlotRow>(SELECT_SLOTS, sweep.id)) {
    if (gameId !== null && gameId !== lastGame)
      yield { game: unpackGame(store.value('SELECT content FROM games WHERE id = ?', (lastGame = gameId))!) }
    const cell = places.get(cellId)!
    const row = store.row<ResultRow>(sql, episodeId)
    yield { episode: { cell, seed, repeat, ...(row && outcomeOf(row, metrics)) } }
    for (const call of callsAt(store, episodePlace(cells[cell].setupId, seed, repeat))) yield { call }
    if (episodeId !== null) yield* measuredLines(store, measures, episodeId)
  }
}

function* linesOf(store: Store, sweepId: number): Generator<PackHeader | PackLine> {
  const sweep = getSweep(store, sweepId)
  const { name, family, notes, createdAt } = sweep
  const known = metricsOfPacks(familyNamed(family))
  const metrics = storedMetrics(store).filter((metric) => known.includes(metric))
  yield { format: PACK_FORMAT, version: 1, productVersion: version, name, family, notes, createdAt, metrics }
  let end = 1
  for (const line of contentOf(store, sweep, metrics)) {
    yield line
    end++
  }
  yield { end }
}

/** The sweep as it stood at one moment, even if it is running. */
export const packLines = (store: Store, sweepId: number): Iterable<PackHeader | PackLine> =>
  store.stream(linesOf(store, sweepId))
