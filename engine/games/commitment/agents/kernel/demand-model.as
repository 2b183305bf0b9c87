// Estimates the demand for each open action, as input features for the learned value. It considers only simple
// deals: one action alone, or a swap of one of the proposer's for one of a partner's.
//
// Exact play leaves deals as late as it can, so proposers are taken from the last in the order to the first. Each
// weighs the deals that it gains by and its partner would accept, and spreads its remaining turns over them in
// proportion. What it takes of an action is gone for earlier proposers, who gain nothing by arranging what will
// happen anyway. All arrays are indexed by an action's place in `OutcomeModel.open`.
//
// A planner spends most of its time on the swaps, so they are taken two at a time, and a swap that does not count adds
// 0 in place of a branch. The proposer's own actions, and the spare place after an odd number, are ruled out by a
// payment of minus infinity.
import { higher, Table, table, zeroed } from './memory'
import { OutcomeModel } from './outcome-model'

/** So many of the likeliest actions are tried as an action's counterpart, before all are. */
const FAVOURITES = 8

function byPlace(outcome: OutcomeModel): Table<f64> {
  return zeroed<f64>(outcome.incidence.actionCount + 1)
}

@inline
function pairAt(numbers: Table<f64>, offset: usize): v128 {
  return v128.load(numbers.address(0) + offset)
}

@inline
function setPair(numbers: Table<f64>, offset: usize, pair: v128): void {
  v128.store(numbers.address(0) + offset, pair)
}

/** The sixth power of the gain, so that a proposer's best deal takes most of its turns. */
@inline
function dealWeights(gains: v128, scale: v128): v128 {
  const scaled = f64x2.div(gains, scale)
  const square = f64x2.mul(scaled, scaled)
  return f64x2.mul(f64x2.mul(square, square), square)
}

/** Adds them one after the other, since the order of a sum decides its last digit. */
@inline
function addBoth(total: f64, pair: v128): f64 {
  return total + f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1)
}

@unmanaged
export class DemandModel {
  /** From 0 to 1: the share of the action that no proposer takes. */
  readonly unclaimed: Table<f64>
  /** The same, counting only those who propose after its owner's last turn. */
  readonly leftToOwner: Table<f64>
  /** The share of the action that its owner takes, on its own turns. */
  readonly offered: Table<f64>
  /** The sum of the shares that other proposers take. */
  readonly asked: Table<f64>
  /**
   * How many swaps of it suit both sides, whatever later proposers do: those that its owner can propose, and those
   * that others can.
   */
  readonly swapsOut: Table<i64>
  readonly swapsIn: Table<i64>
  /** In the swap that comes nearest to suiting both, what the worse-off side gains. */
  readonly bestSwap: Table<f64>
  /** The highest chance among the actions that it can be swapped for. */
  readonly counterpart: Table<f64>
  private readonly chance: Table<f64>
  private readonly owner: Table<i32>
  /** For the current proposer: the total weight of the deals that include the action. */
  private readonly weights: Table<f64>
  /** The action's worth to the current proposer, and to its owner. */
  private readonly toProposer: Table<f64>
  private readonly toOwner: Table<f64>
  /** What those two gain on top, if it completes a goal together with the action that the proposer is offering. */
  private readonly jointGain: Table<f64>
  private readonly jointPartnerGain: Table<f64>
  /** What the action that the proposer is offering is worth to this one's owner. */
  private readonly paid: Table<f64>
  private readonly favourites: Table<i32> = table<i32>(FAVOURITES + 1)

  constructor(private readonly outcome: OutcomeModel) {
    this.unclaimed = byPlace(outcome)
    this.leftToOwner = byPlace(outcome)
    this.offered = byPlace(outcome)
    this.asked = byPlace(outcome)
    this.swapsOut = changetype<Table<i64>>(byPlace(outcome))
    this.swapsIn = changetype<Table<i64>>(byPlace(outcome))
    this.bestSwap = byPlace(outcome)
    this.counterpart = byPlace(outcome)
    this.chance = byPlace(outcome)
    this.owner = table<i32>(outcome.incidence.actionCount + 1)
    this.weights = byPlace(outcome)
    this.toProposer = byPlace(outcome)
    this.toOwner = byPlace(outcome)
    this.jointGain = byPlace(outcome)
    this.jointPartnerGain = byPlace(outcome)
    this.paid = table<f64>(outcome.players + 1)
  }

  estimate(): void {
    const outcome = this.outcome
    const count = outcome.openCount
    for (let i = 0; i < count; i++) {
      const action = outcome.open[i]
      this.chance[i] = outcome.chance[action]
      this.owner[i] = outcome.owner[action]
      this.toOwner[i] = outcome.worth[action * outcome.players + this.owner[i]]
      this.unclaimed[i] = 1
      this.bestSwap[i] = -10 * outcome.scale
      this.offered[i] = 0
      this.asked[i] = 0
      this.swapsOut[i] = 0
      this.swapsIn[i] = 0
      this.counterpart[i] = 0
    }
    this.owner[count] = outcome.players
    this.unclaimed[count] = 0
    this.paid[outcome.players] = -Infinity
    for (let place = outcome.negotiation.order.length - 1; place >= 0; place--) {
      const proposer = outcome.negotiation.order[place]
      for (let i = outcome.firstOpen[proposer]; i < outcome.firstOpen[proposer + 1]; i++)
        this.leftToOwner[i] = this.unclaimed[i]
      if (outcome.turnsLeft[proposer] > 0) this.allotTurns(proposer, this.weighDeals(proposer))
    }
  }

  /** A short cut for `estimate` when the chances have changed but no worth has: only `counterpart` can differ. */
  reviseCounterparts(): void {
    const count = this.outcome.openCount
    const chance = this.chance
    const favourites = this.favourites
    for (let i = 0; i < count; i++) {
      chance[i] = this.outcome.chance[this.outcome.open[i]]
      let rank = min(i, FAVOURITES)
      for (; rank > 0 && chance[favourites[rank - 1]] < chance[i]; rank--)
        favourites[rank] = favourites[rank - 1]
      favourites[rank] = i
    }
    const listed = min(count, FAVOURITES)
    for (let i = 0; i < count; i++) {
      let rank = 0
      while (rank < listed && !this.suitsBoth(i, favourites[rank])) rank++
      let highest = 0.0
      if (rank < listed) highest = chance[favourites[rank]]
      else
        for (let j = 0; j < count; j++) if (chance[j] > highest && this.suitsBoth(i, j)) highest = chance[j]
      this.counterpart[i] = highest
    }
  }

  @inline
  private suitsBoth(i: i32, j: i32): bool {
    const outcome = this.outcome
    const p = this.owner[i]
    const q = this.owner[j]
    return (
      q !== p &&
      (outcome.turnsLeft[p] > 0 || outcome.turnsLeft[q] > 0) &&
      this.toOwner[i] + outcome.worth[outcome.open[j] * outcome.players + p] >= -outcome.tolerance &&
      this.toOwner[j] + outcome.worth[outcome.open[i] * outcome.players + q] >= -outcome.tolerance
    )
  }

  /** Fills `weights` for one proposer, and returns the total weight of its deals. */
  private weighDeals(proposer: i32): f64 {
    const outcome = this.outcome
    const count = outcome.openCount
    const worth = outcome.worth.from(proposer)
    const players = outcome.players
    const toProposer = this.toProposer
    for (let j = 0; j < count; j++) toProposer[j] = worth[outcome.open[j] * players]
    const tolerance = f64x2.splat(outcome.tolerance)
    const least = f64x2.neg(tolerance)
    const scale = f64x2.splat(outcome.scale)
    let total = 0.0
    for (let at: usize = 0, end = <usize>(8 * count); at < end; at += 16) {
      const gains = f64x2.mul(pairAt(this.unclaimed, at), pairAt(toProposer, at))
      const counts = v128.and(f64x2.gt(gains, tolerance), f64x2.ge(pairAt(this.toOwner, at), least))
      const weights = v128.and(counts, dealWeights(gains, scale))
      setPair(this.weights, at, weights)
      total = addBoth(total, weights)
    }
    for (let i = outcome.firstOpen[proposer]; i < outcome.firstOpen[proposer + 1]; i++) {
      const action = outcome.open[i]
      const joint = this.noteJointGoals(action, 1)
      for (let p = 0; p < players; p++) this.paid[p] = outcome.worth[action * players + p]
      this.paid[proposer] = -Infinity
      this.countSwaps(i)
      total += this.weighSwaps(i)
      if (joint) this.noteJointGoals(action, 0)
    }
    return total
  }

  @inline
  private static paidAt(paid: Table<f64>, owner: Table<i32>, offset: usize): v128 {
    const owners = owner.address(0) + (offset >> 1)
    const first = v128.load64_splat(paid.address(load<i32>(owners)))
    return v128.load64_lane(paid.address(load<i32>(owners, 4)), first, 1)
  }

  /** Records the statistics of both actions in every swap of the proposer's open action `i` for another player's. */
  private countSwaps(i: i32): void {
    const paid = this.paid
    const owner = this.owner
    const toProposer = this.toProposer
    const toOwner = this.toOwner
    const bestSwap = this.bestSwap
    const swapsIn = changetype<Table<f64>>(this.swapsIn)
    const chance = this.chance
    const counterpart = this.counterpart
    const least = f64x2.splat(-this.outcome.tolerance)
    const given = f64x2.splat(toOwner[i])
    const ownChance = f64x2.splat(chance[i])
    let best = f64x2.splat(bestSwap[i])
    let likeliest = f64x2.splat(counterpart[i])
    let swaps = i64x2.splat(0)
    for (let at: usize = 0, end = <usize>(8 * this.outcome.openCount); at < end; at += 16) {
      const mine = f64x2.add(given, pairAt(toProposer, at))
      const margins = f64x2.pmin(mine, f64x2.add(DemandModel.paidAt(paid, owner, at), pairAt(toOwner, at)))
      // A comparison gives −1 where it holds.
      const suits = f64x2.ge(margins, least)
      best = f64x2.pmax(best, margins)
      swaps = i64x2.sub(swaps, suits)
      likeliest = f64x2.pmax(likeliest, v128.and(suits, pairAt(chance, at)))
      setPair(bestSwap, at, f64x2.pmax(pairAt(bestSwap, at), margins))
      setPair(swapsIn, at, i64x2.sub(pairAt(swapsIn, at), suits))
      setPair(counterpart, at, f64x2.pmax(pairAt(counterpart, at), v128.and(suits, ownChance)))
    }
    bestSwap[i] = higher(f64x2.extract_lane(best, 0), f64x2.extract_lane(best, 1))
    counterpart[i] = higher(f64x2.extract_lane(likeliest, 0), f64x2.extract_lane(likeliest, 1))
    this.swapsOut[i] = i64x2.extract_lane(swaps, 0) + i64x2.extract_lane(swaps, 1)
  }

  /** Weighs the same swaps by what later proposers have left of the two actions, and returns their total weight. */
  private weighSwaps(i: i32): f64 {
    const paid = this.paid
    const owner = this.owner
    const toProposer = this.toProposer
    const toOwner = this.toOwner
    const unclaimed = this.unclaimed
    const weights = this.weights
    const tolerance = f64x2.splat(this.outcome.tolerance)
    const least = f64x2.neg(tolerance)
    const scale = f64x2.splat(this.outcome.scale)
    const ownLeft = f64x2.splat(unclaimed[i])
    const givenLeft = f64x2.splat(unclaimed[i] * toOwner[i])
    let total = 0.0
    for (let at: usize = 0, end = <usize>(8 * this.outcome.openCount); at < end; at += 16) {
      const left = pairAt(unclaimed, at)
      const gains = f64x2.add(givenLeft, f64x2.mul(left, pairAt(toProposer, at)))
      const paidLeft = f64x2.mul(ownLeft, DemandModel.paidAt(paid, owner, at))
      const partnerGains = f64x2.add(paidLeft, f64x2.mul(left, pairAt(toOwner, at)))
      const counts = v128.and(f64x2.gt(gains, tolerance), f64x2.ge(partnerGains, least))
      const pair = v128.and(counts, dealWeights(gains, scale))
      setPair(weights, at, f64x2.add(pairAt(weights, at), pair))
      total = addBoth(total, pair)
    }
    weights[i] += total
    return total
  }

  /**
   * Adds to `toProposer` and `toOwner` the all-or-nothing goals that lack only action `a` and one action of another
   * player, and says if there are any. A `weight` of 0 takes them out again.
   */
  private noteJointGoals(a: i32, weight: f64): bool {
    const outcome = this.outcome
    const players = outcome.players
    const goals = outcome.allOrNothingGoalsOf[a]
    const p = outcome.owner[a]
    let found = false
    for (let g = 0; g < goals.length; g++) {
      if (outcome.missing[goals[g]] !== 2) continue
      const requires = outcome.requires[goals[g]]
      const utilities = outcome.incidence.utility.from(goals[g] * players)
      for (let k = 0; k < requires.length; k++) {
        const b = requires[k]
        const j = outcome.placeOf[b]
        const q = outcome.owner[b]
        if (j < 0 || q === p) continue
        const uncounted = 1 - outcome.chance[a] - outcome.chance[b]
        this.jointGain[j] = weight * (this.jointGain[j] + uncounted * utilities[p])
        this.jointPartnerGain[j] = weight * (this.jointPartnerGain[j] + uncounted * utilities[q])
        this.toProposer[j] = outcome.worth[b * players + p] + this.jointGain[j]
        this.toOwner[j] = outcome.worth[b * players + q] + this.jointPartnerGain[j]
        found = true
      }
    }
    return found
  }

  /** Spreads the proposer's remaining turns over the actions, in proportion to `weights`. */
  private allotTurns(proposer: i32, total: f64): void {
    if (total === 0) return
    const outcome = this.outcome
    const turns = outcome.turnsLeft[proposer]
    const budget = outcome.negotiation.budget
    const firstOpen = outcome.firstOpen
    for (let j = 0, count = outcome.openCount; j < count; j++) {
      const owner = this.owner[j]
      const room = turns * min(budget, firstOpen[owner + 1] - firstOpen[owner])
      const wanted = f64x2.splat((room * this.weights[j]) / total)
      const share = f64x2.extract_lane(f64x2.pmin(wanted, f64x2.splat(1)), 0)
      // Its owner proposes only once here, so `offered` is still 0.
      const taken = select(this.offered, this.asked, owner === proposer)
      taken[j] += share
      this.unclaimed[j] *= 1 - share
    }
  }
}
