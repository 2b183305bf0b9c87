// Checks the lines of a pack as untrusted input. Keys and hashes are worked out again, and every record is played through.
import type { Setup } from '../../../engine/core/episode'
import { settle, type Family } from '../../../engine/core/family'
import { metricsOf, MODEL_METRICS } from '../../../engine/core/metrics'
import { replayChecked } from '../../../engine/core/play'
import { familyNamed } from '../../../engine/games'
import { atField, InputError } from '../../../engine/input/errors'
import * as schema from '../../../engine/input/schema'
import { formatCount, quote, suggest } from '../../../engine/input/words'
import { decodeText, parseJson } from '../../formats/document'
import { checkPlayable } from '../../formats/episode'
import { episodeKey, packGame, setupKey, type PackedGame } from '../../formats/keys'
import { damaged } from '../../formats/pack'
import { cellAxes } from '../../spec/cell-axes'
import { SWEEP_LIMITS } from '../../spec/spec'
import { packRecord, type EpisodePlace, type PlayedRow } from '../episodes'
import { checkMeasured } from './measures'
import {
  lineSchemas,
  parseHeader,
  type PackedEpisode,
  type PackedResult,
  type PackHeader,
  type PackLine,
  type PackLines,
} from './schema'

/** As near as can be to what the store writes, which leaves the least to do while it is locked. */
export interface CheckedEpisode extends EpisodePlace, Pick<PackedResult, 'source'> {
  /** The place of its cell among the pack's. */
  cell: number
  /** Absent while it is unplayed. */
  outcome?: PlayedRow | { error: string }
}

export type PackEntry =
  | Exclude<PackLine, Record<'game', object> | Record<'episode', object> | { end: number }>
  | { game: PackedGame }
  | { episode: CheckedEpisode }

/** What a pack declares for its episodes to refer to. */
export interface Declarations {
  header: PackHeader
  cells: { setup: Setup; key: string }[]
  measures: PackLines['measure'][]
}

/** With the declarations, all that the checking of an episode's line needs to know of the lines before it. */
export interface Bookmark {
  lines: number
  episodes: number
  /** The latest line that holds a game. */
  gameLine?: Uint8Array
}

/** The metrics that a pack of this family may hold. Each becomes a column of the store. */
export const metricsOfPacks = (family: Family): string[] => [
  ...new Set([...metricsOf(family.spec), ...MODEL_METRICS].map(({ name }) => name)),
]

function parseLine(line: Uint8Array): unknown {
  const text = decodeText(line.subarray(0, -1))
  try {
    return parseJson(text)
  } catch (error) {
    if (error instanceof InputError) throw error
    return undefined
  }
}

export class PackChecker {
  ended = false
  private readonly family: Family
  private readonly schemas: ReturnType<typeof lineSchemas>
  private at: Bookmark = { lines: 1, episodes: 0 }
  private game: { file: object; hash: string; players: number } | undefined
  /** Of the last episode, if it is finished. */
  private players: number | undefined

  constructor(readonly declared: Declarations) {
    const { header } = declared
    this.family = familyNamed(header.family)
    this.schemas = lineSchemas(this.family, header)
    const known = metricsOfPacks(this.family)
    const stranger = header.metrics.find((name) => !known.includes(name))
    if (stranger !== undefined)
      throw new InputError(`This Parley has no metric ${quote(stranger)}. Update Parley.`)
  }

  static forHeader(line: Uint8Array): PackChecker {
    return new PackChecker({ header: parseHeader(parseLine(line)), cells: [], measures: [] })
  }

  get bookmark(): Bookmark {
    return { ...this.at }
  }

  /** Goes on from an episode's line, where other checkers have had the lines before it. */
  skipTo(bookmark: Bookmark): void {
    this.game = undefined
    if (bookmark.gameLine) this.check(bookmark.gameLine)
    this.at = { ...bookmark }
  }

  /** The line comes with its line break. */
  check(line: Uint8Array): PackEntry | undefined {
    const before = this.at.lines++
    try {
      const entry = this.checkData(parseLine(line), before)
      if (entry && 'game' in entry) this.at.gameLine = line
      return entry
    } catch (error) {
      return atField([`line ${before + 1}`], () => {
        throw error
      })
    }
  }

  /** `before` counts the lines before it. */
  private checkData(line: unknown, before: number): PackEntry | undefined {
    const [kind, another] = schema.isMapping(line) ? Object.keys(line) : []
    const read = <Kind extends keyof PackLines>(known: Kind): PackLines[Kind] =>
      atField([known], () => schema.parse(this.schemas[known], (line as PackLines)[known]))
    if (this.ended || kind === undefined || another !== undefined) throw damaged()
    switch (kind) {
      case 'spec':
        return { spec: read(kind) }
      case 'game':
        return { game: this.checkGame(read(kind)) }
      case 'cell':
        return { cell: this.checkCell(read(kind)) }
      case 'episode':
        return { episode: this.checkEpisode(read(kind)) }
      case 'call':
        if (this.at.episodes === 0) throw damaged()
        return { call: read(kind) }
      case 'measure':
        this.declared.measures.push(read(kind))
        return { measure: this.declared.measures.at(-1)! }
      case 'measured': {
        const measured = read(kind)
        checkMeasured(this.declared.measures.at(measured.measure)?.definition, this.players, measured)
        return { measured }
      }
      case 'end':
        this.ended = read(kind) === before && this.at.episodes > 0
        if (!this.ended) throw damaged()
        return undefined
      default:
        throw new InputError(`Unknown key ${quote(kind)}. ${suggest(kind, Object.keys(this.schemas))}`)
    }
  }

  private checkGame(data: object): PackedGame {
    const file = atField(['game'], () => this.family.games.check(data))
    const packed = packGame(file)
    this.game = { file, hash: packed.hash, players: this.family.games.seats({ file }).length }
    return packed
  }

  private gameOf({ game }: Setup): object {
    if (this.game && ('generate' in game || game.hash === this.game.hash)) return this.game.file
    throw new InputError('The game before it is not its own.')
  }

  private checkCell({ setup: given, axes }: PackLines['cell']): PackLines['cell'] {
    const source = 'generate' in given.game ? given.game : { file: this.gameOf(given) }
    const setup = { ...given, settings: settle(this.family, given.settings, source) }
    checkPlayable(this.family, setup, source)
    if (this.declared.cells.push({ setup, key: setupKey(setup) }) > SWEEP_LIMITS.cells)
      throw new InputError(`A sweep has at most ${formatCount(SWEEP_LIMITS.cells)} combinations of settings.`)
    return { setup, axes: { ...cellAxes(this.family, setup, source, 'unnamed game'), ...axes } }
  }

  private checkEpisode({ cell, seed, repeat, result, error }: PackedEpisode): CheckedEpisode {
    const { setup, key: keyOfSetup } = this.declared.cells.at(cell) ?? {}
    if (!setup || (result && error !== undefined) || !setup.imported !== !result?.source) throw damaged()
    if (++this.at.episodes > SWEEP_LIMITS.episodes)
      throw new InputError(`A sweep has at most ${formatCount(SWEEP_LIMITS.episodes)} episodes.`)
    this.players = undefined
    const key = episodeKey(keyOfSetup!, seed, repeat)
    if (!result) return { cell, seed, repeat, key, outcome: error === undefined ? undefined : { error } }
    const game = this.gameOf(setup)
    const { moves, messages, payoffs, source } = result
    this.players = this.game!.players
    if (payoffs.length > this.players) throw new InputError('The episode has more payoffs than players.')
    if (
      replayChecked(this.family, { setup, seed, repeat, game, moves, messages, handovers: source?.handovers })
        .awaits
    )
      throw new InputError('The moves do not finish the game.')
    const outcome = Object.assign(packRecord(result), {
      payoffs: JSON.stringify(payoffs),
      values: result.metrics,
    })
    return source ? { cell, seed, repeat, key, outcome, source } : { cell, seed, repeat, key, outcome }
  }
}
