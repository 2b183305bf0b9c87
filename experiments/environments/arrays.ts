// The environment for reinforcement learning: many episodes, stepped together, as arrays.
import { isEqual } from 'es-toolkit'
import type { z } from 'zod'
import { ENCODING_VERSION, type Encoding, type Fields, type QuickEpisodes } from '../../engine/core/encoding'
import { trainingOf, type Match } from '../../engine/core/match'
import { atField, InputError } from '../../engine/input/errors'
import * as schema from '../../engine/input/schema'
import { formatCount, quote } from '../../engine/input/words'
import { programKind } from '../agents/roster'
import { memoryForPlay } from '../run/batch'
import type { PlannedCell } from '../spec/plan'
import type { GameShelf } from '../spec/shelf-games'
import { PlayedGame, quickEpisodesOf, QuickGame, type ArrayGame, type Moving } from './array-games'
import { Environment, episodeIsOver, MOST_SLOTS, type HostNews } from './environment'
import { LEARNER, planTable, TABLE_FIELDS, type TablePlan } from './plan'

/** In the observations of one call. */
const MOST_NUMBERS = 2 ** 26

export const ARRAY_FIELDS = {
  ...TABLE_FIELDS,
  count: schema.wholeNumber(1, MOST_SLOTS).default(1),
  reward: schema.choice(['payoff', 'regret']).default('payoff'),
  strict: schema.yesOrNo.default(false),
}
type ArrayRequest = z.output<z.ZodObject<typeof ARRAY_FIELDS>>

export interface Spaces {
  encoding: number
  fields: Fields
  size: number
  /** By learner: the name of each action. */
  actions: string[][]
}

/** One entry for each slot that was named. `bytes` holds their observations, and then their masks. */
export interface Rows {
  /** The learner to move, as a place in the list of learners. Null once the episode is over. */
  toMove: (number | null)[]
  /** These two go by learner. `payoffs` are null until the end. */
  rewards: number[][]
  payoffs: (number[] | null)[]
  /** Whether the action was not allowed, and a pass was played in its place. */
  masked: boolean[]
  bytes: Uint8Array
  /** Hands the bytes back for the next rows. New memory for each would cost a tenth of a step. */
  release: () => void
}

interface Waiting {
  row: number
  game: ArrayGame
  moving: Promise<void>
}

const encodingOf = (match: Match, seat: number): Encoding => trainingOf(match).encoding(seat)

export class ArrayEnvironment extends Environment<ArrayGame> {
  spaces!: Spaces
  /** By slot: its next game. */
  private readonly ready = new Map<number, { seed: number; game: ArrayGame }>()
  private spare: ArrayBufferLike | undefined
  private readonly quickEpisodes = new Map<PlannedCell, QuickEpisodes | undefined>()

  private constructor(
    private readonly request: ArrayRequest,
    plan: TablePlan,
    news: HostNews,
  ) {
    super(plan, news)
    if (request.reward === 'payoff')
      for (const cell of plan.cells) this.quickEpisodes.set(cell, quickEpisodesOf(plan, cell))
  }

  static async open(request: ArrayRequest, shelf: GameShelf, news: HostNews): Promise<ArrayEnvironment> {
    const plan = (settings: Record<string, unknown>): TablePlan =>
      planTable({ ...request, settings }, { kind: () => programKind(LEARNER) }, shelf)
    const environment = new ArrayEnvironment(request, plan(request.settings), news)
    environment.checkRoom(request.count)
    const matches = await environment.sampleMatches()
    environment.spaces = environment.spacesOf(matches)
    if (request.reward === 'regret')
      atField(['reward'], () =>
        checkRegret(matches, request.count, () => plan({ ...request.settings, exact: true })),
      )
    return environment
  }

  /** One for each variant. */
  private async sampleMatches(): Promise<Match[]> {
    const { family, cells } = this.plan
    const matches: Match[] = []
    for (const cell of cells)
      matches.push(family.open((await this.episodeOf(0, cell)).game, cell.setup.settings, 0))
    return matches
  }

  private spacesOf(matches: Match[]): Spaces {
    const { learners } = this.plan
    const [{ layout, actionCount }, ...others] = matches.map((match) => encodingOf(match, learners[0]))
    if (others.some((other) => !isEqual(other.layout, layout) || other.actionCount !== actionCount))
      throw new InputError('These games differ in size, so their arrays would too. Give games of one size.')
    if (layout.size * this.request.count > MOST_NUMBERS)
      throw new InputError(
        `An observation has ${formatCount(layout.size)} numbers, and a step can give ${formatCount(MOST_NUMBERS)}. Use fewer games at once.`,
      )
    const actions = learners.map((seat) => encodingOf(matches[0], seat).actionNames())
    return { encoding: ENCODING_VERSION, fields: layout.fields, size: layout.size, actions }
  }

  private checkSlots(slots: readonly number[], inputs: readonly number[]): void {
    if (slots.length !== inputs.length) throw new InputError('Give one value for each slot.')
    if (new Set(slots).size < slots.length || slots.some((slot) => slot >= this.request.count))
      throw new InputError(`Name each slot once, from 0 to ${this.request.count - 1}.`)
  }

  /** `next` says which seed each slot will have after this one. It changes no result. */
  async reset(slots: readonly number[], seeds: readonly number[], next?: readonly number[]): Promise<Rows> {
    this.checkSlots(slots, seeds)
    if (next) this.checkSlots(slots, next)
    const rows = this.blankRows(slots.length)
    const waiting: Waiting[] = []
    for (const [row, slot] of slots.entries()) {
      const ready = this.ready.get(slot)
      this.ready.delete(slot)
      const game = ready?.seed === seeds[row] ? ready.game : await this.gameOf(seeds[row])
      this.put(slot, game)
      this.fillOnceMoved(rows, row, game, game.begin(this.host), waiting)
    }
    // A fault in making one will be met again by its own reset.
    if (next) setImmediate(() => void this.makeReady(slots, next).catch(() => {}))
    return this.finish(rows, waiting)
  }

  /** Half the work on a quick game is in making it, which can be done while the client is busy. */
  private async makeReady(slots: readonly number[], seeds: readonly number[]): Promise<void> {
    for (const [row, seed] of seeds.entries())
      if (this.quickEpisodes.get(this.cellOf(seed)))
        this.ready.set(slots[row], { seed, game: await this.gameOf(seed) })
  }

  private async gameOf(seed: number): Promise<ArrayGame> {
    const played = async (): Promise<PlayedGame> =>
      new PlayedGame(this.plan, await this.episodeOf(seed), this.request.reward === 'regret')
    const quick = this.quickEpisodes.get(this.cellOf(seed))
    return quick ? new QuickGame(await quick(seed), played) : played()
  }

  /** A faulty action is refused before any is taken. */
  async step(slots: readonly number[], actions: readonly number[]): Promise<Rows> {
    this.checkSlots(slots, actions)
    const games = slots.map((slot) => this.at(slot))
    const masked = games.map((game, row) => this.isMasked(game, actions[row]))
    const rows = this.blankRows(slots.length, masked)
    const waiting: Waiting[] = []
    games.forEach((game, row) => this.fillOnceMoved(rows, row, game, game.take(actions[row]), waiting))
    return this.finish(rows, waiting)
  }

  private isMasked(game: ArrayGame, action: number): boolean {
    const { actions } = this.spaces
    if (game.hasEnded) throw episodeIsOver()
    if (action >= actions[0].length)
      throw new InputError(`There is no action ${action}. They go from 0 to ${actions[0].length - 1}.`)
    if (game.allows(action)) return false
    if (!this.request.strict) return true
    const name = actions[game.learner][action]
    throw new InputError(`Action ${action}, ${quote(name)}, is masked. Choose one that the mask allows.`)
  }

  /** What a learner sees now, whether or not it is to move. */
  observe(slot: number, learner: number): Pick<Rows, 'bytes' | 'release'> {
    if (learner >= this.plan.learners.length) throw new InputError(`There is no learner ${learner}.`)
    const game = this.at(slot)
    const rows = this.blankRows(1)
    this.write(rows, 0, game, learner)
    return { bytes: rows.bytes, release: rows.release }
  }

  private blankRows(count: number, masked = new Array<boolean>(count).fill(false)): Rows {
    const length = count * (4 * this.spaces.size + this.spaces.actions[0].length)
    const buffer = this.spare && this.spare.byteLength >= length ? this.spare : new ArrayBuffer(length)
    this.spare = undefined
    return {
      toMove: new Array<null>(count).fill(null),
      rewards: new Array<number[]>(count).fill([]),
      payoffs: new Array<null>(count).fill(null),
      masked,
      bytes: new Uint8Array(buffer, 0, length),
      release: () => (this.spare = buffer),
    }
  }

  private write({ bytes, masked }: Rows, row: number, game: ArrayGame, learner: number): void {
    const [{ size }, actions] = [this.spaces, this.spaces.actions[0].length]
    game.write(
      new Float32Array(bytes.buffer, 4 * size * row, size),
      new Uint8Array(bytes.buffer, 4 * size * masked.length + actions * row, actions),
      learner,
    )
  }

  /** A game that need not wait is written at once, while it is in the processor's cache. */
  private fillOnceMoved(rows: Rows, row: number, game: ArrayGame, moving: Moving, waiting: Waiting[]): void {
    if (moving) waiting.push({ row, game, moving })
    else this.fill(rows, row, game)
  }

  private async finish(rows: Rows, waiting: readonly Waiting[]): Promise<Rows> {
    await Promise.all(waiting.map(({ moving }) => moving))
    for (const { row, game } of waiting) this.fill(rows, row, game)
    return rows
  }

  private fill(rows: Rows, row: number, game: ArrayGame): void {
    game.check()
    const { learner, hasEnded } = game
    const payoffs = hasEnded ? game.payoffs() : null
    rows.toMove[row] = hasEnded ? null : learner
    rows.payoffs[row] = payoffs
    rows.rewards[row] = game.regrets ?? payoffs ?? this.plan.learners.map(() => 0)
    this.write(rows, row, game, learner)
  }
}

/** A generated game's size varies with its seed, so the largest is judged, as for a sweep that is `solved`. */
function bytesToSolve(solved: () => TablePlan): number {
  try {
    return Math.max(...solved().cells.map(({ review }) => review.bytesPerGame ?? 0))
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError(
      'Regret needs exact play, for which this game is too large. Use the payoff, or a smaller game.',
    )
  }
}

function checkRegret(matches: Match[], count: number, solved: () => TablePlan): void {
  const refusals = matches.map((match) => {
    const { exactPlay } = trainingOf(match)
    return exactPlay ? exactPlay.refusal : 'these games have none'
  })
  const refusal = refusals.find((reason) => reason !== null)
  if (refusal) throw new InputError(`Regret needs exact play, and ${refusal}. Use the payoff.`)
  if (bytesToSolve(solved) * count > memoryForPlay())
    throw new InputError('The exact play of so many games would not fit in memory. Use fewer at once.')
}
