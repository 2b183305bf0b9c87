// Scores every offer between two players without applying any. An offer is a bundle of the proposer's actions and a
// bundle of the partner's, and its scores are the changes that it makes to their values.
//
// A lens is nearly additive: an action adds a fixed weight, so a bundle scores its parent bundle's score plus one
// weight. Only two kinds of goal break that: an all-or-nothing goal that the offer could complete, and a goal that
// is or could become a credible threat. Each gets an interaction term, a small table of corrections indexed by how
// many of the goal's actions each side commits. What depends on one side alone is added to that side's bundles, and
// the rest is kept in the `ScoreSheet` for `OfferFinder` to add to each pair.
import { TOLERANCE } from '../../../input/numbers'
import { bundlesOf, countBundles } from '../rules/bundles'
import type { Incidence } from '../rules/incidence'
import type { Lens } from './lens'
import type { Position } from './position'
import type { Rules } from '../rules/settings'
import {
  PARTNER_VALUE,
  PROPOSER_PAYOFF,
  PROPOSER_VALUE,
  SCORES,
  scoreSheetFor,
  type ScoreSheet,
  type Side,
} from './score-sheet'

export const NO_ACTIONS: readonly number[] = []

export class OfferScorer {
  readonly sheet: ScoreSheet
  private readonly candidates: number[][]
  private readonly valueWeights: Float64Array
  private readonly payoffWeights: Float64Array
  /** By player: the goals that require one of its actions and may need an interaction term. */
  private readonly nonAdditiveGoals: number[][]

  constructor(
    private readonly incidence: Incidence,
    private readonly lens: Lens,
    private readonly payoff: Lens,
    private readonly budget: number,
    ties: Rules['ties'],
  ) {
    const { allOrNothing, sharedGoalsOf } = incidence
    // An action that no goal requires can only ever win a tie, and only under `last`.
    this.candidates = ties === 'last' ? incidence.actionsOf : incidence.requiredActionsOf
    this.valueWeights = lens.weights()
    this.payoffWeights = payoff.weights()
    this.nonAdditiveGoals = lens.countsThreats
      ? sharedGoalsOf
      : sharedGoalsOf.map((goals) => goals.filter((goal) => allOrNothing[goal]))
    const mostActions = this.candidates.reduce((most, actions) => Math.max(most, actions.length), 0)
    this.sheet = scoreSheetFor(budget, countBundles(mostActions, budget))
  }

  /** Fills in the sheet. False if there is nothing to offer. */
  score(position: Position, proposer: number, partner: number): boolean {
    const { sheet } = this
    const alone = partner === proposer
    this.scoreBundles(sheet.own, this.candidates[proposer], position, proposer, partner)
    this.scoreBundles(
      sheet.partners,
      alone ? NO_ACTIONS : this.candidates[partner],
      position,
      proposer,
      partner,
    )
    const ownCount = sheet.own.bundles.count
    const partnerCount = sheet.partners.bundles.count
    if (ownCount === 1 && partnerCount === 1) return false

    sheet.clearInteractions()
    const { stake, playerCount } = this.incidence
    if (ownCount > 1)
      for (const goal of this.nonAdditiveGoals[proposer])
        this.addInteraction(goal, position, proposer, partner)
    if (partnerCount === 1) return true
    for (const goal of this.nonAdditiveGoals[partner]) {
      if (ownCount === 1 || stake[goal * playerCount + proposer].length === 0)
        this.addInteraction(goal, position, proposer, partner)
    }
    return true
  }

  /** Lists the bundles of one side's open actions, and gives each the sum of its actions' weights. */
  private scoreBundles(
    side: Side,
    owned: readonly number[],
    position: Position,
    proposer: number,
    partner: number,
  ): void {
    const { hasRivals, rivalsOf, idle, playerCount } = this.incidence
    const { valueWeights, payoffWeights } = this
    const { actions, scores } = side
    let open = 0
    let idleOpen = 0
    for (let i = 0; i < owned.length; i++) {
      const action = owned[i]
      if (position.holds(action)) continue
      if (hasRivals && position.holdsAny(rivalsOf[action])) continue
      // Actions that affect nothing are interchangeable, so one full bundle of them is enough. The first are kept,
      // since the last bundle in offer order, which wins ties, holds those.
      if (!idle[action] || idleOpen++ < this.budget) actions[open++] = action
    }
    const { count, parent, added } = (side.bundles = bundlesOf(open, this.budget))
    for (let bundle = 1; bundle < count; bundle++) {
      const at = SCORES * bundle
      const from = SCORES * parent[bundle]
      const row = actions[added[bundle]] * playerCount
      scores[at + PROPOSER_VALUE] = scores[from + PROPOSER_VALUE] + valueWeights[row + proposer]
      scores[at + PARTNER_VALUE] = scores[from + PARTNER_VALUE] + valueWeights[row + partner]
      scores[at + PROPOSER_PAYOFF] = scores[from + PROPOSER_PAYOFF] + payoffWeights[row + proposer]
    }
  }

  /** Adds one goal's interaction term, unless the goal is additive over all offers between these two. */
  private addInteraction(goal: number, position: Position, proposer: number, partner: number): void {
    const missing = position.missing[goal]
    const { lens, payoff, budget, sheet } = this
    if (missing === 0 || (missing > 2 * budget && !lens.countsThreats)) return
    const { stake, utility, playerCount, allOrNothing } = this.incidence
    const ownStake = stake[goal * playerCount + proposer]
    const partnerStake = partner === proposer ? NO_ACTIONS : stake[goal * playerCount + partner]
    const atStake = ownStake.length + partnerStake.length
    if (missing > atStake && !(lens.countsThreats && position.opposed[goal] <= atStake)) return
    const ownOpen = position.open(ownStake)
    const partnerOpen = position.open(partnerStake)
    if (ownOpen + partnerOpen === 0) return
    const ownMost = Math.min(ownOpen, budget)
    const partnerMost = Math.min(partnerOpen, budget)
    const ownUtility = utility[goal * playerCount + proposer]
    const partnerUtility = utility[goal * playerCount + partner]
    const ownOpposes = ownUtility < -TOLERANCE
    const partnerOpposes = partnerUtility < -TOLERANCE
    // A goal is a credible threat to a player once nobody else who dislikes it can still block it.
    const noOtherOpponent =
      position.opposed[goal] === (ownOpposes ? ownOpen : 0) + (partnerOpposes ? partnerOpen : 0)
    const threatens = lens.countsThreats && noOtherOpponent && (ownOpposes || partnerOpposes)
    if (!threatens && !(allOrNothing[goal] && ownMost + partnerMost === missing)) return

    const term = sheet.nextInteraction()
    const { table } = term
    const width = budget + 1
    const ownSlope = lens.slope(goal, ownUtility)
    const partnerSlope = lens.slope(goal, partnerUtility)
    const payoffSlope = payoff.slope(goal, ownUtility)
    // Each entry is the goal's true term, less what the weights have already counted for those actions.
    for (let own = 0; own <= ownMost; own++) {
      for (let theirs = 0; theirs <= partnerMost; theirs++) {
        const at = SCORES * (own * width + theirs)
        const taken = own + theirs
        const left = missing - taken
        const proposerAlone = noOtherOpponent && (!partnerOpposes || theirs === partnerOpen)
        const partnerAlone =
          partner === proposer ? proposerAlone : noOtherOpponent && (!ownOpposes || own === ownOpen)
        table[at + PROPOSER_VALUE] = lens.term(goal, ownUtility, left, proposerAlone) - taken * ownSlope
        table[at + PARTNER_VALUE] = lens.term(goal, partnerUtility, left, partnerAlone) - taken * partnerSlope
        table[at + PROPOSER_PAYOFF] = payoff.term(goal, ownUtility, left, false) - taken * payoffSlope
      }
    }
    if (ownMost > 0) sheet.own.addOneSidedPart(ownStake, term.ownTaken, table, width)
    if (partnerMost > 0) sheet.partners.addOneSidedPart(partnerStake, term.partnerTaken, table, 1)
    if (ownMost > 0 && partnerMost > 0) sheet.keepJointPart(ownMost, partnerMost)
  }
}
