// Infers from the moves so far, which are public, whether the other players judge by a built-in lens. It is a
// Bayesian filter over a few hypotheses, each about the whole table: that it follows one lens and slips at some rate,
// or that it looks ahead, as exact play and the planner do.
//
// Of a pass it reads only that it is one. A lens names a partner even then, but no real opponent would.
//
// The constants were set on seeds of 1000 and above. It multiplies chances and takes no logarithms, whose last digit
// differs between runtimes.
import { sum } from '../../../../input/numbers'
import { LENS_NAMES, type LensName } from '../lens'
import { LensEvaluator } from '../evaluator'
import { countBundles } from '../../rules/bundles'
import { proposerAt, type Negotiation, type Offer, type PastTurn, type State } from '../../rules/protocol'
import { closingTurn } from './deadline'

const SLIP_RATES = [0.01, 0.1, 0.3, 0.7]
/** A table that slips more often than this is not worth playing out. */
const MOST_SLIPS = 0.3
/** The chance that a lens passes although it has an offer for somebody. Its search may prefer to. */
const HOLDS_BACK = 0.05
/** The chance that a slip in proposing is a pass. */
const SLIPS_TO_PASS = 0.5

/** A table that looks ahead: its prior, and the chances of its moves. */
const AHEAD = {
  prior: 0.7,
  passesEarly: 0.99,
  passesLate: 0.85,
  offersAsALens: 0.4,
  answersAsALens: 0.9,
}

/** The chance, at each move, that the table has changed hands. It keeps every hypothesis within reach. */
const CHANGES = 1e-6

const FOLLOWERS = LENS_NAMES.flatMap((_, lens) => SLIP_RATES.map((slips) => ({ lens, slips })))

/** A number for each of `FOLLOWERS`, and last for a table that looks ahead. */
type ByHypothesis = number[]

const PRIOR: ByHypothesis = [...FOLLOWERS.map(() => (1 - AHEAD.prior) / FOLLOWERS.length), AHEAD.prior]

/** By seat: the posterior, given the moves of all other seats. */
type Posteriors = ByHypothesis[]

type Proposed = Pick<PastTurn, 'turn' | 'committed' | 'offer'>

export class OpponentModel {
  private readonly evaluators: LensEvaluator[]
  private readonly known = new WeakMap<PastTurn, Posteriors>()

  constructor(private readonly negotiation: Negotiation) {
    this.evaluators = LENS_NAMES.map((lens) => new LensEvaluator(negotiation, lens))
  }

  /** The likeliest lens of everybody but `seat`, or null unless it is more likely than not that they follow one. */
  lensOfOthers({ turn, committed, offer, past }: State, seat: number): LensName | null {
    const before = this.posteriorsAfter(past)
    const posterior = (offer ? this.weigh(before, { turn, committed, offer }) : before)[seat]
    const chances = LENS_NAMES.map(() => 0)
    for (const [index, { lens, slips }] of FOLLOWERS.entries())
      if (slips <= MOST_SLIPS) chances[lens] += posterior[index]
    return sum(chances) > 0.5 ? LENS_NAMES[chances.indexOf(Math.max(...chances))] : null
  }

  private posteriorsAfter(last: PastTurn | undefined): Posteriors {
    const unread: PastTurn[] = []
    let read = last
    for (; read && !this.known.has(read); read = read.past) unread.push(read)
    let posteriors = read ? this.known.get(read)! : this.negotiation.game.players.map(() => PRIOR)
    for (const turn of unread.reverse()) this.known.set(turn, (posteriors = this.weigh(posteriors, turn)))
    return posteriors
  }

  private weigh(before: Posteriors, played: Proposed & { accepted?: boolean }): Posteriors {
    const { turn, offer, accepted } = played
    const proposer = proposerAt(this.negotiation, turn)
    if (offer.actions.length === 0) return updated(before, proposer, this.chancesOfPass(played))
    const after = updated(before, proposer, this.chancesOfOffer(played))
    if (accepted === undefined || offer.partner === proposer) return after
    return updated(after, offer.partner, this.chancesOfAnswer(played, accepted))
  }

  private passesAhead({ turn, committed }: Omit<Proposed, 'offer'>): number {
    return turn < closingTurn(this.negotiation, committed) ? AHEAD.passesEarly : AHEAD.passesLate
  }

  private chancesOfPass({ turn, committed }: Omit<Proposed, 'offer'>): ByHypothesis {
    const byLens = this.evaluators.map((evaluator) => {
      const position = evaluator.locate(committed)
      const hasOffer = this.negotiation.order.some(
        (partner) => evaluator.afterBestOffer(position, turn, partner) !== position,
      )
      return hasOffer ? HOLDS_BACK : 1
    })
    return likelihoods(byLens, () => SLIPS_TO_PASS, this.passesAhead({ turn, committed }))
  }

  /** Given its partner, of whom the hypotheses all expect the same. */
  private chancesOfOffer({ turn, committed, offer }: Proposed): ByHypothesis {
    const { game, budget } = this.negotiation
    const matches = this.evaluators.map(
      (evaluator) =>
        +sameActions(evaluator.bestOffer(evaluator.locate(committed), turn, offer.partner), offer),
    )
    let atRandom = 1
    for (const side of new Set([proposerAt(this.negotiation, turn), offer.partner]))
      atRandom /= countBundles(game.players[side].actions.filter((a) => !committed[a]).length, budget)
    const ahead = AHEAD.offersAsALens * mean(matches) + (1 - AHEAD.offersAsALens) * atRandom
    return likelihoods(
      matches.map((match) => match * (1 - HOLDS_BACK)),
      () => (1 - SLIPS_TO_PASS) * atRandom,
      (1 - this.passesAhead({ turn, committed })) * ahead,
    )
  }

  private chancesOfAnswer({ turn, committed, offer }: Proposed, accepted: boolean): ByHypothesis {
    const matches = this.evaluators.map(
      (evaluator) => +(evaluator.accepts(evaluator.locate(committed), turn, offer) === accepted),
    )
    const ahead = mean(matches.map((match) => (match ? AHEAD.answersAsALens : 1 - AHEAD.answersAsALens)))
    return likelihoods(matches, (lens) => 1 - matches[lens], ahead)
  }
}

/** From the chance of a move under each lens, in a slip from that lens, and at a table that looks ahead. */
const likelihoods = (byLens: number[], inSlip: (lens: number) => number, ahead: number): ByHypothesis => [
  ...FOLLOWERS.map(({ lens, slips }) => (1 - slips) * byLens[lens] + slips * inSlip(lens)),
  ahead,
]

/** A seat learns nothing from its own move. */
const updated = (before: Posteriors, mover: number, likelihood: ByHypothesis): Posteriors =>
  before.map((posterior, seat) => {
    if (seat === mover) return posterior
    const joint = posterior.slice()
    let total = 0
    for (let i = 0; i < joint.length; i++) total += joint[i] = (joint[i] + CHANGES * PRIOR[i]) * likelihood[i]
    for (let i = 0; i < joint.length; i++) joint[i] /= total
    return joint
  })

const mean = (values: number[]): number => sum(values) / values.length

const sameActions = (a: Offer, b: Offer): boolean =>
  a.actions.length === b.actions.length && a.actions.every((action) => b.actions.includes(action))
