import { TOLERANCE } from '../../../input/numbers'
import type { Incidence } from '../rules/incidence'
import type { Position } from './position'
import type { Rules } from '../rules/settings'

export const LENS_NAMES = ['myopic', 'upper', 'lower'] as const
export type LensName = (typeof LENS_NAMES)[number]

/**
 * An estimate of a player's final payoff. Each lens is a sum over goals, and a goal's term depends only on
 * how many of its actions are missing and on whether it is a credible threat.
 */
export class Lens {
  readonly countsThreats: boolean
  private readonly countsHopes: boolean
  private readonly published: boolean
  /** Where this lens's values start in `Position.values`. */
  private readonly slot: number

  constructor(
    private readonly incidence: Incidence,
    name: LensName,
    formulas: Rules['lenses'],
  ) {
    this.countsThreats = name === 'lower'
    this.countsHopes = name === 'upper'
    this.published = formulas === 'published'
    this.slot = name === 'myopic' ? 0 : incidence.playerCount
  }

  /** `unopposed`: no player but the viewer owns a missing action and values the goal below zero. */
  term(goal: number, utility: number, missing: number, unopposed: boolean): number {
    if (missing === 0) return utility
    const fraction = 1 - missing * this.incidence.perAction[goal]
    const earned = this.incidence.allOrNothing[goal] ? 0 : utility * fraction
    if (this.countsHopes && utility > TOLERANCE)
      return this.published ? earned + utility * (1 - fraction) : utility
    if (this.countsThreats && unopposed && utility < -TOLERANCE)
      return this.published ? earned + utility : utility
    return earned
  }

  /** What one more action adds to a goal's term, unless it completes the goal or changes whether it is a threat. */
  slope(goal: number, utility: number): number {
    const share = utility * this.incidence.perAction[goal]
    const hoped = this.countsHopes && utility > TOLERANCE
    if (this.incidence.allOrNothing[goal]) return hoped && this.published ? -share : 0
    return hoped ? 0 : share
  }

  /** By action and player: what the action adds in any state. A goal of one action counts in full. */
  weights(): Float64Array {
    if (this.countsHopes || this.countsThreats) return this.sumWeights()
    return (this.incidence.payoffWeights ??= this.sumWeights())
  }

  private sumWeights(): Float64Array {
    const { playerCount, goalsOf, opposedGoalsOf, requiredActionsOf, size, utility } = this.incidence
    const weights = new Float64Array(goalsOf.length * playerCount)
    for (let owner = 0; owner < playerCount; owner++) {
      for (const action of requiredActionsOf[owner]) {
        for (const goal of goalsOf[action]) {
          const opposed = opposedGoalsOf[action].includes(goal)
          for (let p = 0; p < playerCount; p++) {
            const whole = utility[goal * playerCount + p]
            weights[action * playerCount + p] +=
              size[goal] > 1
                ? this.slope(goal, whole)
                : whole - this.term(goal, whole, 1, !opposed || p === owner)
          }
        }
      }
    }
    return weights
  }

  /** One goal's term in a player's value. */
  worth(position: Position, goal: number, player: number): number {
    const at = goal * this.incidence.playerCount + player
    const utility = this.incidence.utility[at]
    let unopposed = false
    if (this.countsThreats && utility < -TOLERANCE) {
      const own = this.incidence.stake[at]
      unopposed = position.opposed[goal] <= own.length && position.opposed[goal] === position.open(own)
    }
    return this.term(goal, utility, position.missing[goal], unopposed)
  }

  value(position: Position, player: number): number {
    const known = position.values[this.slot + player]
    return Number.isNaN(known) ? (position.values[this.slot + player] = this.total(position, player)) : known
  }

  private total(position: Position, player: number): number {
    const { goalCount, playerCount, utility, satisfaction, firstSatisfaction } = this.incidence
    const { missing } = position
    let total = 0
    if (this.countsHopes || this.countsThreats) {
      for (let goal = 0; goal < goalCount; goal++) total += this.worth(position, goal, player)
      return total
    }
    // The payoff is asked for most, so it gets a loop without branches.
    for (let goal = 0; goal < goalCount; goal++) {
      total += utility[goal * playerCount + player] * satisfaction[firstSatisfaction[goal] + missing[goal]]
    }
    return total
  }
}
