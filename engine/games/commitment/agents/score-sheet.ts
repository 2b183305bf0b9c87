import { bundlesOf, type Bundles } from '../rules/bundles'

// An offer changes three things that matter. Score arrays hold them side by side.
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
   * Adds to each bundle what a goal gives it when the other side commits nothing, and leaves in `taken` the
   * number of `stake`'s actions that it holds.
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

/** What a goal adds beyond the weights, by how many of its actions each side commits. */
interface InteractionTerm {
  table: Float64Array
  ownTaken: Uint8Array
  partnerTaken: Uint8Array
}

/** The scores of all the offers between two parties, valid until the next two are scored. */
export class ScoreSheet {
  readonly own: Side
  readonly partners: Side
  /** The first `jointBends` of these depend on both sides' bundles together. */
  readonly interactions: InteractionTerm[] = []
  jointCount = 0
  /** The most that the joint bends can add to each score. */
  readonly jointBound = new Float64Array(SCORES)

  constructor(
    readonly budget: number,
    readonly mostBundles: number,
  ) {
    this.own = new Side(mostBundles)
    this.partners = new Side(mostBundles)
  }

  clearInteractions(): void {
    this.jointCount = 0
    this.jointBound[PROPOSER_VALUE] = this.jointBound[PARTNER_VALUE] = this.jointBound[PROPOSER_PAYOFF] = 0
  }

  nextInteraction(): InteractionTerm {
    return (this.interactions[this.jointCount] ??= {
      table: new Float64Array(SCORES * (this.budget + 1) ** 2),
      ownTaken: new Uint8Array(this.mostBundles),
      partnerTaken: new Uint8Array(this.mostBundles),
    })
  }

  /** Keeps the spare bend, with only what neither side gets alone left in its table. */
  keepJointPart(ownMost: number, partnerMost: number): void {
    const { table } = this.nextInteraction()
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
      this.jointBound[s] += most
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
