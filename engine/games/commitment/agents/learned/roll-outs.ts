import { range } from '../../../../input/numbers'
import type { LensName } from '../lens'
import { LensEvaluator, type Position } from '../evaluator'
import { proposerAt, type Negotiation, type Offer, type State } from '../../rules/protocol'
import type { Decision, ValuedOffer } from './decision'
import type { Estimate, Expectation, LearnedValue } from './value'

/** The most offers that are played out. */
export const ROLL_OUTS = 8
/** The share of the effort that the pass's roll-out may take. The turn at which that runs out is the horizon. */
const FOR_THE_PASS = 1 / 3
/** The penalty on a partner's loss when offers are ranked. A lens refuses any loss, however small. */
const REFUSAL = 1000

/**
 * One seat's best response when all the others judge by one known lens. The pass and each candidate offer are
 * played out with the others following that lens, and the best ending for the seat wins. If the effort does not
 * reach the end of the game, all roll-outs stop at the same turn, the horizon, and take the learned value there.
 */
export class RollOuts {
  private readonly evaluator: LensEvaluator
  private readonly start: Position
  private readonly met = new Set<Position>()
  private evaluated = 0
  private horizon: number

  constructor(
    private readonly negotiation: Negotiation,
    private readonly value: LearnedValue,
    private readonly effort: number,
    private readonly state: State,
    private readonly seat: number,
    private readonly lens: LensName,
  ) {
    this.evaluator = new LensEvaluator(negotiation, lens)
    this.start = this.evaluator.locate(state.committed)
    this.horizon = negotiation.turns
  }

  decide(): Decision {
    const { evaluator, seat, state } = this
    const pass = { partner: proposerAt(this.negotiation, state.turn), actions: [] }
    const baseline = this.playOut(pass, FOR_THE_PASS * this.effort, true)!
    const offers: ValuedOffer[] = [{ ...pass, values: baseline.values, acceptable: true }]
    let best = offers[0]
    for (const { partner, actions } of state.offer ? [state.offer] : this.candidates(baseline)) {
      const ending = this.playOut({ partner, actions }, this.effort, false)
      if (!ending) break
      const lead = ending.values[seat] - best.values[seat]
      offers.push({
        partner,
        actions,
        values: ending.values,
        acceptable: !state.offer || lead >= -evaluator.tolerance,
      })
      if (state.offer ? lead >= -evaluator.tolerance : lead > evaluator.tolerance) best = offers.at(-1)!
    }
    const choice = { partner: best.partner, actions: best.actions }
    return { method: { by: 'roll-outs', lens: this.lens }, choice, offers, valued: this.valued }
  }

  private get valued(): number {
    return this.met.size + this.evaluated
  }

  /** Offers that the lens accepts, by what they add to the ending that a pass leads to. */
  private candidates(baseline: Estimate): Offer[] {
    const { negotiation, evaluator, start, seat } = this
    const { turn, committed } = this.state
    const lens = evaluator.lensAt(turn)
    const chances = Array.from(committed)
    const expectationOf = (player: number): Expectation => {
      if (player === seat) return baseline
      // A lens that already counts a goal in full sees no gain or loss in advancing it.
      const ignored = negotiation.game.goals.map(
        ({ utilities }, goal) => lens.worth(start, goal, player) === utilities[player],
      )
      return { chances, ignored }
    }
    const expectations = range(negotiation.game.players.length).map(expectationOf)
    return this.value
      .rankOffers(committed, seat, expectations, { length: 2 * ROLL_OUTS, refusal: REFUSAL })
      .filter((offer) => offer.partner === seat || evaluator.accepts(start, turn, offer))
      .slice(0, ROLL_OUTS)
  }

  /**
   * Plays on from an accepted offer, and values the state at the horizon. On reaching `limit` states it returns
   * null or, if `mayStop`, moves the horizon to that turn.
   */
  private playOut({ actions }: Offer, limit: number, mayStop: boolean): Estimate | null {
    const { game } = this.negotiation
    let position = this.evaluator.after(this.start, actions)
    for (let turn = this.state.turn + 1; turn < this.horizon; turn++) {
      if (this.valued + game.players.length < limit) position = this.step(position, turn)
      else if (mayStop) this.horizon = turn
      else return null
    }
    if (!mayStop && this.valued >= limit) return null
    this.evaluated++
    const committed = Uint8Array.from(
      range(game.actions.length),
      (action) => +this.evaluator.holds(position, action),
    )
    return this.value.evaluate(committed, this.horizon)
  }

  /** Plays one turn, with the partner chosen greedily. This seat judges by its real payoff, and refuses a loss. */
  private step(position: Position, turn: number): Position {
    const { evaluator, seat } = this
    const { payoff, tolerance } = evaluator
    const proposer = proposerAt(this.negotiation, turn)
    const lens = proposer === seat ? payoff : evaluator.lensAt(turn)
    let [best, bestPartner] = [position, proposer]
    for (const partner of this.negotiation.present.toReversed()) {
      const next = evaluator.afterBestOffer(position, turn, partner)
      if (next === position) continue
      this.met.add(next)
      const lead = lens.value(next, proposer) - lens.value(best, proposer)
      const richer = payoff.value(next, proposer) > payoff.value(best, proposer) + tolerance
      if (lead > tolerance || (lead >= -tolerance && richer)) [best, bestPartner] = [next, partner]
    }
    const refused =
      bestPartner === seat && payoff.value(best, seat) < payoff.value(position, seat) - tolerance
    return refused ? position : best
  }
}
