// Checks a pack as untrusted input. Keys and hashes are worked out again, and every record is played through.
import type { Setup } from '../../../engine/core/episode'
import { settle, type Family } from '../../../engine/core/family'
import { metricsOf, MODEL_METRICS } from '../../../engine/core/metrics'
import { replayChecked } from '../../../engine/core/play'
import { familyNamed } from '../../../engine/games'
import { atField, InputError } from '../../../engine/input/errors'
import * as schema from '../../../engine/input/schema'
import { formatCount, quote, suggest } from '../../../engine/input/words'
import { parseJson } from '../../formats/document'
import { checkPlayable } from '../../formats/episode'
import { packGame, type PackedGame } from '../../formats/keys'
import { damaged, readPackLines } from '../../formats/pack'
import { cellAxes } from '../../spec/cell-axes'
import { SWEEP_LIMITS } from '../../spec/spec'
import { checkMeasured } from './measures'
import {
  lineSchemas,
  parseHeader,
  type PackedEpisode,
  type PackHeader,
  type PackLine,
  type PackLines,
} from './schema'

export type PackEntry = Exclude<PackLine, { game: object } | { end: number }> | { game: PackedGame }

/** The metrics that a pack of this family may hold. Each becomes a column of the store. */
export const metricsOfPacks = (family: Family): string[] => [
  ...new Set([...metricsOf(family.spec), ...MODEL_METRICS].map(({ name }) => name)),
]

class PackChecker {
  ended = false
  private readonly family: Family
  private readonly schemas: ReturnType<typeof lineSchemas>
  private readonly setups: Setup[] = []
  private game: { file: object; hash: string } | undefined
  private episodes = 0
  private readonly measures: PackLines['measure'][] = []
  /** Of the last episode, if it is finished. */
  private players: number | undefined

  constructor(readonly header: PackHeader) {
    this.family = familyNamed(header.family)
    this.schemas = lineSchemas(this.family, header)
    const known = metricsOfPacks(this.family)
    const stranger = header.metrics.find((name) => !known.includes(name))
    if (stranger !== undefined)
      throw new InputError(`This Parley has no metric ${quote(stranger)}. Update Parley.`)
  }

  /** `before` counts the lines before it. */
  check(line: unknown, before: number): PackEntry | undefined {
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
        if (this.episodes === 0) throw damaged()
        return { call: read(kind) }
      case 'measure':
        this.measures.push(read(kind))
        return { measure: this.measures.at(-1)! }
      case 'measured': {
        const measured = read(kind)
        checkMeasured(this.measures.at(measured.measure)?.definition, this.players, measured)
        return { measured }
      }
      case 'end':
        this.ended = read(kind) === before && this.episodes > 0
        if (!this.ended) throw damaged()
        return undefined
      default:
        throw new InputError(`Unknown key ${quote(kind)}. ${suggest(kind, Object.keys(this.schemas))}`)
    }
  }

  private checkGame(data: object): PackedGame {
    const file = atField(['game'], () => this.family.games.check(data))
    const packed = packGame(file)
    this.game = { file, hash: packed.hash }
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
    if (this.setups.push(setup) > SWEEP_LIMITS.cells)
      throw new InputError(`A sweep has at most ${formatCount(SWEEP_LIMITS.cells)} combinations of settings.`)
    return { setup, axes: { ...cellAxes(this.family, setup, source, 'unnamed game'), ...axes } }
  }

  private checkEpisode(episode: PackedEpisode): PackedEpisode {
    const { cell, seed, repeat, result, error } = episode
    const setup = this.setups.at(cell)
    if (!setup || (result && error !== undefined) || !setup.imported !== !result?.source) throw damaged()
    if (++this.episodes > SWEEP_LIMITS.episodes)
      throw new InputError(`A sweep has at most ${formatCount(SWEEP_LIMITS.episodes)} episodes.`)
    this.players = undefined
    if (!result) return episode
    const game = this.gameOf(setup)
    const { moves, messages, payoffs, source } = result
    this.players = this.family.games.seats({ file: game }).length
    if (payoffs.length > this.players) throw new InputError('The episode has more payoffs than players.')
    if (
      replayChecked(this.family, { setup, seed, repeat, game, moves, messages, handovers: source?.handovers })
        .awaits
    )
      throw new InputError('The moves do not finish the game.')
    return episode
  }
}

function parseLine(text: string): unknown {
  try {
    return parseJson(text)
  } catch (error) {
    if (error instanceof InputError) throw error
    return undefined
  }
}

/** Hands over each entry as it is checked, with its rough size. None may be used until the header is returned. */
export async function readPack(
  path: string,
  take: (entry: PackEntry, bytes: number) => void,
): Promise<PackHeader> {
  let checker: PackChecker | undefined
  let before = 0
  for await (const text of readPackLines(path)) {
    try {
      const entry = checker?.check(parseLine(text), before)
      if (entry) take(entry, text.length)
      checker ??= new PackChecker(parseHeader(parseLine(text)))
    } catch (error) {
      if (!(error instanceof InputError) || before === 0) throw error
      return atField([`line ${before + 1}`], () => {
        throw error
      })
    }
    before++
  }
  if (!checker?.ended) throw damaged()
  return checker.header
}
