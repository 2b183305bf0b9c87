import { TOLERANCE } from '../../../../input/numbers'
import type { OutcomeModel } from './outcome-model'

/**
 * The demand for each open action, from deals of at most one action a side. Exact play leaves deals as late as
 * it can, so proposers are heard from the last to the first, and each discounts what later ones will bring
 * about anyway. All tables are by the action's place among the open ones.
 */
export class DemandModel {
  /** How much of it no proposer takes. */
  readonly unclaimed: Float64Array
  /** The same, counting only those who propose after its owner's last turn. */
  readonly leftToOwner: Float64Array
  /** How much of its owner's turns it takes up. */
  readonly offered: Float64Array
  /** How much of other players' turns it takes up. */
  readonly asked: Float64Array
  /** The swaps that suit both sides, undiscounted: those that its owner can propose, and those that others can. */
  readonly swapsOut: Float64Array
  readonly swapsIn: Float64Array
  /** In the swap that comes nearest to suiting both, what the worse-off side gains. */
  readonly bestSwap: Float64Array
  /** The highest chance among the actions that it can be swapped for. */
  readonly counterpart: Float64Array
  private readonly chance: Float64Array
  private readonly weights: Float64Array
  /** What it is worth to the proposer who is being heard, and to its owner. */
  private readonly toProposer: Float64Array
  private readonly toOwner: Float64Array
  /** What completing a goal together with the action in hand adds to those two. */
  private readonly jointGain: Float64Array
  private readonly jointPartnerGain: Float64Array

  constructor(private readonly outcome: OutcomeModel) {
    const table = (): Float64Array => new Float64Array(outcome.chance.length)
    this.unclaimed = table()
    this.leftToOwner = table()
    this.offered = table()
    this.asked = table()
    this.swapsOut = table()
    this.swapsIn = table()
    this.bestSwap = table()
    this.counterpart = table()
    this.chance = table()
    this.weights = table()
    this.toProposer = table()
    this.toOwner = table()
    this.jointGain = table()
    this.jointPartnerGain = table()
  }

  estimate(): void {
    const { open, openCount, firstOpen, turnsLeft, negotiation, scale } = this.outcome
    const { chance, owner, worth, players } = this.outcome
    for (let i = 0; i < openCount; i++) {
      this.chance[i] = chance[open[i]]
      this.toOwner[i] = worth[open[i] * players + owner[open[i]]]
      this.unclaimed[i] = 1
      this.bestSwap[i] = -10 * scale
      this.offered[i] = this.asked[i] = this.swapsOut[i] = this.swapsIn[i] = this.counterpart[i] = 0
    }
    for (let place = negotiation.order.length - 1; place >= 0; place--) {
      const proposer = negotiation.order[place]
      for (let i = firstOpen[proposer]; i < firstOpen[proposer + 1]; i++)
        this.leftToOwner[i] = this.unclaimed[i]
      if (turnsLeft[proposer] > 0) this.allotTurns(proposer, this.weighDeals(proposer))
    }
  }

  /** All that a new survey would change, where chances have changed and every open action's goals are linear. */
  reviseCounterparts(): void {
    const { open, openCount, owner, worth, players, turnsLeft } = this.outcome
    const { chance, toOwner } = this
    for (let i = 0; i < openCount; i++) chance[i] = this.outcome.chance[open[i]]
    for (let i = 0; i < openCount; i++) {
      const p = owner[open[i]]
      let highest = 0
      for (let j = 0; j < openCount; j++) {
        if (chance[j] <= highest) continue
        const q = owner[open[j]]
        if (q === p || (turnsLeft[p] <= 0 && turnsLeft[q] <= 0)) continue
        const toP = toOwner[i] + worth[open[j] * players + p]
        if (toP >= -TOLERANCE && toOwner[j] + worth[open[i] * players + q] >= -TOLERANCE) highest = chance[j]
      }
      this.counterpart[i] = highest
    }
  }

  /** Fills `demand` with the appeal of the deals that hold each action, and gives the appeal of all deals. */
  private weighDeals(proposer: number): number {
    const { open, openCount, firstOpen, worth, players, scale } = this.outcome
    const { weights, unclaimed, toProposer, toOwner } = this
    let total = 0
    for (let j = 0; j < openCount; j++) {
      const gain = unclaimed[j] * (toProposer[j] = worth[open[j] * players + proposer])
      total += weights[j] = gain > TOLERANCE && toOwner[j] >= -TOLERANCE ? dealWeight(gain / scale) : 0
    }
    for (let i = firstOpen[proposer]; i < firstOpen[proposer + 1]; i++) {
      const joint = this.noteJointGoals(open[i], 1)
      total += this.weighSwaps(proposer, i)
      if (joint) this.noteJointGoals(open[i], 0)
    }
    return total
  }

  /** Of the open action at `i`, for each of the others' in turn. A planner spends most of its time here. */
  private weighSwaps(proposer: number, i: number): number {
    const { open, firstOpen, worth, players, scale } = this.outcome
    const { weights, unclaimed, toProposer, toOwner, bestSwap, counterpart, swapsIn, chance } = this
    const least = -TOLERANCE
    const given = toOwner[i]
    const ownChance = chance[i]
    const givenLeft = unclaimed[i] * given
    let best = bestSwap[i]
    let likeliest = counterpart[i]
    let swaps = 0
    let total = 0
    for (let partner = 0; partner < players; partner++) {
      if (partner === proposer) continue
      const paid = worth[open[i] * players + partner]
      const paidLeft = unclaimed[i] * paid
      for (let j = firstOpen[partner], end = firstOpen[partner + 1]; j < end; j++) {
        const mine = toProposer[j]
        const theirs = toOwner[j]
        const margin = given + mine < paid + theirs ? given + mine : paid + theirs
        if (margin > best) best = margin
        if (margin > bestSwap[j]) bestSwap[j] = margin
        if (margin >= least) {
          swaps++
          swapsIn[j]++
          if (chance[j] > likeliest) likeliest = chance[j]
          if (ownChance > counterpart[j]) counterpart[j] = ownChance
        }
        const gain = givenLeft + unclaimed[j] * mine
        if (gain <= -least || paidLeft + unclaimed[j] * theirs < least) continue
        const weight = dealWeight(gain / scale)
        weights[j] += weight
        total += weight
      }
    }
    bestSwap[i] = best
    counterpart[i] = likeliest
    this.swapsOut[i] = swaps
    weights[i] += total
    return total
  }

  /**
   * Counts in the goals that lack only `a` and another player's action, and says if there are any. A `weight` of 0
   * takes them out again.
   */
  private noteJointGoals(a: number, weight: 0 | 1): boolean {
    const { allOrNothingGoalsOf, missing, placeOf, chance, owner, worth, players, negotiation } = this.outcome
    const { jointGain, jointPartnerGain } = this
    let found = false
    for (const goal of allOrNothingGoalsOf[a]) {
      if (missing[goal] !== 2) continue
      const { requires, utilities } = negotiation.game.goals[goal]
      for (const b of requires) {
        const j = placeOf[b]
        if (j < 0 || owner[b] === owner[a]) continue
        const uncounted = 1 - chance[a] - chance[b]
        jointGain[j] = weight * (jointGain[j] + uncounted * utilities[owner[a]])
        jointPartnerGain[j] = weight * (jointPartnerGain[j] + uncounted * utilities[owner[b]])
        this.toProposer[j] = worth[b * players + owner[a]] + jointGain[j]
        this.toOwner[j] = worth[b * players + owner[b]] + jointPartnerGain[j]
        found = true
      }
    }
    return found
  }

  /** Shares the proposer's turns out among the actions, by demand. */
  private allotTurns(proposer: number, total: number): void {
    if (total === 0) return
    const { firstOpen, players, turnsLeft, negotiation } = this.outcome
    const { weights, unclaimed } = this
    for (let owner = 0; owner < players; owner++) {
      const room = turnsLeft[proposer] * Math.min(negotiation.budget, firstOpen[owner + 1] - firstOpen[owner])
      for (let j = firstOpen[owner]; j < firstOpen[owner + 1]; j++) {
        if (weights[j] === 0) continue
        const share = Math.min(1, (room * weights[j]) / total)
        if (owner === proposer) this.offered[j] = share
        else this.asked[j] += share
        unclaimed[j] *= 1 - share
      }
    }
  }
}

/** Steep, so that a proposer's best deal takes most of its attention. */
function dealWeight(gain: number): number {
  const square = gain * gain
  return square * square * square
}
