// The working memory of `OfferScorer`, whose header explains the method. An offer's score is the sum of its two
// bundles' scores and of one entry from each joint interaction term.
import { Bundles } from './game'
import { higher, isNone, list, List, none, Table, table, zeroed } from './memory'

// An offer has three scores, stored side by side: the change in the proposer's lens value, in the partner's, and in
// the proposer's real payoff, which breaks ties.
export const PROPOSER_VALUE = 0
export const PARTNER_VALUE = 1
export const PROPOSER_PAYOFF = 2
export const SCORES = 3

/** The bundles that one party could put into the offer, and what each scores alone. */
@unmanaged
export class Side {
  readonly actions: List
  /** By bundle: the action that it adds to its parent. */
  readonly added: Table<i32>
  readonly scores: Table<f64>
  /** How many bundles there are of `actions`. */
  count: i32 = 1

  constructor(private readonly bundles: Bundles) {
    this.actions = list(bundles.counts.length)
    this.added = table<i32>(bundles.parent.length)
    const scores = table<f64>(SCORES * bundles.parent.length)
    for (let s = 0; s < SCORES; s++) scores[s] = 0
    this.scores = scores
  }

  /**
   * Adds to each bundle's scores what an interaction term gives when the other side commits nothing. `stake` lists
   * this side's actions that the goal requires, and `taken` receives how many of them each bundle holds. `stride`
   * is the distance between this side's entries in `entries`.
   */
  addOneSidedPart(stake: List, taken: Table<u8>, entries: Table<f64>, stride: i32): void {
    const parent = this.bundles.parent
    const added = this.added
    taken[0] = 0
    for (let bundle = 1, count = this.count; bundle < count; bundle++) {
      let hits: i32 = taken[parent[bundle]]
      for (let i = 0; i < stake.length; i++) hits += i32(stake[i] === added[bundle])
      taken[bundle] = <u8>hits
      // With no hits it adds 0, which is quicker than to ask.
      const entry = entries.from(SCORES * stride * hits)
      const scores = this.scores.from(SCORES * bundle)
      scores[PROPOSER_VALUE] += entry[PROPOSER_VALUE] - entries[PROPOSER_VALUE]
      scores[PARTNER_VALUE] += entry[PARTNER_VALUE] - entries[PARTNER_VALUE]
      scores[PROPOSER_PAYOFF] += entry[PROPOSER_PAYOFF] - entries[PROPOSER_PAYOFF]
    }
  }
}

/** What one goal adds to an offer's scores beyond the additive weights. */
@unmanaged
export class InteractionTerm {
  /** By how many of the goal's actions the proposer commits, then how many the partner does, then score. */
  entries: Table<f64> = none<Table<f64>>()
  /** How many entries there are for each number of the proposer's actions, and room for how many in all. */
  width: i32 = 0
  room: i32 = 0
  /** By bundle: how many of the goal's actions it holds. */
  readonly ownTaken: Table<u8>
  readonly partnerTaken: Table<u8>
  /** By score: the most that its joint part adds to any offer. */
  readonly bound: Table<f64> = table<f64>(SCORES)

  constructor(mostBundles: i32) {
    this.ownTaken = table<u8>(mostBundles)
    this.partnerTaken = table<u8>(mostBundles)
  }
}

/** The scores of all the offers between two players. Scoring another pair overwrites them. */
@unmanaged
export class ScoreSheet {
  readonly own: Side
  readonly partners: Side
  /** The first `jointCount` are in use, and depend on both sides' bundles. The others are free for reuse. */
  readonly interactions: Table<InteractionTerm>
  jointCount: i32 = 0

  constructor(
    readonly bundles: Bundles,
    goalCount: i32,
  ) {
    this.own = new Side(bundles)
    this.partners = new Side(bundles)
    this.interactions = zeroed<InteractionTerm>(goalCount)
  }

  /** A term to fill in. The next call returns the same one, unless `keepJointPart` comes between. */
  nextInteraction(ownMost: i32, partnerMost: i32): InteractionTerm {
    if (isNone(this.interactions[this.jointCount]))
      this.interactions[this.jointCount] = new InteractionTerm(this.bundles.parent.length)
    const term = this.interactions[this.jointCount]
    term.width = partnerMost + 1
    if (term.room < (ownMost + 1) * term.width) {
      term.room = 2 * (ownMost + 1) * term.width
      term.entries = table<f64>(SCORES * term.room)
    }
    return term
  }

  /**
   * Keeps the term that was just filled in. Its one-sided parts are in the bundles' scores by now, so they are
   * subtracted: t(i, j) becomes t(i, j) − t(i, 0) − t(0, j) + t(0, 0).
   */
  keepJointPart(ownMost: i32, partnerMost: i32): void {
    const term = this.interactions[this.jointCount]
    const entries = term.entries
    const row = SCORES * term.width
    for (let s = 0; s < SCORES; s++) {
      let most = 0.0
      for (let own = 1; own <= ownMost; own++) {
        for (let theirs = 1; theirs <= partnerMost; theirs++) {
          const at = own * row + SCORES * theirs + s
          entries[at] += entries[s] - entries[own * row + s] - entries[SCORES * theirs + s]
          most = higher(most, entries[at])
        }
        // Where the partner commits none of the goal's actions, there is no joint part.
        entries[own * row + s] = 0
      }
      term.bound[s] = most
    }
    this.jointCount++
  }
}
