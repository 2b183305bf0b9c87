import { Endgame, type MaskedOffer } from './endgame'
import { payoffs, type Committed } from './game'
import { incidenceOf } from './incidence'
import { proposerAt, type CommitmentAgent, type Negotiation, type Offer } from './protocol'

/** Arrays by state that one turn of the induction works in. */
interface Scratch {
  /** The proposer's value after this turn. */
  worth: Float64Array
  /** What an offer must exceed to displace the best so far. */
  toBeat: Float64Array
  tolerance: number
}

/**
 * Backward induction from one state on, a turn at a time over all states at once, because walking through
 * memory in order is several times quicker than following the tree. It stops as soon as a turn repeats the
 * one a round later, since every earlier round is then the same again.
 */
export class ExactPlay {
  private readonly endgame: Endgame
  private readonly tolerance: number
  /** By turn, then state: the final state of exact play. */
  private readonly endings: Int32Array[]

  constructor(
    private readonly negotiation: Negotiation,
    from: Committed,
    firstTurn = 0,
  ) {
    const { turns, order } = negotiation
    const { stateCount } = (this.endgame = new Endgame(negotiation, from))
    const tolerance = (this.tolerance = incidenceOf(negotiation.game).tolerance)
    const scratch = { worth: new Float64Array(stateCount), toBeat: new Float64Array(stateCount), tolerance }
    this.endings = new Array<Int32Array>(turns + 1)
    const last = (this.endings[turns] = new Int32Array(stateCount))
    for (let state = 0; state < stateCount; state++) last[state] = state
    let repeating = false
    for (let turn = turns - 1; turn >= firstTurn; turn--) {
      const roundLater = this.endings[turn + order.length] as Int32Array | undefined
      this.endings[turn] = repeating ? roundLater! : this.induce(turn, scratch)
      repeating ||= roundLater !== undefined && sameStates(this.endings[turn], roundLater)
    }
  }

  /** Every player's payoff at the end of exact play, from a state with this turn to come. */
  value(committed: Committed, turn: number): number[] {
    const ending = this.endings[turn][this.endgame.stateOf(committed)]
    return payoffs(this.negotiation.game, this.endgame.committedIn(ending))
  }

  offer(committed: Committed, turn: number): Offer {
    const state = this.endgame.stateOf(committed)
    const proposer = proposerAt(this.negotiation, turn)
    let best = { partner: proposer, actions: 0 }
    for (const offer of this.endgame.offers[proposer]) {
      if (
        (state & offer.barredBy) !== 0 ||
        this.gain(offer.partner, turn, state, state | offer.actions) < -this.tolerance
      )
        continue
      if (this.gain(proposer, turn, state | best.actions, state | offer.actions) > this.tolerance)
        best = offer
    }
    return { partner: best.partner, actions: this.endgame.actionsIn(best.actions) }
  }

  accepts(committed: Committed, turn: number, { partner, actions }: Offer): boolean {
    const state = this.endgame.stateOf(committed)
    return this.gain(partner, turn, state, state | this.endgame.maskOf(actions)) >= -this.tolerance
  }

  /** How much better off a player ends if this turn leads to `state` and not to `instead`. */
  private gain(player: number, turn: number, instead: number, state: number): number {
    const [payoff, later] = [this.endgame.payoff[player], this.endings[turn + 1]]
    return payoff[later[state]] - payoff[later[instead]]
  }

  private induce(turn: number, scratch: Scratch): Int32Array {
    const { payoff, offers, stateCount } = this.endgame
    const proposer = proposerAt(this.negotiation, turn)
    const later = this.endings[turn + 1]
    const own = payoff[proposer]
    const { worth, toBeat, tolerance } = scratch
    for (let state = 0; state < stateCount; state++)
      toBeat[state] = (worth[state] = own[later[state]]) + tolerance
    const endings = later.slice()
    for (const offer of offers[proposer]) weigh(offer, payoff[offer.partner], later, endings, scratch)
    return endings
  }
}

/** Makes one offer in every state where it is legal, keeping it wherever it is accepted and the best so far. */
function weigh(
  { actions, barredBy }: MaskedOffer,
  partnerPayoff: Float64Array,
  later: Int32Array,
  endings: Int32Array,
  { worth, toBeat, tolerance }: Scratch,
): void {
  const free = (later.length - 1) & ~barredBy
  let state = 0
  do {
    const next = state | actions
    if (
      worth[next] > toBeat[state] &&
      partnerPayoff[later[next]] - partnerPayoff[later[state]] >= -tolerance
    ) {
      toBeat[state] = worth[next] + tolerance
      endings[state] = later[next]
    }
    state = (state - free) & free
  } while (state !== 0)
}

function sameStates(a: Int32Array, b: Int32Array): boolean {
  for (let state = 0; state < a.length; state++) if (a[state] !== b[state]) return false
  return true
}

/** Plays as exact play would. It solves the game from the first state that it is shown. */
export function exactAgent(negotiation: Negotiation): CommitmentAgent {
  let exact: ExactPlay | undefined
  return {
    move({ turn, committed, offer }) {
      exact ??= new ExactPlay(negotiation, committed, turn)
      return offer ? { accept: exact.accepts(committed, turn, offer) } : exact.offer(committed, turn)
    },
  }
}
