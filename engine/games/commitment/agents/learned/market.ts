import { TOLERANCE } from '../../../../input/numbers'
import type { Prospects } from './prospects'

/**
 * The demand for each open action, from deals of at most one action a side. Exact play leaves deals as late as
 * it can, so proposers are heard from the last to the first, and each discounts what later ones will bring
 * about anyway. All tables are by the action's place among the open ones.
 */
export class Market {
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
  private readonly demand: Float64Array
  /** What it is worth to the proposer who is being heard, and to its owner. */
  private readonly got: Float64Array
  private readonly conceded: Float64Array
  /** What completing a goal together with the action in hand adds to those two. */
  private readonly jointGain: Float64Array
  private readonly jointConsent: Float64Array

  constructor(private readonly prospects: Prospects) {
    const table = (): Float64Array => new Float64Array(prospects.chance.length)
    this.unclaimed = table()
    this.leftToOwner = table()
    this.offered = table()
    this.asked = table()
    this.swapsOut = table()
    this.swapsIn = table()
    this.bestSwap = table()
    this.counterpart = table()
    this.chance = table()
    this.demand = table()
    this.got = table()
    this.conceded = table()
    this.jointGain = table()
    this.jointConsent = table()
  }

  survey(): void {
    const { open, openCount, firstOpen, turnsLeft, negotiation, scale } = this.prospects
    const { chance, owner, worth, players } = this.prospects
    for (let i = 0; i < openCount; i++) {
      this.chance[i] = chance[open[i]]
      this.conceded[i] = worth[open[i] * players + owner[open[i]]]
      this.unclaimed[i] = 1
      this.bestSwap[i] = -10 * scale
      this.offered[i] = this.asked[i] = this.swapsOut[i] = this.swapsIn[i] = this.counterpart[i] = 0
    }
    for (let place = negotiation.order.length - 1; place >= 0; place--) {
      const proposer = negotiation.order[place]
      for (let i = firstOpen[proposer]; i < firstOpen[proposer + 1]; i++)
        this.leftToOwner[i] = this.unclaimed[i]
      if (turnsLeft[proposer] > 0) this.claim(proposer, this.hear(proposer))
    }
  }

  /** All that a new survey would change, where chances have changed and every open action's goals are linear. */
  reviseCounterparts(): void {
    const { open, openCount, owner, worth, players, turnsLeft } = this.prospects
    const { chance, conceded } = this
    for (let i = 0; i < openCount; i++) chance[i] = this.prospects.chance[open[i]]
    for (let i = 0; i < openCount; i++) {
      const p = owner[open[i]]
      let highest = 0
      for (let j = 0; j < openCount; j++) {
        if (chance[j] <= highest) continue
        const q = owner[open[j]]
        if (q === p || (turnsLeft[p] <= 0 && turnsLeft[q] <= 0)) continue
        const toP = conceded[i] + worth[open[j] * players + p]
        if (toP >= -TOLERANCE && conceded[j] + worth[open[i] * players + q] >= -TOLERANCE) highest = chance[j]
      }
      this.counterpart[i] = highest
    }
  }

  /** Fills `demand` with the appeal of the deals that hold each action, and gives the appeal of all deals. */
  private hear(proposer: number): number {
    const { open, openCount, firstOpen, worth, players, scale } = this.prospects
    const { demand, unclaimed, got, conceded } = this
    let total = 0
    for (let j = 0; j < openCount; j++) {
      const gain = unclaimed[j] * (got[j] = worth[open[j] * players + proposer])
      total += demand[j] = gain > TOLERANCE && conceded[j] >= -TOLERANCE ? appeal(gain / scale) : 0
    }
    for (let i = firstOpen[proposer]; i < firstOpen[proposer + 1]; i++) {
      const joint = this.noteJointGoals(open[i], 1)
      total += this.hearSwaps(proposer, i)
      if (joint) this.noteJointGoals(open[i], 0)
    }
    return total
  }

  /** Of the open action at `i`, for each of the others' in turn. A planner spends most of its time here. */
  private hearSwaps(proposer: number, i: number): number {
    const { open, firstOpen, worth, players, scale } = this.prospects
    const { demand, unclaimed, got, conceded, bestSwap, counterpart, swapsIn, chance } = this
    const least = -TOLERANCE
    const given = conceded[i]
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
        const mine = got[j]
        const theirs = conceded[j]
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
        const weight = appeal(gain / scale)
        demand[j] += weight
        total += weight
      }
    }
    bestSwap[i] = best
    counterpart[i] = likeliest
    this.swapsOut[i] = swaps
    demand[i] += total
    return total
  }

  /**
   * Counts in the goals that lack only `a` and another player's action, and says if there are any. A `weight` of 0
   * takes them out again.
   */
  private noteJointGoals(a: number, weight: 0 | 1): boolean {
    const { prizesOf, missing, placeOf, chance, owner, worth, players, negotiation } = this.prospects
    const { jointGain, jointConsent } = this
    let found = false
    for (const goal of prizesOf[a]) {
      if (missing[goal] !== 2) continue
      const { requires, utilities } = negotiation.game.goals[goal]
      for (const b of requires) {
        const j = placeOf[b]
        if (j < 0 || owner[b] === owner[a]) continue
        const uncounted = 1 - chance[a] - chance[b]
        jointGain[j] = weight * (jointGain[j] + uncounted * utilities[owner[a]])
        jointConsent[j] = weight * (jointConsent[j] + uncounted * utilities[owner[b]])
        this.got[j] = worth[b * players + owner[a]] + jointGain[j]
        this.conceded[j] = worth[b * players + owner[b]] + jointConsent[j]
        found = true
      }
    }
    return found
  }

  /** Shares the proposer's turns out among the actions, by demand. */
  private claim(proposer: number, total: number): void {
    if (total === 0) return
    const { firstOpen, players, turnsLeft, negotiation } = this.prospects
    const { demand, unclaimed } = this
    for (let owner = 0; owner < players; owner++) {
      const room = turnsLeft[proposer] * Math.min(negotiation.budget, firstOpen[owner + 1] - firstOpen[owner])
      for (let j = firstOpen[owner]; j < firstOpen[owner + 1]; j++) {
        if (demand[j] === 0) continue
        const share = Math.min(1, (room * demand[j]) / total)
        if (owner === proposer) this.offered[j] = share
        else this.asked[j] += share
        unclaimed[j] *= 1 - share
      }
    }
  }
}

/** Steep, so that a proposer's best deal takes most of its attention. */
function appeal(gain: number): number {
  const square = gain * gain
  return square * square * square
}
