import { Incidence, TOLERANCE } from './game'
import { isNone, Table, zeroed } from './memory'
import { Position } from './position'

/** In the order of `LENS_NAMES`. */
export const enum LensName {
  Myopic,
  Upper,
  Lower,
}

/**
 * An estimate of a player's final payoff. Each lens is a sum over goals, and a goal's term depends only on
 * how many of its actions are missing and on whether it is a credible threat.
 */
@unmanaged
export class Lens {
  readonly countsThreats: bool
  private readonly countsHopes: bool
  /** Where this lens's values start in `Position.values`. */
  private readonly slot: i32

  constructor(
    private readonly incidence: Incidence,
    name: LensName,
    private readonly published: bool,
  ) {
    this.countsThreats = name === LensName.Lower
    this.countsHopes = name === LensName.Upper
    this.slot = name === LensName.Myopic ? 0 : incidence.playerCount
  }

  /** `unopposed`: no player but the viewer owns a missing action and values the goal below zero. */
  @inline
  term(goal: i32, utility: f64, missing: i32, unopposed: bool): f64 {
    if (missing === 0) return utility
    const fraction = 1 - missing * this.incidence.perAction[goal]
    const earned = this.incidence.allOrNothing[goal] ? 0.0 : utility * fraction
    if (this.countsHopes && utility > TOLERANCE)
      return this.published ? earned + utility * (1 - fraction) : utility
    if (this.countsThreats && unopposed && utility < -TOLERANCE)
      return this.published ? earned + utility : utility
    return earned
  }

  /** What one more action adds to a goal's term, unless it completes the goal or changes whether it is a threat. */
  @inline
  slope(goal: i32, utility: f64): f64 {
    const share = utility * this.incidence.perAction[goal]
    const hoped = this.countsHopes && utility > TOLERANCE
    if (this.incidence.allOrNothing[goal]) return hoped && this.published ? -share : 0
    return hoped ? 0 : share
  }

  /** By action and player: what the action adds in any state. A goal of one action counts in full. */
  weights(): Table<f64> {
    if (this.countsHopes || this.countsThreats) return this.sumWeights()
    if (isNone(this.incidence.payoffWeights)) this.incidence.payoffWeights = this.sumWeights()
    return this.incidence.payoffWeights
  }

  private sumWeights(): Table<f64> {
    const incidence = this.incidence
    const players = incidence.playerCount
    const weights = zeroed<f64>(incidence.actionCount * players)
    for (let owner = 0; owner < players; owner++) {
      const actions = incidence.requiredActionsOf[owner]
      for (let a = 0; a < actions.length; a++) {
        const goals = incidence.goalsOf[actions[a]]
        const row = weights.from(actions[a] * players)
        for (let g = 0; g < goals.length; g++) {
          const goal = goals[g]
          const opposed = incidence.opposedGoalsOf[actions[a]].includes(goal)
          for (let p = 0; p < players; p++) {
            const whole = incidence.utility[goal * players + p]
            row[p] +=
              incidence.size[goal] > 1
                ? this.slope(goal, whole)
                : whole - this.term(goal, whole, 1, !opposed || p === owner)
          }
        }
      }
    }
    return weights
  }

  /** One goal's term in a player's value. */
  @inline
  worth(position: Position, goal: i32, player: i32): f64 {
    const at = goal * this.incidence.playerCount + player
    const utility = this.incidence.utility[at]
    let unopposed = false
    if (this.countsThreats && utility < -TOLERANCE) {
      const own = this.incidence.stake[at]
      const opposed: i32 = position.opposed[goal]
      unopposed = opposed <= own.length && opposed === position.open(own)
    }
    return this.term(goal, utility, position.missing[goal], unopposed)
  }

  @inline
  value(position: Position, player: i32): f64 {
    const values = position.values.from(this.slot)
    if (isNaN(values[player])) values[player] = this.total(position, player)
    return values[player]
  }

  private total(position: Position, player: i32): f64 {
    const incidence = this.incidence
    const goals = incidence.goalCount
    let total = 0.0
    if (this.countsHopes || this.countsThreats) {
      for (let goal = 0; goal < goals; goal++) total += this.worth(position, goal, player)
      return total
    }
    // The payoff is asked for most, so it gets a loop without branches.
    const players = incidence.playerCount
    const utility = incidence.utility.from(player)
    const satisfaction = incidence.satisfaction
    const first = incidence.firstSatisfaction
    const missing = position.missing
    for (let goal = 0; goal < goals; goal++)
      total += utility[goal * players] * satisfaction[first[goal] + missing[goal]]
    return total
  }
}
