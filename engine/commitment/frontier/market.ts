import { TOLERANCE } from '../../numbers'
import type { Prospects } from './prospects'

/**
 * The demand for each open action, from deals of at most one action a side. Exact play leaves deals as late as
 * it can, so proposers are heard from the last to the first, and each discounts what later ones will bring
 * about anyway. All tables are by action.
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
  private readonly demand: Float64Array
  /** What completing a goal together with the action in hand adds, to the proposer and to the partner. */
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
    this.demand = table()
    this.jointGain = table()
    this.jointConsent = table()
  }

  survey(): void {
    const { open, openCount, firstOpen, turnsLeft, negotiation, scale } = this.prospects
    for (let i = 0; i < openCount; i++) {
      const a = open[i]
      this.unclaimed[a] = 1
      this.bestSwap[a] = -10 * scale
      this.offered[a] = this.asked[a] = this.swapsOut[a] = this.swapsIn[a] = this.counterpart[a] = 0
    }
    for (let place = negotiation.order.length - 1; place >= 0; place--) {
      const proposer = negotiation.order[place]
      for (let i = firstOpen[proposer]; i < firstOpen[proposer + 1]; i++)
        this.leftToOwner[open[i]] = this.unclaimed[open[i]]
      if (turnsLeft[proposer] > 0) this.claim(proposer, this.hear(proposer))
    }
  }

  /** Fills `demand` with the appeal of the deals that hold each action, and gives the appeal of all deals. */
  private hear(proposer: number): number {
    const { open, openCount, firstOpen, owner, worth, players, scale } = this.prospects
    const { demand, unclaimed } = this
    let total = 0
    for (let j = 0; j < openCount; j++) {
      const b = open[j]
      const gain = unclaimed[b] * worth[b * players + proposer]
      total += demand[b] =
        gain > TOLERANCE && worth[b * players + owner[b]] >= -TOLERANCE ? appeal(gain / scale) : 0
    }
    for (let i = firstOpen[proposer]; i < firstOpen[proposer + 1]; i++) {
      this.noteJointGoals(open[i], 1)
      total += this.hearSwaps(proposer, open[i])
      this.noteJointGoals(open[i], 0)
    }
    return total
  }

  private hearSwaps(proposer: number, a: number): number {
    const { open, openCount, owner, worth, players, chance, scale } = this.prospects
    const { demand, unclaimed, jointGain, jointConsent, bestSwap, counterpart } = this
    const given = worth[a * players + proposer]
    let total = 0
    for (let j = 0; j < openCount; j++) {
      const b = open[j]
      const partner = owner[b]
      if (partner === proposer) continue
      const got = worth[b * players + proposer] + jointGain[b]
      const paid = worth[a * players + partner]
      const conceded = worth[b * players + partner] + jointConsent[b]
      const margin = given + got < paid + conceded ? given + got : paid + conceded
      if (margin > bestSwap[a]) bestSwap[a] = margin
      if (margin > bestSwap[b]) bestSwap[b] = margin
      if (margin >= -TOLERANCE) {
        this.swapsOut[a]++
        this.swapsIn[b]++
        if (chance[b] > counterpart[a]) counterpart[a] = chance[b]
        if (chance[a] > counterpart[b]) counterpart[b] = chance[a]
      }
      const gain = unclaimed[a] * given + unclaimed[b] * got
      if (gain <= TOLERANCE || unclaimed[a] * paid + unclaimed[b] * conceded < -TOLERANCE) continue
      const weight = appeal(gain / scale)
      demand[b] += weight
      total += weight
    }
    demand[a] += total
    return total
  }

  /** For the goals that lack only `a` and one other action. A `weight` of 0 wipes the notes again. */
  private noteJointGoals(a: number, weight: 0 | 1): void {
    const { prizesOf, missing, committed, chance, owner, negotiation } = this.prospects
    for (const goal of prizesOf[a]) {
      if (missing[goal] !== 2) continue
      const { requires, utilities } = negotiation.game.goals[goal]
      for (const b of requires) {
        if (b === a || committed[b]) continue
        const uncounted = 1 - chance[a] - chance[b]
        this.jointGain[b] = weight * (this.jointGain[b] + uncounted * utilities[owner[a]])
        this.jointConsent[b] = weight * (this.jointConsent[b] + uncounted * utilities[owner[b]])
      }
    }
  }

  /** Shares the proposer's turns out among the actions, by demand. */
  private claim(proposer: number, total: number): void {
    if (total === 0) return
    const { open, openCount, firstOpen, owner, turnsLeft, negotiation } = this.prospects
    for (let j = 0; j < openCount; j++) {
      const b = open[j]
      if (this.demand[b] === 0) continue
      const room = Math.min(negotiation.budget, firstOpen[owner[b] + 1] - firstOpen[owner[b]])
      const share = Math.min(1, (turnsLeft[proposer] * room * this.demand[b]) / total)
      if (owner[b] === proposer) this.offered[b] = share
      else this.asked[b] += share
      this.unclaimed[b] *= 1 - share
    }
  }
}

/** Steep, so that a proposer's best deal takes most of its attention. */
function appeal(gain: number): number {
  const square = gain * gain
  return square * square * square
}
