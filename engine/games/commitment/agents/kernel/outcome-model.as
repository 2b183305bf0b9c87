import { Incidence, Negotiation, TOLERANCE } from './game'
import { List, Table, table, zeroed } from './memory'
import { Position } from './position'

/** Adds `factor` times each of `count` numbers to those of `into`. */
@inline
function addScaled(into: Table<f64>, factor: f64, numbers: Table<f64>, count: i32): void {
  let i = 0
  for (; i + 1 < count; i += 2) {
    const products = f64x2.mul(f64x2.splat(factor), v128.load(numbers.address(i)))
    v128.store(into.address(i), f64x2.add(v128.load(into.address(i)), products))
  }
  if (i < count) into[i] += factor * numbers[i]
}

/**
 * A mean-field model of how a game ends from one state: each open action ends up committed independently, with its
 * own chance. From those chances follow each player's expected payoff, and what making one action certain is worth.
 * The learned value's networks supply the chances. One model is reused for every state of a game.
 */
@unmanaged
export class OutcomeModel {
  readonly players: i32
  /** The typical worth of an action to a player. Dividing by it makes the size of utilities irrelevant. */
  readonly scale: f64
  /** Expected gains this close are equal. A small chance of a small utility must still count, so it shrinks with `scale`. */
  readonly tolerance: f64
  /** By action: the all-or-nothing goals that require it. */
  readonly allOrNothingGoalsOf: Table<List>

  /** The actions that a goal requires and that can still be committed, player by player. */
  readonly open: Table<i32>
  openCount: i32 = 0
  /** By action: its place in `open`, or −1. A barred action's stays 0, and stored episodes depend on that. */
  readonly placeOf: Table<i32>
  /** By player: where its actions start in `open`. The last entry is their number. */
  readonly firstOpen: Table<i32>
  /** By goal: its actions that are not committed. */
  missing: Table<u16> = changetype<Table<u16>>(0)
  /** By player. */
  readonly turnsLeft: Table<i32>
  /** By action: the chance that it ends up committed. */
  readonly chance: Table<f64>
  /** By action and player: what committing it adds to the expected payoff. */
  readonly worth: Table<f64>
  /** By action and player: its share of the linear goals. */
  readonly linear: Table<f64>
  turn: i32 = 0
  /** True if `worth` is up to date for any chances, since no open action is part of an all-or-nothing goal. */
  private settled: bool = false

  constructor(
    readonly incidence: Incidence,
    readonly negotiation: Negotiation,
    /** By action. */
    readonly owner: List,
    /** By goal. */
    readonly requires: Table<List>,
  ) {
    const players = incidence.playerCount
    const actions = incidence.actionCount
    const linear = zeroed<f64>(actions * players)
    const worth = zeroed<f64>(actions * players)
    let stakes = 0.0
    for (let goal = 0; goal < incidence.goalCount; goal++) {
      const required = requires[goal]
      for (let p = 0; p < players; p++) {
        const utility = incidence.utility[goal * players + p]
        stakes += abs(utility)
        if (incidence.allOrNothing[goal]) continue
        for (let i = 0; i < required.length; i++)
          linear[required[i] * players + p] += utility / required.length
      }
    }
    let requiredCount = 0
    for (let action = 0; action < actions; action++)
      requiredCount += i32(incidence.goalsOf[action].length > 0)
    for (let p = 0; p < players; p++) {
      const owned = incidence.requiredActionsOf[p]
      for (let i = 0; i < owned.length; i++)
        memory.copy(worth.address(owned[i] * players), linear.address(owned[i] * players), 8 * players)
    }
    const scale = stakes > TOLERANCE ? stakes / (players * requiredCount) : 1.0
    this.players = players
    this.scale = scale
    this.tolerance = incidence.tolerance * min(1.0, scale)
    this.allOrNothingGoalsOf = incidence.allOrNothingAmong(incidence.goalsOf, actions)
    this.open = table<i32>(actions)
    this.placeOf = zeroed<i32>(actions)
    this.firstOpen = table<i32>(players + 1)
    this.turnsLeft = zeroed<i32>(players)
    this.chance = zeroed<f64>(actions)
    this.worth = worth
    this.linear = linear
  }

  /** Resets the model to a state, with a chance of one half for every open action. */
  enter(position: Position, turn: i32): void {
    const incidence = this.incidence
    const order = this.negotiation.order
    const turns = this.negotiation.turns
    this.turn = turn
    this.settled = false
    this.missing = position.missing
    let count = 0
    for (let p = 0; p < this.players; p++) {
      this.firstOpen[p] = count
      const owned = incidence.requiredActionsOf[p]
      for (let i = 0; i < owned.length; i++) {
        const action = owned[i]
        const held = i32(position.holds(action))
        const shut = turn === turns || (incidence.hasRivals && position.holdsAny(incidence.rivalsOf[action]))
        const isOpen = 1 - (held | i32(shut))
        this.chance[action] = 0.5 * (2 * held + isOpen)
        this.placeOf[action] = select(count, -1, isOpen)
        this.open[count] = action
        count += isOpen
      }
      if (p < order.length) this.turnsLeft[order[p]] = (turns - turn + p) / this.players
    }
    this.firstOpen[this.players] = count
    this.openCount = count
  }

  /** The chance that all of a goal's actions but `action` end up committed. */
  @inline
  restOf(goal: i32, action: i32): f64 {
    const requires = this.requires[goal]
    let product = 1.0
    for (let i = 0; i < requires.length; i++) if (requires[i] !== action) product *= this.chance[requires[i]]
    return product
  }

  /** Recomputes `worth` from `chance`. Returns false, having done nothing, if it cannot have changed. */
  updateWorth(): bool {
    if (this.settled) return false
    this.settled = true
    const players = this.players
    for (let i = 0; i < this.openCount; i++) {
      const action = this.open[i]
      const goals = this.allOrNothingGoalsOf[action]
      if (goals.length === 0) continue
      this.settled = false
      const worth = this.worth.from(action * players)
      const linear = this.linear.from(action * players)
      for (let p = 0; p < players; p++) worth[p] = linear[p]
      for (let g = 0; g < goals.length; g++)
        addScaled(
          worth,
          this.restOf(goals[g], action),
          this.incidence.utility.from(goals[g] * players),
          players,
        )
    }
    return true
  }

  /** Every player's expected payoff, if actions end up committed independently by their chances. */
  expectedPayoffs(): Table<f64> {
    const incidence = this.incidence
    const chance = this.chance
    const totals = zeroed<f64>(this.players)
    for (let goal = 0; goal < incidence.goalCount; goal++) {
      const requires = this.requires[goal]
      let share = 0.0
      if (incidence.allOrNothing[goal]) share = this.restOf(goal, -1)
      else {
        for (let i = 0, size = requires.length; i < size; i++) share += chance[requires[i]]
        share /= requires.length
      }
      if (share > 0) addScaled(totals, share, incidence.utility.from(goal * this.players), this.players)
    }
    return totals
  }
}
