// Offers are never played out to be scored. Most of an offer's worth is a sum of fixed weights, one for each
// action. The few goals that bend that sum, by completing or by being a threat, add a small table each.
import { TOLERANCE } from '../numbers'
import { bundlesOf, countBundles, pushMembers, type Bundles } from './bundles'
import type { Incidence } from './incidence'
import type { Lens } from './lens'
import type { Position } from './position'
import type { Rules } from './rules'

// An offer changes three things that matter. Score arrays hold them side by side.
const PROPOSER_VALUE = 0
const PARTNER_VALUE = 1
const PROPOSER_PAYOFF = 2
const SCORES = 3

const NO_ACTIONS: readonly number[] = []

/** The bundles that one party could put into the offer, and what each scores alone. */
class Side {
  readonly actions: number[] = []
  readonly scores: Float64Array
  bundles!: Bundles

  constructor(mostBundles: number) {
    this.scores = new Float64Array(SCORES * mostBundles)
  }

  /** Fills `taken` with the number of `stake`'s actions in each bundle. */
  countIn(stake: readonly number[], taken: Uint8Array): void {
    const { count, parent, added } = this.bundles
    for (let bundle = 1; bundle < count; bundle++) {
      const action = this.actions[added[bundle]]
      let hits = taken[parent[bundle]]
      for (let i = 0; i < stake.length; i++) if (stake[i] === action) hits++
      taken[bundle] = hits
    }
  }
}

/** What a goal adds beyond the weights, by how many of its actions each side commits. */
interface Bend {
  table: Float64Array
  ownTaken: Uint8Array
  partnerTaken: Uint8Array
}

export class OfferFinder {
  private readonly candidates: number[][]
  private readonly valueWeights: Float64Array
  private readonly payoffWeights: Float64Array
  /** By player: the goals with a stake of theirs that can bend. */
  private readonly bendable: number[][]
  private readonly mostBundles: number
  private readonly own: Side
  private readonly partners: Side
  /** The first `jointBends` of these depend on both sides' bundles together. */
  private readonly bends: Bend[] = []
  private jointBends = 0
  /** The most that the joint bends can add to each score. */
  private readonly headroom = new Float64Array(SCORES)

  constructor(
    private readonly incidence: Incidence,
    private readonly lens: Lens,
    private readonly payoff: Lens,
    private readonly budget: number,
    private readonly ties: Rules['ties'],
  ) {
    const { playerCount, goalsOf, utility, allOrNothing } = incidence
    // An action that no goal requires can only ever win a tie, and only under `last`.
    this.candidates = ties === 'last' ? incidence.actionsOf : incidence.requiredActionsOf
    this.valueWeights = new Float64Array(goalsOf.length * playerCount)
    this.payoffWeights = new Float64Array(goalsOf.length * playerCount)
    goalsOf.forEach((goals, action) => {
      for (const goal of goals) {
        for (let p = 0; p < playerCount; p++) {
          this.valueWeights[action * playerCount + p] += lens.slope(goal, utility[goal * playerCount + p])
          this.payoffWeights[action * playerCount + p] += payoff.slope(goal, utility[goal * playerCount + p])
        }
      }
    })
    this.bendable = incidence.requiredActionsOf.map((actions) => {
      const goals: number[] = []
      for (const action of actions) {
        for (const goal of goalsOf[action]) {
          if ((allOrNothing[goal] || lens.countsThreats) && !goals.includes(goal)) goals.push(goal)
        }
      }
      return goals
    })
    this.mostBundles = countBundles(Math.max(...this.candidates.map((actions) => actions.length)), budget)
    this.own = new Side(this.mostBundles)
    this.partners = new Side(this.mostBundles)
  }

  /** The actions of the best offer that the partner would accept, if it judged by the same lens. */
  best(position: Position, proposer: number, partner: number): readonly number[] {
    return this.score(position, proposer, partner) ? this.pick() : NO_ACTIONS
  }

  /** Scores both sides' bundles. False if there is nothing to offer. */
  private score(position: Position, proposer: number, partner: number): boolean {
    const alone = partner === proposer
    this.load(this.own, this.candidates[proposer], position, proposer, partner)
    this.load(this.partners, alone ? NO_ACTIONS : this.candidates[partner], position, proposer, partner)
    if (this.own.bundles.count === 1 && this.partners.bundles.count === 1) return false

    this.jointBends = 0
    this.headroom[PROPOSER_VALUE] = this.headroom[PARTNER_VALUE] = this.headroom[PROPOSER_PAYOFF] = 0
    const { stake, playerCount } = this.incidence
    for (const goal of this.bendable[proposer]) this.bend(goal, position, proposer, partner)
    if (alone) return true
    for (const goal of this.bendable[partner]) {
      if (stake[goal * playerCount + proposer].length === 0) this.bend(goal, position, proposer, partner)
    }
    return true
  }

  private load(
    side: Side,
    owned: readonly number[],
    position: Position,
    proposer: number,
    partner: number,
  ): void {
    const { hasRivals, rivalsOf, playerCount } = this.incidence
    const { actions, scores } = side
    let open = 0
    for (let i = 0; i < owned.length; i++) {
      const action = owned[i]
      if (position.holds(action)) continue
      if (!hasRivals || position.open(rivalsOf[action]) === rivalsOf[action].length) actions[open++] = action
    }
    const { count, parent, added } = (side.bundles = bundlesOf(open, this.budget))
    for (let bundle = 1; bundle < count; bundle++) {
      const at = SCORES * bundle
      const from = SCORES * parent[bundle]
      const row = actions[added[bundle]] * playerCount
      scores[at + PROPOSER_VALUE] = scores[from + PROPOSER_VALUE] + this.valueWeights[row + proposer]
      scores[at + PARTNER_VALUE] = scores[from + PARTNER_VALUE] + this.valueWeights[row + partner]
      scores[at + PROPOSER_PAYOFF] = scores[from + PROPOSER_PAYOFF] + this.payoffWeights[row + proposer]
    }
  }

  /** Corrects the scores for one goal, if some offer between these two could bend it. */
  private bend(goal: number, position: Position, proposer: number, partner: number): void {
    const missing = position.missing[goal]
    const { lens, payoff, budget } = this
    if (missing === 0 || (missing > 2 * budget && !lens.countsThreats)) return
    const { stake, utility, playerCount, allOrNothing } = this.incidence
    const ownStake = stake[goal * playerCount + proposer]
    const partnerStake = partner === proposer ? NO_ACTIONS : stake[goal * playerCount + partner]
    const ownOpen = position.open(ownStake)
    const partnerOpen = position.open(partnerStake)
    if (ownOpen + partnerOpen === 0) return
    const ownMost = Math.min(ownOpen, budget)
    const partnerMost = Math.min(partnerOpen, budget)
    const ownUtility = utility[goal * playerCount + proposer]
    const partnerUtility = utility[goal * playerCount + partner]
    const ownOpposes = ownUtility < -TOLERANCE
    const partnerOpposes = partnerUtility < -TOLERANCE
    const leftToThem =
      position.opposed[goal] === (ownOpposes ? ownOpen : 0) + (partnerOpposes ? partnerOpen : 0)
    const threatens = lens.countsThreats && leftToThem && (ownOpposes || partnerOpposes)
    if (!threatens && !(allOrNothing[goal] && ownMost + partnerMost === missing)) return

    const bend = (this.bends[this.jointBends] ??= this.newBend())
    const { table } = bend
    const width = budget + 1
    const ownSlope = lens.slope(goal, ownUtility)
    const partnerSlope = lens.slope(goal, partnerUtility)
    const payoffSlope = payoff.slope(goal, ownUtility)
    for (let own = 0; own <= ownMost; own++) {
      for (let theirs = 0; theirs <= partnerMost; theirs++) {
        const at = SCORES * (own * width + theirs)
        const taken = own + theirs
        const left = missing - taken
        const proposerAlone = leftToThem && (!partnerOpposes || theirs === partnerOpen)
        const partnerAlone =
          partner === proposer ? proposerAlone : leftToThem && (!ownOpposes || own === ownOpen)
        table[at + PROPOSER_VALUE] = lens.term(goal, ownUtility, left, proposerAlone) - taken * ownSlope
        table[at + PARTNER_VALUE] = lens.term(goal, partnerUtility, left, partnerAlone) - taken * partnerSlope
        table[at + PROPOSER_PAYOFF] = payoff.term(goal, ownUtility, left, false) - taken * payoffSlope
      }
    }
    if (ownMost > 0) this.fold(this.own, ownStake, bend.ownTaken, table, width)
    if (partnerMost > 0) this.fold(this.partners, partnerStake, bend.partnerTaken, table, 1)
    if (ownMost > 0 && partnerMost > 0) this.keepJointPart(table, ownMost, partnerMost)
  }

  private newBend(): Bend {
    return {
      table: new Float64Array(SCORES * (this.budget + 1) ** 2),
      ownTaken: new Uint8Array(this.mostBundles),
      partnerTaken: new Uint8Array(this.mostBundles),
    }
  }

  /** Adds to each bundle what the goal gives it when the other side commits nothing. */
  private fold(
    side: Side,
    stake: readonly number[],
    taken: Uint8Array,
    table: Float64Array,
    stride: number,
  ): void {
    side.countIn(stake, taken)
    for (let bundle = 1; bundle < side.bundles.count; bundle++) {
      if (taken[bundle] === 0) continue
      const at = SCORES * stride * taken[bundle]
      for (let s = 0; s < SCORES; s++) side.scores[SCORES * bundle + s] += table[at + s] - table[s]
    }
  }

  /** Leaves in the table only what neither side gets alone. */
  private keepJointPart(table: Float64Array, ownMost: number, partnerMost: number): void {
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
      this.headroom[s] += most
    }
    this.jointBends++
  }

  /** Scans the offers so that the winner of a full tie comes first, skipping own bundles that cannot win. */
  private pick(): readonly number[] {
    const { own, partners, headroom, bends, jointBends } = this
    const byPayoff = this.ties === 'payoff'
    const ownCount = own.bundles.count
    const partnerCount = partners.bundles.count
    let mostValue = 0
    let mostConsent = 0
    let mostPayoff = 0
    for (let at = SCORES; at < SCORES * partnerCount; at += SCORES) {
      mostValue = Math.max(mostValue, partners.scores[at + PROPOSER_VALUE])
      mostConsent = Math.max(mostConsent, partners.scores[at + PARTNER_VALUE])
      mostPayoff = Math.max(mostPayoff, partners.scores[at + PROPOSER_PAYOFF])
    }
    mostValue += headroom[PROPOSER_VALUE]
    mostConsent += headroom[PARTNER_VALUE]
    mostPayoff += headroom[PROPOSER_PAYOFF]

    // The pass stands until beaten. Under `last` it comes last, so an offer that equals it beats it.
    let bestValue = byPayoff ? 0 : -2 * TOLERANCE
    let bestPayoff = 0
    let bestSize = 0
    let bestOwn = 0
    let bestTheirs = 0
    for (let i = 0; i < ownCount; i++) {
      const mine = byPayoff ? i : ownCount - 1 - i
      const ownValue = own.scores[SCORES * mine + PROPOSER_VALUE]
      const ownConsent = own.scores[SCORES * mine + PARTNER_VALUE]
      const ownPayoff = own.scores[SCORES * mine + PROPOSER_PAYOFF]
      const ownSize = own.bundles.size[mine]
      if (ownConsent + mostConsent < -TOLERANCE) continue
      if (
        !beats(
          ownValue + mostValue - bestValue,
          ownPayoff + mostPayoff - bestPayoff,
          ownSize - bestSize,
          byPayoff,
        )
      ) {
        continue
      }
      for (let j = 0; j < partnerCount; j++) {
        const theirs = byPayoff ? j : partnerCount - 1 - j
        let value = ownValue + partners.scores[SCORES * theirs + PROPOSER_VALUE]
        let consent = ownConsent + partners.scores[SCORES * theirs + PARTNER_VALUE]
        let payoff = ownPayoff + partners.scores[SCORES * theirs + PROPOSER_PAYOFF]
        for (let b = 0; b < jointBends; b++) {
          const { table, ownTaken, partnerTaken } = bends[b]
          if (ownTaken[mine] === 0 || partnerTaken[theirs] === 0) continue
          const at = SCORES * (ownTaken[mine] * (this.budget + 1) + partnerTaken[theirs])
          value += table[at + PROPOSER_VALUE]
          consent += table[at + PARTNER_VALUE]
          payoff += table[at + PROPOSER_PAYOFF]
        }
        const size = ownSize + partners.bundles.size[theirs]
        if (consent < -TOLERANCE || !beats(value - bestValue, payoff - bestPayoff, size - bestSize, byPayoff))
          continue
        if (this.incidence.hasRivals && this.holdsRivals(this.actionsIn(mine, theirs))) continue
        bestValue = value
        bestPayoff = payoff
        bestSize = size
        bestOwn = mine
        bestTheirs = theirs
      }
    }
    return bestSize === 0 ? NO_ACTIONS : this.actionsIn(bestOwn, bestTheirs)
  }

  private actionsIn(mine: number, theirs: number): number[] {
    const actions: number[] = []
    pushMembers(this.own.bundles, mine, this.own.actions, actions)
    pushMembers(this.partners.bundles, theirs, this.partners.actions, actions)
    return actions
  }

  private holdsRivals(actions: readonly number[]): boolean {
    return actions.some((action) => this.incidence.rivalsOf[action].some((rival) => actions.includes(rival)))
  }
}

/** Whether an offer displaces the best so far, given by how much it exceeds it in value, payoff and size. */
function beats(value: number, payoff: number, size: number, byPayoff: boolean): boolean {
  if (value > TOLERANCE) return true
  return byPayoff && value >= -TOLERANCE && (payoff > TOLERANCE || (payoff >= -TOLERANCE && size < 0))
}
