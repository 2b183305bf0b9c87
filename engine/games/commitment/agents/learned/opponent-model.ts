import { LENS_NAMES, type LensName } from '../lens'
import { LensEvaluator } from '../evaluator'
import { proposerAt, type Negotiation, type Offer, type PastTurn, type State } from '../../rules/protocol'

const MISMATCH_PENALTY = 3

/** By lens, then player: the evidence that the player judges by that lens. */
type Evidence = number[][]

/**
 * Infers from the moves so far, which are public, whether the other players judge by a built-in lens. Each past
 * move is compared with what each lens would have done. A matching offer scores a point for that lens, and an offer
 * or answer that differs costs `MISMATCH_PENALTY`.
 */
export class OpponentModel {
  private readonly evaluators: LensEvaluator[]
  private readonly known = new WeakMap<PastTurn, Evidence>()

  constructor(private readonly negotiation: Negotiation) {
    this.evaluators = LENS_NAMES.map((lens) => new LensEvaluator(negotiation, lens))
  }

  /** The lens that best explains the moves of everybody but `seat`, or null if none explains most of them. */
  lensOfOthers({ turn, committed, offer, past }: State, seat: number): LensName | null {
    const before = this.evidenceAfter(past)
    const evidence = offer ? this.weigh(before, { turn, committed, offer }) : before
    const scores = evidence.map((byPlayer) =>
      byPlayer.reduce((total, score, p) => (p === seat ? total : total + score), 0),
    )
    const best = Math.max(...scores)
    return best > 0 ? LENS_NAMES[scores.indexOf(best)] : null
  }

  private evidenceAfter(last: PastTurn | undefined): Evidence {
    const unread: PastTurn[] = []
    let read = last
    for (; read && !this.known.has(read); read = read.past) unread.push(read)
    let evidence = read ? this.known.get(read)! : LENS_NAMES.map(() => this.negotiation.order.map(() => 0))
    for (const turn of unread.reverse()) this.known.set(turn, (evidence = this.weigh(evidence, turn)))
    return evidence
  }

  private weigh(
    before: Evidence,
    {
      turn,
      committed,
      offer,
      accepted,
    }: Pick<PastTurn, 'turn' | 'committed' | 'offer'> & { accepted?: boolean },
  ): Evidence {
    const proposer = proposerAt(this.negotiation, turn)
    const alone = offer.partner === proposer
    return this.evaluators.map((evaluator, lens) => {
      const scores = before[lens].slice()
      const position = evaluator.locate(committed)
      // A lens that passes still names a partner, and its tie-break picks the last player. So a pass that names the
      // proposer itself is evidence against every lens, unless the proposer is that last player.
      if (alone && offer.actions.length === 0)
        scores[proposer] -= proposer === scores.length - 1 ? 0 : MISMATCH_PENALTY
      else
        scores[proposer] += sameActions(evaluator.bestOffer(position, turn, offer.partner), offer)
          ? 1
          : -MISMATCH_PENALTY
      if (accepted !== undefined && !alone && offer.actions.length > 0)
        scores[offer.partner] += evaluator.accepts(position, turn, offer) === accepted ? 0 : -MISMATCH_PENALTY
      return scores
    })
  }
}

const sameActions = (a: Offer, b: Offer): boolean =>
  a.actions.length === b.actions.length && a.actions.every((action) => b.actions.includes(action))
