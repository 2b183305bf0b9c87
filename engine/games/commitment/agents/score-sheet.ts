// The working memory of `OfferScorer`, whose header explains the method. An offer's score is the sum of its two
// bundles' scores and of one entry from each joint interaction term. The search scores millions of offers, so all
// of it is in typed arrays that are used again.
import { bundlesOf, type Bundles } from '../rules/bundles'

// An offer has three scores, stored side by side: the change in the proposer's lens value, in the partner's, and in
// the proposer's real payoff, which breaks ties.
export const PROPOSER_VALUE = 0
export const PARTNER_VALUE = 1
export const PROPOSER_PAYOFF = 2
export const SCORES = 3

/** The bundles that one party could put into the offer, and what each scores alone. */
export class Side {
  readonly actions: number[] = []
  readonly scores: Float64Array
  bundles: Bundles = bundlesOf(0, 1)

  constructor(mostBundles: number) {
    this.scores = new Float64Array(SCORES * mostBundles)
  }

  /**
   * Adds to each bundle's scores what an interaction term gives when the other side commits nothing. `stake` lists
   * this side's actions that the goal requires, and `taken` receives how many of them each bundle holds. `stride`
   * is the distance between this side's entries in `table`.
   */
  addOneSidedPart(stake: readonly number[], taken: Uint8Array, table: Float64Array, stride: number): void {
    const { count, parent, added } = this.bundles
    const { actions, scores } = this
    for (let bundle = 1; bundle < count; bundle++) {
      const action = actions[added[bundle]]
      let hits = taken[parent[bundle]]
      for (let i = 0; i < stake.length; i++) if (stake[i] === action) hits++
      taken[bundle] = hits
      if (hits === 0) continue
      const at = SCORES * stride * hits
      for (let s = 0; s < SCORES; s++) scores[SCORES * bundle + s] += table[at + s] - table[s]
    }
  }
}

/** What one goal adds to an offer's scores beyond the additive weights. */
export interface InteractionTerm {
  /** By how many of the goal's actions the proposer commits, then how many the partner does, then score. */
  table: Float64Array
  /** By bundle: how many of the goal's actions it holds. */
  ownTaken: Uint8Array
  partnerTaken: Uint8Array
  /** By score: the most that its joint part adds to any offer. */
  bound: Float64Array
}

/** The scores of all the offers between two players. Scoring another pair overwrites them. */
export class ScoreSheet {
  readonly own: Side
  readonly partners: Side
  /** The first `jointCount` are in use, and depend on both sides' bundles. The others are free for reuse. */
  readonly interactions: InteractionTerm[] = []
  jointCount = 0

  constructor(
    readonly budget: number,
    readonly mostBundles: number,
  ) {
    this.own = new Side(mostBundles)
    this.partners = new Side(mostBundles)
  }

  clearInteractions(): void {
    this.jointCount = 0
  }

  /** A term to fill in. The next call returns the same one, unless `keepJointPart` comes between. */
  nextInteraction(): InteractionTerm {
    return (this.interactions[this.jointCount] ??= {
      table: new Float64Array(SCORES * (this.budget + 1) ** 2),
      ownTaken: new Uint8Array(this.mostBundles),
      partnerTaken: new Uint8Array(this.mostBundles),
      bound: new Float64Array(SCORES),
    })
  }

  /**
   * Keeps the term that was just filled in. Its one-sided parts are in the bundles' scores by now, so they are
   * subtracted: t(i, j) becomes t(i, j) − t(i, 0) − t(0, j) + t(0, 0).
   */
  keepJointPart(ownMost: number, partnerMost: number): void {
    const { table, bound } = this.nextInteraction()
    const row = SCORES * (this.budget + 1)
    for (let s = 0; s < SCORES; s++) {
      let most = 0
      for (let own = 1; own <= ownMost; own++) {
        for (let theirs = 1; theirs <= partnerMost; theirs++) {
          const at = own * row + SCORES * theirs + s
          table[at] += table[s] - table[own * row + s] - table[SCORES * theirs + s]
          most = Math.max(most, table[at])
        }
      }
      bound[s] = most
    }
    this.jointCount++
  }
}

let latest = new ScoreSheet(1, 1)

/** Episodes share a sheet, since a short one would spend longer making typed arrays than using them. */
export function scoreSheetFor(budget: number, mostBundles: number): ScoreSheet {
  if (latest.budget !== budget || latest.mostBundles < mostBundles)
    latest = new ScoreSheet(budget, mostBundles)
  return latest
}
