// One episode as the array environment steps it: by the `play` of every sweep, or by a family's quicker way.
import {
  writeMask,
  type Decision,
  type QuickEpisode,
  type QuickEpisodes,
  type Regrets,
} from '../../engine/core/encoding'
import { agentsOf, type Episode } from '../../engine/core/episode'
import { trainingOf } from '../../engine/core/match'
import type { Host } from '../run/host'
import type { PlannedCell } from '../spec/plan'
import type { Slot } from './environment'
import { LEARNER, type TablePlan } from './plan'
import { Rollout, type EpisodeRecord } from './rollout'

/** A promise if the others have yet to move. */
export type Moving = Promise<void> | undefined

export interface ArrayGame extends Slot {
  /** The one to move, as a place in the list of learners. 0 once the game is over. */
  readonly learner: number
  /** False until a step has told of the end, which can come before any learner has moved. */
  readonly hasEnded: boolean
  /** Where they are the reward: by learner, what the latest action cost, as a loss. */
  readonly regrets?: number[]
  begin(host: Host | undefined): Moving
  /** Anything goes once the game is over. */
  allows(action: number): boolean
  /** Passes if the action is not allowed. */
  take(action: number): Moving
  /** Where there is nothing to choose, the mask allows action 0, since a policy's softmax needs one. */
  write(observation: Float32Array, mask: Uint8Array, learner: number): void
  /** By learner. */
  payoffs(): number[]
}

export class PlayedGame extends Rollout<true, unknown> implements ArrayGame {
  regrets: number[] | undefined
  private readonly learners: number[]
  private readonly exactPlay: Regrets | undefined
  private hasStepped = false
  /** Of the learner to move. */
  private underWay: Decision | undefined

  constructor({ family, learners }: TablePlan, episode: Episode, hasRegret = false) {
    super(family, episode)
    this.learners = learners
    this.exactPlay = hasRegret ? trainingOf(this.played.match).exactPlay!.solve() : undefined
    this.regrets = this.exactPlay && learners.map(() => 0)
  }

  get learner(): number {
    return this.isOver ? 0 : this.learners.indexOf(this.played.match.toMove(this.state)!)
  }

  get hasEnded(): boolean {
    return this.hasStepped && this.isOver
  }

  private decisionOf(learner: number): Decision {
    const [{ match }, seat] = [this.played, this.learners[learner]]
    return trainingOf(match).encoding(seat).decide(match.observe(this.state, seat))
  }

  private get decision(): Decision {
    return (this.underWay ??= this.decisionOf(this.learner))
  }

  begin(host?: Host): Promise<void> {
    return this.start({
      learner: { use: LEARNER, move: () => this.ask(true) },
      external: this.seatOthers(host),
    })
  }

  allows(action: number): boolean {
    return this.isOver || this.decision.allows(action)
  }

  take(action: number): Moving {
    this.hasStepped = true
    if (this.isOver) return undefined
    const { decision, exactPlay } = this
    const move = decision.allows(action) ? decision.choose(action) : decision.pass()
    if (exactPlay) {
      this.regrets = this.learners.map(() => 0)
      if (move !== undefined) this.regrets[this.learner] = -exactPlay.of(this.state, move)
    }
    if (move === undefined) return undefined
    this.underWay = undefined
    return this.answer(move)
  }

  write(observation: Float32Array, mask: Uint8Array, learner: number): void {
    const isToMove = !this.isOver && learner === this.learner
    const decision = isToMove ? this.decision : this.decisionOf(learner)
    decision.observe(observation.fill(0))
    if (isToMove) writeMask(decision, mask)
    else mask.fill(0)[0] = 1
  }

  payoffs(): number[] {
    const all = trainingOf(this.played.match).rewards(this.state)
    return this.learners.map((seat) => all[seat])
  }
}

export function quickEpisodesOf(
  { family, learners }: TablePlan,
  { setup, source }: PlannedCell,
): QuickEpisodes | undefined {
  const others = agentsOf(setup).filter(({ use }) => use !== LEARNER)
  if (learners.length > 1 || others.length !== 1) return undefined
  return family.quickEpisodes?.(source, setup.settings, learners[0], others[0])
}

/** Its record is made when asked for, by taking the same actions in a `PlayedGame`. */
export class QuickGame implements ArrayGame {
  readonly learner = 0
  private readonly actions: number[] = []

  constructor(
    private readonly episode: QuickEpisode,
    private readonly again: () => Promise<PlayedGame>,
  ) {}

  get hasEnded(): boolean {
    return this.actions.length > 0 && this.episode.isOver
  }

  // It has begun, and since it never waits, it has no fault to tell of later.
  begin(): undefined {}
  check(): void {}

  abandon(): void {
    this.episode.release()
  }

  allows(action: number): boolean {
    return this.episode.isOver || this.episode.allows(action)
  }

  take(action: number): undefined {
    this.actions.push(action)
    if (!this.episode.isOver) this.episode.take(action)
  }

  write(observation: Float32Array, mask: Uint8Array): void {
    this.episode.write(observation, mask)
  }

  payoffs(): number[] {
    return [this.episode.reward()]
  }

  async record(): Promise<EpisodeRecord> {
    const actions = [...this.actions]
    const game = await this.again()
    await game.begin()
    for (const action of actions) await game.take(action)
    game.check()
    return game
  }
}
