// The environment for reinforcement learning: many episodes, stepped together, as arrays.
import { isEqual } from 'es-toolkit'
import type { z } from 'zod'
import {
  ENCODING_VERSION,
  writeMask,
  type Decision,
  type Encoding,
  type Fields,
  type Regrets,
} from '../../engine/core/encoding'
import { trainingOf, type Match } from '../../engine/core/match'
import { atField, InputError } from '../../engine/input/errors'
import * as schema from '../../engine/input/schema'
import { formatCount, quote } from '../../engine/input/words'
import { programKind } from '../agents/roster'
import { memoryForPlay } from '../run/batch'
import type { GameShelf } from '../spec/shelf-games'
import { Environment, episodeIsOver, MOST_SLOTS, type HostNews } from './environment'
import { LEARNER, planTable, TABLE_FIELDS, type TablePlan } from './plan'
import { Rollout } from './rollout'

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

type Arrays = Pick<Rows, 'bytes' | 'release'>

interface Game {
  rollout: Rollout<true, unknown>
  /** Of the learner to move. */
  decision?: Decision
  regret?: Regrets
  /** False until a step has told of the end, which can come before any learner has moved. */
  hasEnded: boolean
}

interface Stepped {
  game: Game
  masked?: true
  /** The seat that completed a move, and what that cost it. */
  loss?: { seat: number; regret: number }
}

const encodingOf = (match: Match, seat: number): Encoding => trainingOf(match).encoding(seat)

export class ArrayEnvironment extends Environment<Game> {
  spaces!: Spaces
  private spare: ArrayBufferLike | undefined

  private constructor(
    private readonly request: ArrayRequest,
    plan: TablePlan,
    news: HostNews,
  ) {
    super(plan, news)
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

  async reset(slots: readonly number[], seeds: readonly number[]): Promise<Rows> {
    this.checkSlots(slots, seeds)
    const [games, started]: [Game[], Promise<void>[]] = [[], []]
    for (const [row, slot] of slots.entries()) {
      const rollout: Game['rollout'] = new Rollout(this.plan.family, await this.episodeOf(seeds[row]))
      const regret =
        this.request.reward === 'regret' ? trainingOf(rollout.played.match).exactPlay!.solve() : undefined
      const game = { rollout, decision: undefined, regret, hasEnded: false }
      const learner = { use: LEARNER, move: () => rollout.ask(true) }
      this.put(slot, game)
      games.push(game)
      started.push(rollout.start({ learner, external: rollout.seatOthers(this.host) }))
    }
    await Promise.all(started)
    return this.rowsOf(games.map((game) => ({ game })))
  }

  /** A faulty action is refused before any is taken. */
  async step(slots: readonly number[], actions: readonly number[]): Promise<Rows> {
    this.checkSlots(slots, actions)
    const steps = slots.map((slot, row) => this.checkAction(this.at(slot), actions[row]))
    const moving: Promise<void>[] = []
    steps.forEach((step, row) => {
      const { rollout, decision, regret } = step.game
      const move = step.masked ? decision!.pass() : decision?.choose(actions[row])
      if (move === undefined) return
      const { state, played } = rollout
      if (regret) step.loss = { seat: played.match.toMove(state)!, regret: regret.of(state, move) }
      step.game.decision = undefined
      moving.push(rollout.answer(move))
    })
    await Promise.all(moving)
    for (const { game } of steps) game.hasEnded = game.rollout.isOver
    return this.rowsOf(steps)
  }

  private checkAction(game: Game, action: number): Stepped {
    const { actions } = this.spaces
    if (game.hasEnded) throw episodeIsOver()
    if (action >= actions[0].length)
      throw new InputError(`There is no action ${action}. They go from 0 to ${actions[0].length - 1}.`)
    if (decisionIn(game)?.allows(action) ?? true) return { game }
    if (!this.request.strict) return { game, masked: true }
    const name = actions[this.learnerToMove(game)][action]
    throw new InputError(`Action ${action}, ${quote(name)}, is masked. Choose one that the mask allows.`)
  }

  private learnerToMove({ rollout: { played, state, isOver } }: Game): number {
    return isOver ? 0 : this.plan.learners.indexOf(played.match.toMove(state)!)
  }

  /** What a learner sees now, whether or not it is to move. */
  observe(slot: number, learner: number): Arrays {
    if (learner >= this.plan.learners.length) throw new InputError(`There is no learner ${learner}.`)
    return this.arraysOf([this.at(slot)], () => learner)
  }

  /** Where there is nothing to choose, the mask allows action 0, since a policy's softmax needs one. */
  private arraysOf(games: readonly Game[], learnerIn: (game: Game) => number): Arrays {
    const [{ size }, actions] = [this.spaces, this.spaces.actions[0].length]
    const length = games.length * (4 * size + actions)
    const buffer = this.spare && this.spare.byteLength >= length ? this.spare : new ArrayBuffer(length)
    const bytes = new Uint8Array(buffer, 0, length).fill(0)
    this.spare = undefined
    games.forEach((game, row) => {
      const observation = new Float32Array(bytes.buffer, 4 * size * row, size)
      const mask = new Uint8Array(bytes.buffer, 4 * size * games.length + actions * row, actions)
      const [learner, decision] = [learnerIn(game), decisionIn(game)]
      if (decision && learner === this.learnerToMove(game)) {
        decision.observe(observation)
        return writeMask(decision, mask)
      }
      decisionOf(game, this.plan.learners[learner]).observe(observation)
      mask[0] = 1
    })
    return { bytes, release: () => (this.spare = buffer) }
  }

  private rowsOf(steps: readonly Stepped[]): Rows {
    const { learners } = this.plan
    const games = steps.map(({ game }) => game)
    for (const { rollout } of games) rollout.check()
    const payoffs = games.map(({ rollout: { played, state }, hasEnded }) => {
      const all = hasEnded ? trainingOf(played.match).rewards(state) : null
      return all && learners.map((seat) => all[seat])
    })
    return {
      toMove: games.map((game) => (game.hasEnded ? null : this.learnerToMove(game))),
      rewards: steps.map(
        ({ game, loss }, row) =>
          (game.regret ? null : payoffs[row]) ??
          learners.map((seat) => (loss?.seat === seat ? -loss.regret : 0)),
      ),
      payoffs,
      masked: steps.map(({ masked }) => masked ?? false),
      ...this.arraysOf(games, (game) => this.learnerToMove(game)),
    }
  }
}

function decisionOf({ rollout: { played, state } }: Game, seat: number): Decision {
  return encodingOf(played.match, seat).decide(played.match.observe(state, seat))
}

/** Undefined once the game is over. */
function decisionIn(game: Game): Decision | undefined {
  const { isOver, played, state } = game.rollout
  return isOver ? undefined : (game.decision ??= decisionOf(game, played.match.toMove(state)!))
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
