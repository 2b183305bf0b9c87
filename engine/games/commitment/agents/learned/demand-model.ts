// Estimates the demand for each open action, as input features for the learned value. It considers only simple
// deals: one action alone, or a swap of one of the proposer's for one of a partner's.
//
// Exact play leaves deals as late as it can, so proposers are taken from the last in the order to the first. Each
// weighs the deals that it gains by and its partner would accept, and spreads its remaining turns over them in
// proportion. What it takes of an action is gone for earlier proposers, who gain nothing by arranging what will
// happen anyway. All arrays are indexed by an action's place in `OutcomeModel.open`.
import type { OutcomeModel } from './outcome-model'

export class DemandModel {
  /** From 0 to 1: the share of the action that no proposer takes. */
  readonly unclaimed: Float64Array
  /** The same, counting only those who propose after its owner's last turn. */
  readonly leftToOwner: Float64Array
  /** The share of the action that its owner takes, on its own turns. */
  readonly offered: Float64Array
  /** The sum of the shares that other proposers take. */
  readonly asked: Float64Array
  /**
   * How many swaps of it suit both sides, whatever later proposers do: those that its owner can propose, and those
   * that others can.
   */
  readonly swapsOut: Float64Array
  readonly swapsIn: Float64Array
  /** In the swap that comes nearest to suiting both, what the worse-off side gains. */
  readonly bestSwap: Float64Array
  /** The highest chance among the actions that it can be swapped for. */
  readonly counterpart: Float64Array
  private readonly chance: Float64Array
  /** For the current proposer: the total weight of the deals that include the action. */
  private readonly weights: Float64Array
  /** The action's worth to the current proposer, and to its owner. */
  private readonly toProposer: Float64Array
  private readonly toOwner: Float64Array
  /** What those two gain on top, if it completes a goal together with the action that the proposer is offering. */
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

  /** A short cut for `estimate` when the chances have changed but no worth has: only `counterpart` can differ. */
  reviseCounterparts(): void {
    const { open, openCount, owner, worth, players, turnsLeft, tolerance } = this.outcome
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
        if (toP >= -tolerance && toOwner[j] + worth[open[i] * players + q] >= -tolerance) highest = chance[j]
      }
      this.counterpart[i] = highest
    }
  }

  /** Fills `weights` for one proposer, and returns the total weight of its deals. */
  private weighDeals(proposer: number): number {
    const { open, openCount, firstOpen, worth, players, scale, tolerance } = this.outcome
    const { weights, unclaimed, toProposer, toOwner } = this
    let total = 0
    for (let j = 0; j < openCount; j++) {
      const gain = unclaimed[j] * (toProposer[j] = worth[open[j] * players + proposer])
      total += weights[j] = gain > tolerance && toOwner[j] >= -tolerance ? dealWeight(gain / scale) : 0
    }
    for (let i = firstOpen[proposer]; i < firstOpen[proposer + 1]; i++) {
      const joint = this.noteJointGoals(open[i], 1)
      total += this.weighSwaps(proposer, i)
      if (joint) this.noteJointGoals(open[i], 0)
    }
    return total
  }

  /**
   * Weighs every swap of the proposer's open action `i` for another player's action, records the swap statistics of
   * both, and returns the swaps' total weight. A planner spends most of its time here.
   */
  private weighSwaps(proposer: number, i: number): number {
    const { open, firstOpen, worth, players, scale, tolerance } = this.outcome
    const { weights, unclaimed, toProposer, toOwner, bestSwap, counterpart, swapsIn, chance } = this
    const least = -tolerance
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
   * Adds to `toProposer` and `toOwner` the all-or-nothing goals that lack only action `a` and one action of another
   * player, and says if there are any. A `weight` of 0 takes them out again.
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

  /** Spreads the proposer's remaining turns over the actions, in proportion to `weights`. */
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

/** The sixth power of the gain, so that a proposer's best deal takes most of its turns. */
function dealWeight(gain: number): number {
  const square = gain * gain
  return square * square * square
}
