import { TOLERANCE } from '../../../../input/numbers'
import type { Committed } from '../../rules/game'
import { incidenceOf, type Incidence } from '../../rules/incidence'
import type { Negotiation } from '../../rules/protocol'

/**
 * A mean-field model of how a game ends from one state: each open action ends up committed independently, with its
 * own chance. From those chances follow each player's expected payoff, and what making one action certain is worth.
 * The learned value's networks supply the chances. One model is reused for every state of a game.
 */
export class OutcomeModel {
  readonly incidence: Incidence
  readonly players: number
  readonly owner: Int32Array
  /** The typical worth of an action to a player. Dividing by it makes the size of utilities irrelevant. */
  readonly scale: number
  /** Expected gains this close are equal. A small chance of a small utility must still count, so it shrinks with `scale`. */
  readonly tolerance: number
  /** By action: the all-or-nothing goals that require it. */
  readonly allOrNothingGoalsOf: number[][]

  /** The actions that a goal requires and that can still be committed, player by player. */
  readonly open: Int32Array
  /** By action: its place in `open`, or −1. */
  readonly placeOf: Int32Array
  /** By player: where its actions start in `open`. The last entry is their number. */
  readonly firstOpen: Int32Array
  /** By goal: its actions that are not committed. */
  readonly missing: Int32Array
  /** By player. */
  readonly turnsLeft: Int32Array
  /** By action: the chance that it ends up committed. */
  readonly chance: Float64Array
  /** By action and player: what committing it adds to the expected payoff. */
  readonly worth: Float64Array
  /** By action and player: its share of the linear goals. */
  readonly linear: Float64Array
  turn = 0
  /** True if `worth` is up to date for any chances, since no open action is part of an all-or-nothing goal. */
  private settled = false

  constructor(readonly negotiation: Negotiation) {
    const { game } = negotiation
    const { goalsOf, allOrNothing } = (this.incidence = incidenceOf(game))
    const players = (this.players = game.players.length)
    const actions = game.actions.length
    this.owner = Int32Array.from(game.actions, ({ owner }) => owner)
    this.allOrNothingGoalsOf = goalsOf.map((goals) => goals.filter((goal) => allOrNothing[goal]))
    this.open = new Int32Array(actions)
    this.placeOf = new Int32Array(actions)
    this.firstOpen = new Int32Array(players + 1)
    this.missing = new Int32Array(game.goals.length)
    this.turnsLeft = new Int32Array(players)
    this.chance = new Float64Array(actions)
    this.worth = new Float64Array(actions * players)
    this.linear = new Float64Array(actions * players)
    let stakes = 0
    for (const { kind, requires, utilities } of game.goals) {
      for (let p = 0; p < players; p++) {
        stakes += Math.abs(utilities[p])
        if (kind === 'linear')
          for (const a of requires) this.linear[a * players + p] += utilities[p] / requires.length
      }
    }
    const required = goalsOf.filter((goals) => goals.length > 0).length
    this.scale = stakes > TOLERANCE ? stakes / (players * required) : 1
    this.tolerance = this.incidence.tolerance * Math.min(1, this.scale)
  }

  get openCount(): number {
    return this.firstOpen[this.players]
  }

  /** Resets the model to a state, with a chance of one half for every open action. */
  enter(committed: Committed, turn: number): void {
    const { requiredActionsOf, goalsOf, rivalsOf, hasRivals, size } = this.incidence
    const { order, turns } = this.negotiation
    this.turn = turn
    this.settled = false
    for (let goal = 0; goal < size.length; goal++) this.missing[goal] = size[goal]
    let count = 0
    for (let p = 0; p < this.players; p++) {
      this.firstOpen[p] = count
      for (const action of requiredActionsOf[p]) {
        this.placeOf[action] = -1
        if (committed[action]) {
          this.chance[action] = 1
          for (const goal of goalsOf[action]) this.missing[goal]--
        } else if (turn === turns || (hasRivals && rivalsOf[action].some((rival) => committed[rival]))) {
          this.chance[action] = 0
        } else {
          this.chance[action] = 0.5
          this.placeOf[action] = count
          this.open[count++] = action
        }
      }
      this.turnsLeft[order[p]] = Math.ceil((turns - turn - (this.players - 1 - p)) / this.players)
    }
    this.firstOpen[this.players] = count
  }

  /** The chance that all of a goal's actions but `action` end up committed. */
  restOf(goal: number, action: number): number {
    const { requires } = this.negotiation.game.goals[goal]
    let product = 1
    for (let i = 0; i < requires.length; i++) if (requires[i] !== action) product *= this.chance[requires[i]]
    return product
  }

  /** Recomputes `worth` from `chance`. Returns false, having done nothing, if it cannot have changed. */
  updateWorth(): boolean {
    if (this.settled) return false
    this.settled = true
    const { players, worth, linear } = this
    const { utility } = this.incidence
    for (let i = 0; i < this.openCount; i++) {
      const action = this.open[i]
      const at = action * players
      for (let p = 0; p < players; p++) worth[at + p] = linear[at + p]
      for (const goal of this.allOrNothingGoalsOf[action]) {
        this.settled = false
        const rest = this.restOf(goal, action)
        for (let p = 0; p < players; p++) worth[at + p] += rest * utility[goal * players + p]
      }
    }
    return true
  }

  /** Every player's expected payoff, if actions end up committed independently by their chances. */
  expectedPayoffs(): number[] {
    const { players, chance } = this
    const { utility, allOrNothing } = this.incidence
    const { goals } = this.negotiation.game
    const totals: number[] = []
    for (let p = 0; p < players; p++) totals.push(0.0)
    for (let goal = 0; goal < goals.length; goal++) {
      const { requires } = goals[goal]
      let share = 0
      if (allOrNothing[goal]) share = this.restOf(goal, -1)
      else {
        for (let i = 0; i < requires.length; i++) share += chance[requires[i]]
        share /= requires.length
      }
      if (share > 0) for (let p = 0; p < players; p++) totals[p] += share * utility[goal * players + p]
    }
    return totals
  }
}
