// Finds the best offer to a pair: three bundles, of which the partners' are not empty. As in `OfferScorer`, a bundle
// scores the sum of its actions' weights, and a goal that is not additive over these offers gets an interaction term:
// a table of corrections, indexed by how many of the goal's actions each party commits. A term that one party alone
// takes part in goes into that party's bundles. The scan skips a bundle, or two, that would be refused or would not
// lead even with the most that the rest can add.
import { beats } from './best-offer'
import { Bundles, Incidence, Negotiation, TOLERANCE } from './game'
import { Lens } from './lens'
import { higher, isNone, list, List, none, Table, table, zeroed } from './memory'
import { Position } from './position'

const PARTIES = 3
// An offer has four scores, side by side: the change in each party's lens value, the proposer's first, and then in
// the proposer's real payoff.
const PAYOFF = 3
const SCORES = 4

@unmanaged
class Party {
  player: i32 = 0
  readonly actions: List
  readonly scores: Table<f64>
  /** How many bundles there are of `actions`. */
  count: i32 = 0
  // For the goal in hand: how many of its actions that the goal requires are open, how many it can give at once, how
  // many stand in the way of a threat, and how far apart its entries in the goal's table are.
  open: i32 = 0
  most: i32 = 0
  blocking: i32 = 0
  stride: i32 = 0
  utility: f64 = 0

  constructor(bundles: Bundles) {
    this.actions = list(bundles.counts.length)
    this.scores = zeroed<f64>(SCORES * bundles.parent.length)
  }

  /** How many of the goal's actions it gives in an entry of the goal's table. */
  takenIn(entry: i32): i32 {
    return (entry / this.stride) % (this.most + 1)
  }
}

@unmanaged
class Interaction {
  entries: Table<f64> = none<Table<f64>>()
  count: i32 = 0
  room: i32 = 0
  /** By bundle, then party. The three offsets of an offer add up to its place in `entries`. */
  readonly offsets: Table<i32>

  constructor(mostBundles: i32) {
    this.offsets = zeroed<i32>(PARTIES * mostBundles)
  }
}

/** The highest of one score in a table of them, from the entry at `first` on. */
function highest(scores: Table<f64>, score: i32, first: i32, count: i32): f64 {
  let most = scores[SCORES * first + score]
  for (let entry = first; entry < count; entry++) most = higher(most, scores[SCORES * entry + score])
  return most
}

@unmanaged
export class PairOfferFinder {
  private readonly valueWeights: Table<f64>
  private readonly payoffWeights: Table<f64>
  private readonly parties: Table<Party>
  /** The first `interactionCount` are in use. */
  private readonly interactions: Table<Interaction>
  private interactionCount: i32 = 0
  /** By score: the most that an offer can gain once one bundle is chosen, and once two are. */
  private readonly afterOne: Table<f64> = table<f64>(SCORES)
  private readonly afterTwo: Table<f64> = table<f64>(SCORES)
  private bestActions: List
  private bestValue: f64 = 0
  private bestPayoff: f64 = 0
  private challenger: List

  constructor(
    private readonly incidence: Incidence,
    private readonly negotiation: Negotiation,
    private readonly bundles: Bundles,
    private readonly lens: Lens,
    private readonly payoff: Lens,
  ) {
    this.valueWeights = lens.weights()
    this.payoffWeights = payoff.weights()
    const parties = table<Party>(PARTIES)
    for (let p = 0; p < PARTIES; p++) parties[p] = new Party(bundles)
    this.parties = parties
    this.interactions = zeroed<Interaction>(incidence.goalCount)
    this.bestActions = list(PARTIES * bundles.counts.length)
    this.challenger = list(PARTIES * bundles.counts.length)
  }

  /** The actions of the best offer that both would accept, if they judged by the same lens. */
  best(position: Position, proposer: i32, first: i32, second: i32): List {
    const parties = this.parties
    this.seat(parties[0], proposer, position)
    this.seat(parties[1], first, position)
    this.seat(parties[2], second, position)
    this.bestActions.length = 0
    if (parties[1].count === 1 || parties[2].count === 1) return this.bestActions
    for (let p = 0; p < PARTIES; p++) this.scoreBundles(parties[p])
    this.interactionCount = 0
    for (let p = 0; p < PARTIES; p++) {
      const goals = this.incidence.sharedGoalsOf[parties[p].player]
      for (let i = 0; i < goals.length; i++) {
        let isNew = true
        for (let earlier = 0; earlier < p; earlier++)
          if (this.stakeOf(parties[earlier], goals[i]).length > 0) isNew = false
        if (isNew) this.addInteraction(goals[i], position)
      }
    }
    this.pick()
    return this.bestActions
  }

  private stakeOf(party: Party, goal: i32): List {
    return this.incidence.stake[goal * this.incidence.playerCount + party.player]
  }

  /**
   * An action that affects nothing still lets its owner be one of a pair. Such actions are interchangeable, so only
   * those that would win the tie are kept: the last under `payoff`, and a full bundle of the first under `last`.
   */
  private seat(party: Party, player: i32, position: Position): void {
    const incidence = this.incidence
    const owned = incidence.actionsOf[player]
    let lastIdle = -1
    for (let i = 0; i < owned.length; i++)
      if (incidence.isIdle(owned[i]) && !position.holds(owned[i])) lastIdle = owned[i]
    party.player = player
    party.actions.length = 0
    for (let i = 0, idleOpen = 0; i < owned.length; i++) {
      const action = owned[i]
      if (position.holds(action) || position.holdsAny(incidence.rivalsOf[action])) continue
      if (
        !incidence.isIdle(action) ||
        (this.negotiation.byPayoff ? action === lastIdle : idleOpen++ < this.negotiation.budget)
      )
        party.actions.push(action)
    }
    party.count = this.bundles.counts[party.actions.length]
  }

  private scoreBundles(party: Party): void {
    for (let bundle = 1; bundle < party.count; bundle++) {
      const scores = party.scores.from(SCORES * bundle)
      const parents = party.scores.from(SCORES * this.bundles.parent[bundle])
      const row = this.bundles.added(bundle, party.actions) * this.incidence.playerCount
      for (let s = 0; s < PAYOFF; s++)
        scores[s] = parents[s] + this.valueWeights[row + this.parties[s].player]
      scores[PAYOFF] = parents[PAYOFF] + this.payoffWeights[row + this.parties[0].player]
    }
  }

  private addInteraction(goal: i32, position: Position): void {
    const incidence = this.incidence
    const missing: i32 = position.missing[goal]
    if (missing === 0 || !(incidence.allOrNothing[goal] || this.lens.countsThreats)) return
    let entryCount = 1
    let most = 0
    let blocking = 0
    let takingPart = 0
    for (let p = PARTIES - 1; p >= 0; p--) {
      const party = this.parties[p]
      party.utility = incidence.utility[goal * incidence.playerCount + party.player]
      party.open = position.open(this.stakeOf(party, goal))
      party.most = min(party.open, this.negotiation.budget)
      party.blocking = party.utility < -TOLERANCE ? party.open : 0
      party.stride = entryCount
      entryCount *= party.most + 1
      most += party.most
      blocking += party.blocking
      takingPart += i32(party.most > 0)
    }
    // A goal is a credible threat to a player once nobody else who dislikes it can still block it.
    const threatens = this.lens.countsThreats && <i32>position.opposed[goal] === blocking
    if (!threatens && !(incidence.allOrNothing[goal] && most === missing)) return

    const interaction = this.nextInteraction(entryCount)
    this.tabulate(interaction, goal, missing, threatens)
    for (let p = 0; p < PARTIES; p++) {
      const party = this.parties[p]
      const stake = this.stakeOf(party, goal)
      const offsets = interaction.offsets.from(p)
      for (let bundle = 1; bundle < party.count; bundle++) {
        const step = stake.includes(this.bundles.added(bundle, party.actions)) ? SCORES * party.stride : 0
        const offset = offsets[PARTIES * this.bundles.parent[bundle]] + step
        offsets[PARTIES * bundle] = offset
        if (takingPart > 1) continue
        for (let s = 0; s < SCORES; s++) party.scores[SCORES * bundle + s] += interaction.entries[offset + s]
      }
    }
    if (takingPart > 1) this.interactionCount++
  }

  private nextInteraction(entryCount: i32): Interaction {
    if (isNone(this.interactions[this.interactionCount]))
      this.interactions[this.interactionCount] = new Interaction(this.bundles.parent.length)
    const interaction = this.interactions[this.interactionCount]
    interaction.count = entryCount
    if (interaction.room < entryCount) {
      interaction.room = 2 * entryCount
      interaction.entries = table<f64>(SCORES * interaction.room)
    }
    return interaction
  }

  /** Each entry is the change in the goal's true term, less what the weights have already counted. */
  private tabulate(interaction: Interaction, goal: i32, missing: i32, threatens: bool): void {
    const parties = this.parties
    const entries = interaction.entries
    for (let entry = 0; entry < interaction.count; entry++) {
      let taken = 0
      for (let p = 0; p < PARTIES; p++) taken += parties[p].takenIn(entry)
      for (let s = 0; s < SCORES; s++) {
        const lens = s === PAYOFF ? this.payoff : this.lens
        const utility = parties[s === PAYOFF ? 0 : s].utility
        let unopposed = threatens
        for (let p = 0; p < PARTIES; p++)
          if (p !== s && parties[p].blocking > 0 && parties[p].takenIn(entry) !== parties[p].open)
            unopposed = false
        entries[SCORES * entry + s] =
          lens.term(goal, utility, missing - taken, unopposed) - taken * lens.slope(goal, utility)
      }
    }
    for (let at = SCORES * interaction.count - 1; at >= 0; at--) entries[at] -= entries[at % SCORES]
  }

  @inline
  private leads(value: f64, firsts: f64, seconds: f64, payoff: f64, size: i32): bool {
    const tolerance = this.incidence.tolerance
    const larger = size - this.bestActions.length
    return (
      firsts >= -tolerance &&
      seconds >= -tolerance &&
      beats(value - this.bestValue, payoff - this.bestPayoff, larger, tolerance, this.negotiation.byPayoff)
    )
  }

  private findBounds(): void {
    const first = this.parties[1]
    const second = this.parties[2]
    for (let s = 0; s < SCORES; s++) {
      let most = highest(second.scores, s, 1, second.count)
      for (let i = 0; i < this.interactionCount; i++)
        most += highest(this.interactions[i].entries, s, 0, this.interactions[i].count)
      this.afterTwo[s] = most
      this.afterOne[s] = highest(first.scores, s, 1, first.count) + most
    }
  }

  /** Only a strictly better offer displaces the best so far, so under `last` the scan runs backwards. */
  private pick(): void {
    this.findBounds()
    const byPayoff = this.negotiation.byPayoff
    const sizes = this.bundles.size
    const own = this.parties[0]
    const first = this.parties[1]
    const second = this.parties[2]
    const one = this.afterOne
    const two = this.afterTwo
    // The best so far is the pass, which scores 0. Under `last` it loses ties, so it starts just below 0.
    this.bestValue = byPayoff ? 0 : -2 * this.incidence.tolerance
    this.bestPayoff = 0
    for (let i = 0; i < own.count; i++) {
      const a = byPayoff ? i : own.count - 1 - i
      const ofA = own.scores.from(SCORES * a)
      if (!this.leads(ofA[0] + one[0], ofA[1] + one[1], ofA[2] + one[2], ofA[3] + one[3], 0)) continue
      for (let j = 1; j < first.count; j++) {
        const b = byPayoff ? j : first.count - j
        const ofB = first.scores.from(SCORES * b)
        const b0 = ofA[0] + ofB[0]
        const b1 = ofA[1] + ofB[1]
        const b2 = ofA[2] + ofB[2]
        const b3 = ofA[PAYOFF] + ofB[PAYOFF]
        const size = sizes[a] + sizes[b]
        if (!this.leads(b0 + two[0], b1 + two[1], b2 + two[2], b3 + two[3], size)) continue
        for (let k = 1; k < second.count; k++) {
          const c = byPayoff ? k : second.count - k
          const ofC = second.scores.from(SCORES * c)
          let value = b0 + ofC[0]
          let firsts = b1 + ofC[1]
          let seconds = b2 + ofC[2]
          let payoff = b3 + ofC[PAYOFF]
          for (let n = 0; n < this.interactionCount; n++) {
            const offsets = this.interactions[n].offsets
            const at = offsets[PARTIES * a] + offsets[PARTIES * b + 1] + offsets[PARTIES * c + 2]
            const entry = this.interactions[n].entries.from(at)
            value += entry[0]
            firsts += entry[1]
            seconds += entry[2]
            payoff += entry[PAYOFF]
          }
          if (this.leads(value, firsts, seconds, payoff, size + sizes[c]))
            this.takeIfLegal(a, b, c, value, payoff)
        }
      }
    }
  }

  private takeIfLegal(a: i32, b: i32, c: i32, value: f64, payoff: f64): void {
    const actions = this.challenger
    actions.length = 0
    this.bundles.pushMembers(a, this.parties[0].actions, actions)
    this.bundles.pushMembers(b, this.parties[1].actions, actions)
    this.bundles.pushMembers(c, this.parties[2].actions, actions)
    if (this.incidence.holdsRivals(actions)) return
    this.challenger = this.bestActions
    this.bestActions = actions
    this.bestValue = value
    this.bestPayoff = payoff
  }
}
