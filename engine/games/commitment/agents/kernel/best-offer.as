// Finds the offer that is best for the proposer among those that do not lower the partner's value. It scans the
// pairs of bundles in the `ScoreSheet`, with two bounds. A bundle of the proposer's is skipped if it would be refused,
// or would not lead, even with the partner's most favourable bundle and the most that its interaction terms can add.
// In a large game it is then paired only with a shortlist of the partner's. Under `ties: payoff`, equal values go to
// the higher real payoff and then to the smaller offer. Under `ties: last`, they go to the last in offer order.
import { Incidence } from './game'
import { list, List, Table, table } from './memory'
import { OfferScorer } from './offer-scorer'
import { Position } from './position'
import { InteractionTerm, PARTNER_VALUE, PROPOSER_PAYOFF, PROPOSER_VALUE, SCORES } from './score-sheet'
import { FEWEST_TO_SHORTLIST, Shortlists } from './shortlists'

/** Whether an offer displaces the best so far, given by how much it exceeds it in value, payoff and size. */
@inline
export function beats(value: f64, payoff: f64, size: i32, tolerance: f64, byPayoff: bool): bool {
  if (value > tolerance) return true
  return byPayoff && value >= -tolerance && (payoff > tolerance || (payoff >= -tolerance && size < 0))
}

@unmanaged
export class OfferFinder {
  /** The interaction terms in which the proposer's bundle takes part. With many goals they are few of them all. */
  private readonly touched: Table<InteractionTerm>
  private readonly shortlists: Shortlists
  private readonly actions: List

  constructor(
    private readonly incidence: Incidence,
    private readonly scorer: OfferScorer,
    private readonly byPayoff: bool,
  ) {
    this.touched = table<InteractionTerm>(incidence.goalCount)
    this.shortlists = new Shortlists(scorer.sheet.bundles.parent.length)
    this.actions = list(2 * scorer.sheet.bundles.counts.length)
  }

  /** The actions of the best offer that the partner would accept, if it judged by the same lens. */
  best(position: Position, proposer: i32, partner: i32): List {
    return this.scorer.score(position, proposer, partner) ? this.pick() : this.actionsIn(0, 0)
  }

  /** Only a strictly better offer displaces the best so far, so under `last` the scan runs backwards. */
  private pick(): List {
    const sheet = this.scorer.sheet
    const ownCount = sheet.own.count
    const partnerCount = sheet.partners.count
    const partnerScores = sheet.partners.scores
    const sizes = sheet.bundles.size
    const byPayoff = this.byPayoff
    const touched = this.touched
    const tolerance = this.incidence.tolerance
    this.shortlists.drawUp(sheet.partners, min(ownCount, partnerCount) >= FEWEST_TO_SHORTLIST)
    let mostValues = f64x2.splat(0)
    let mostPayoffs = f64x2.splat(0)
    for (let at = SCORES; at < SCORES * partnerCount; at += SCORES) {
      mostValues = f64x2.pmax(mostValues, v128.load(partnerScores.address(at + PROPOSER_VALUE)))
      mostPayoffs = f64x2.pmax(mostPayoffs, v128.load64_zero(partnerScores.address(at + PROPOSER_PAYOFF)))
    }
    const mostValue = f64x2.extract_lane(mostValues, 0)
    const mostPartnerValue = f64x2.extract_lane(mostValues, 1)
    const mostPayoff = f64x2.extract_lane(mostPayoffs, 0)

    // The best so far is the pass, which scores 0. Under `last` it loses ties, so it starts just below 0.
    let bestValue = byPayoff ? 0.0 : -2 * tolerance
    let bestPayoff = 0.0
    let bestSize = 0
    let bestOwn = 0
    let bestTheirs = 0
    for (let i = 0; i < ownCount; i++) {
      const mine = byPayoff ? i : ownCount - 1 - i
      const own = sheet.own.scores.from(SCORES * mine)
      const ownValue = own[PROPOSER_VALUE]
      const ownPartnerValue = own[PARTNER_VALUE]
      const ownPayoff = own[PROPOSER_PAYOFF]
      const ownSize = sizes[mine]
      let topValue = ownValue + mostValue
      let topPartnerValue = ownPartnerValue + mostPartnerValue
      let topPayoff = ownPayoff + mostPayoff
      let touchedCount = 0
      for (let b = 0; b < sheet.jointCount; b++) {
        const term = sheet.interactions[b]
        if (term.ownTaken[mine] === 0) continue
        touched[touchedCount] = term
        touchedCount++
        topValue += term.bound[PROPOSER_VALUE]
        topPartnerValue += term.bound[PARTNER_VALUE]
        topPayoff += term.bound[PROPOSER_PAYOFF]
      }
      if (topPartnerValue < -tolerance) continue
      if (!beats(topValue - bestValue, topPayoff - bestPayoff, ownSize - bestSize, tolerance, byPayoff))
        continue
      const shortlist = this.shortlists.holding(bestValue - 2 * tolerance - (topValue - mostValue))
      for (let j = 0, listed = shortlist.length; j < listed; j++) {
        const theirs = shortlist[byPayoff ? j : listed - 1 - j]
        const partners = partnerScores.from(SCORES * theirs)
        let value = ownValue + partners[PROPOSER_VALUE]
        let partnerValue = ownPartnerValue + partners[PARTNER_VALUE]
        let payoff = ownPayoff + partners[PROPOSER_PAYOFF]
        for (let b = 0; b < touchedCount; b++) {
          const term = touched[b]
          const entry = term.entries.from(
            SCORES * (term.width * term.ownTaken[mine] + term.partnerTaken[theirs]),
          )
          value += entry[PROPOSER_VALUE]
          partnerValue += entry[PARTNER_VALUE]
          payoff += entry[PROPOSER_PAYOFF]
        }
        // Nearly every offer fails one of the two, and which one is hard to foresee, so they share a branch.
        if (i32(partnerValue < -tolerance) | i32(value - bestValue < -tolerance)) continue
        const size = ownSize + sizes[theirs]
        if (!beats(value - bestValue, payoff - bestPayoff, size - bestSize, tolerance, byPayoff)) continue
        if (this.incidence.hasRivals && this.incidence.holdsRivals(this.actionsIn(mine, theirs))) continue
        bestValue = value
        bestPayoff = payoff
        bestSize = size
        bestOwn = mine
        bestTheirs = theirs
      }
    }
    return this.actionsIn(bestOwn, bestTheirs)
  }

  private actionsIn(mine: i32, theirs: i32): List {
    const sheet = this.scorer.sheet
    this.actions.length = 0
    sheet.bundles.pushMembers(mine, sheet.own.actions, this.actions)
    sheet.bundles.pushMembers(theirs, sheet.partners.actions, this.actions)
    return this.actions
  }
}
