import { committedCount, type Committed, type Game } from '../rules/game'
import { incidenceOf, type Incidence } from '../rules/incidence'

/** A state to which open actions are added and from which they are removed again, to try offers without copying it. */
export class TrialState {
  readonly state: Uint8Array
  /** How many actions have been added. */
  size = 0
  private readonly incidence: Incidence
  /** By goal: its actions that are not committed. */
  private readonly missing: number[]

  constructor(game: Game, committed: Committed) {
    this.incidence = incidenceOf(game)
    this.state = new Uint8Array(committed)
    this.missing = game.goals.map((goal) => goal.requires.length - committedCount(goal, committed))
  }

  add(actions: readonly number[]): void {
    this.change(actions, 1)
  }

  remove(actions: readonly number[]): void {
    this.change(actions, -1)
  }

  private change(actions: readonly number[], by: number): void {
    this.size += by * actions.length
    for (let i = 0; i < actions.length; i++) {
      this.state[actions[i]] += by
      const goals = this.incidence.goalsOf[actions[i]]
      for (let g = 0; g < goals.length; g++) this.missing[goals[g]] -= by
    }
  }

  /** The same sum as `payoffs` makes, for one player. */
  payoff(player: number): number {
    const { utility, playerCount, satisfaction, firstSatisfaction } = this.incidence
    const { missing } = this
    let total = 0
    for (let goal = 0; goal < missing.length; goal++)
      total += utility[goal * playerCount + player] * satisfaction[firstSatisfaction[goal] + missing[goal]]
    return total
  }
}
