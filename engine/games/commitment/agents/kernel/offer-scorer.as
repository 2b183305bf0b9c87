// Scores every offer between two players without applying any. An offer is a bundle of the proposer's actions and a
// bundle of the partner's, and its scores are the changes that it makes to their values.
//
// A lens is nearly additive: an action adds a fixed weight, so a bundle scores its parent bundle's score plus one
// weight. Only two kinds of goal break that: an all-or-nothing goal that the offer could complete, and a goal that
// is or could become a credible threat. Each gets an interaction term, a small table of corrections indexed by how
// many of the goal's actions each side commits. What depends on one side alone is added to that side's bundles, and
// the rest is kept in the `ScoreSheet` for `OfferFinder` to add to each pair.
import { Incidence, Negotiation, TOLERANCE } from './game'
import { Lens } from './lens'
import { list, List, Table } from './memory'
import { Position } from './position'
import { PARTNER_VALUE, PROPOSER_PAYOFF, PROPOSER_VALUE, SCORES, ScoreSheet, Side } from './score-sheet'

@unmanaged
export class OfferScorer {
  private readonly budget: i32
  private readonly candidates: Table<List>
  private readonly valueWeights: Table<f64>
  private readonly payoffWeights: Table<f64>
  /** By player: the goals that require one of its actions and may need an interaction term. */
  private readonly nonAdditiveGoals: Table<List>
  private readonly noActions: List = list(0)

  constructor(
    private readonly incidence: Incidence,
    negotiation: Negotiation,
    private readonly lens: Lens,
    private readonly payoff: Lens,
    readonly sheet: ScoreSheet,
  ) {
    this.budget = negotiation.budget
    // An action that no goal requires can only ever win a tie, and only under `last`.
    this.candidates = negotiation.byPayoff ? incidence.requiredActionsOf : incidence.actionsOf
    this.valueWeights = lens.weights()
    this.payoffWeights = payoff.weights()
    this.nonAdditiveGoals = lens.countsThreats
      ? incidence.sharedGoalsOf
      : incidence.allOrNothingAmong(incidence.sharedGoalsOf, incidence.playerCount)
  }

  /** Fills in the sheet. False if there is nothing to offer. */
  score(position: Position, proposer: i32, partner: i32): bool {
    const sheet = this.sheet
    const asked = partner === proposer ? this.noActions : this.candidates[partner]
    this.scoreBundles(sheet.own, this.candidates[proposer], position, proposer, partner)
    this.scoreBundles(sheet.partners, asked, position, proposer, partner)
    const gives = sheet.own.count > 1
    const gets = sheet.partners.count > 1
    sheet.jointCount = 0
    const ownGoals = gives ? this.nonAdditiveGoals[proposer] : this.noActions
    for (let i = 0; i < ownGoals.length; i++) this.addInteraction(ownGoals[i], position, proposer, partner)
    const partnerGoals = gets ? this.nonAdditiveGoals[partner] : this.noActions
    for (let i = 0; i < partnerGoals.length; i++) {
      const goal = partnerGoals[i]
      if (!gives || this.incidence.stake[goal * this.incidence.playerCount + proposer].length === 0)
        this.addInteraction(goal, position, proposer, partner)
    }
    return gives || gets
  }

  /** Lists the bundles of one side's open actions, and gives each the sum of its actions' weights. */
  private scoreBundles(side: Side, owned: List, position: Position, proposer: i32, partner: i32): void {
    const incidence = this.incidence
    const actions = side.actions
    let open = 0
    let idleOpen = 0
    for (let i = 0; i < owned.length; i++) {
      const action = owned[i]
      if (incidence.hasRivals && position.holdsAny(incidence.rivalsOf[action])) continue
      const isOpen = i32(!position.holds(action))
      const isIdle = i32(incidence.isIdle(action))
      idleOpen += isOpen & isIdle
      // Actions that affect nothing are interchangeable, so one full bundle of them is enough. The first are kept,
      // since the last bundle in offer order, which wins ties, holds those.
      actions[open] = action
      open += isOpen & ~(isIdle & i32(idleOpen > this.budget))
    }
    actions.length = open

    const bundles = this.sheet.bundles
    const players = incidence.playerCount
    const toProposer = this.valueWeights.from(proposer)
    const toPartner = this.valueWeights.from(partner)
    const paid = this.payoffWeights.from(proposer)
    const count = bundles.counts[open]
    side.count = count
    for (let bundle = 1; bundle < count; bundle++) {
      const action = bundles.added(bundle, actions)
      const scores = side.scores.from(SCORES * bundle)
      const parents = side.scores.from(SCORES * bundles.parent[bundle])
      side.added[bundle] = action
      scores[PROPOSER_VALUE] = parents[PROPOSER_VALUE] + toProposer[action * players]
      scores[PARTNER_VALUE] = parents[PARTNER_VALUE] + toPartner[action * players]
      scores[PROPOSER_PAYOFF] = parents[PROPOSER_PAYOFF] + paid[action * players]
    }
  }

  /** Adds one goal's interaction term, unless the goal is additive over all offers between these two. */
  private addInteraction(goal: i32, position: Position, proposer: i32, partner: i32): void {
    const lens = this.lens
    const budget = this.budget
    const missing: i32 = position.missing[goal]
    if (missing === 0 || (missing > 2 * budget && !lens.countsThreats)) return
    const incidence = this.incidence
    const row = goal * incidence.playerCount
    const ownStake = incidence.stake[row + proposer]
    const partnerStake = partner === proposer ? this.noActions : incidence.stake[row + partner]
    const atStake = ownStake.length + partnerStake.length
    const opposed: i32 = lens.countsThreats ? position.opposed[goal] : i32.MAX_VALUE
    if (missing > atStake && opposed > atStake) return
    const ownOpen = position.open(ownStake)
    const partnerOpen = position.open(partnerStake)
    if (ownOpen + partnerOpen === 0) return
    const ownMost = min(ownOpen, budget)
    const partnerMost = min(partnerOpen, budget)
    const ownUtility = incidence.utility[row + proposer]
    const partnerUtility = incidence.utility[row + partner]
    const ownOpposes = ownUtility < -TOLERANCE
    const partnerOpposes = partnerUtility < -TOLERANCE
    // A goal is a credible threat to a player once nobody else who dislikes it can still block it.
    const noOtherOpponent = opposed === (ownOpposes ? ownOpen : 0) + (partnerOpposes ? partnerOpen : 0)
    const threatens = noOtherOpponent && (ownOpposes || partnerOpposes)
    if (!threatens && !(incidence.allOrNothing[goal] && ownMost + partnerMost === missing)) return

    const sheet = this.sheet
    const term = sheet.nextInteraction(ownMost, partnerMost)
    const ownSlope = lens.slope(goal, ownUtility)
    const partnerSlope = lens.slope(goal, partnerUtility)
    const payoffSlope = this.payoff.slope(goal, ownUtility)
    // Each entry is the goal's true term, less what the weights have already counted for those actions.
    for (let own = 0; own <= ownMost; own++) {
      for (let theirs = 0; theirs <= partnerMost; theirs++) {
        const entry = term.entries.from(SCORES * (own * term.width + theirs))
        const taken = own + theirs
        const left = missing - taken
        const proposerAlone = noOtherOpponent && (!partnerOpposes || theirs === partnerOpen)
        const partnerAlone =
          partner === proposer ? proposerAlone : noOtherOpponent && (!ownOpposes || own === ownOpen)
        entry[PROPOSER_VALUE] = lens.term(goal, ownUtility, left, proposerAlone) - taken * ownSlope
        entry[PARTNER_VALUE] = lens.term(goal, partnerUtility, left, partnerAlone) - taken * partnerSlope
        entry[PROPOSER_PAYOFF] = this.payoff.term(goal, ownUtility, left, false) - taken * payoffSlope
      }
    }
    if (ownMost > 0) sheet.own.addOneSidedPart(ownStake, term.ownTaken, term.entries, term.width)
    if (partnerMost > 0) sheet.partners.addOneSidedPart(partnerStake, term.partnerTaken, term.entries, 1)
    if (ownMost > 0 && partnerMost > 0) sheet.keepJointPart(ownMost, partnerMost)
  }
}
