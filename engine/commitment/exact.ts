import { TOLERANCE } from '../numbers'
import { Endgame } from './endgame'
import { payoffs, type Committed } from './game'
import { proposerAt, type CommitmentAgent, type Negotiation, type Offer } from './protocol'

const UNSOLVED = 0

/**
 * Backward induction from one state on. For each state that it meets, it works out the final state of exact
 * play from every turn, last turn first. Two things keep that short. An offer is not followed when no state
 * beyond it could tempt the proposer or satisfy the partner. And once a whole round repeats the one after it,
 * with every state that it consulted repeating too, all earlier rounds are the same again.
 */
export class ExactPlay {
  private readonly endgame: Endgame
  private readonly players: number
  /** A row of final states for each solved state, by turn, with the state itself after the last turn. */
  private readonly endings: Int32Array
  /** By state: where its row begins. */
  private readonly rowOf: Int32Array
  /** By state: the latest turn up to which its row repeats every round. */
  private readonly repeatsUpTo: Int32Array
  private nextRow = UNSOLVED + 1
  /** The offer behind the latest `decide`. */
  private chosenPartner = 0
  private chosenActions = 0
  /** The least `repeatsUpTo` among the states that the latest `decide` consulted. */
  private consultedRepeat = 0

  constructor(
    private readonly negotiation: Negotiation,
    from: Committed,
  ) {
    this.endgame = new Endgame(negotiation, from)
    this.players = negotiation.order.length
    const states = this.endgame.stateCount
    // Rows are handed out in order, so the pages of states that are never met stay untouched.
    this.endings = new Int32Array(states * (negotiation.turns + 1) + 1)
    this.rowOf = new Int32Array(states)
    this.repeatsUpTo = new Int32Array(states)
  }

  /** Every player's payoff at the end of exact play, from a state with this turn to come. */
  value(committed: Committed, turn: number): number[] {
    const ending = this.endings[this.row(this.endgame.stateOf(committed)) + turn]
    return payoffs(this.negotiation.game, this.endgame.committedIn(ending))
  }

  offer(committed: Committed, turn: number): Offer {
    const state = this.endgame.stateOf(committed)
    this.decide(state, turn, this.endings[this.row(state) + turn + 1])
    return { partner: this.chosenPartner, actions: this.endgame.actionsIn(this.chosenActions) }
  }

  accepts(committed: Committed, turn: number, { partner, actions }: Offer): boolean {
    const state = this.endgame.stateOf(committed)
    const worth = (from: number): number =>
      this.endgame.payoff[this.endings[this.row(from) + turn + 1] * this.players + partner]
    return worth(state | this.endgame.maskOf(actions)) >= worth(state) - TOLERANCE
  }

  private row(state: number): number {
    return this.rowOf[state] === UNSOLVED ? this.solve(state) : this.rowOf[state]
  }

  private solve(state: number): number {
    const { endings, players } = this
    const { turns } = this.negotiation
    const row = (this.rowOf[state] = this.nextRow)
    this.nextRow += turns + 1
    endings[row + turns] = state
    let repeat = turns
    let turn = turns - 1
    for (; turn >= 0; turn--) {
      endings[row + turn] = this.decide(state, turn, endings[row + turn + 1])
      if (this.consultedRepeat <= turn) repeat = turn
      else repeat = Math.min(repeat, this.consultedRepeat)
      if (turn + players <= repeat && endings[row + turn] === endings[row + turn + players]) break
    }
    this.repeatsUpTo[state] = turn < 0 ? 0 : turn + players
    while (--turn >= 0) endings[row + turn] = endings[row + turn + players]
    return row
  }

  /** The final state after the proposer's best move, given the one after a pass. */
  private decide(state: number, turn: number, afterPass: number): number {
    const { players, endings, repeatsUpTo } = this
    const { payoff, ceiling, owned, bundle, excluded, firstBundle } = this.endgame
    const proposer = proposerAt(this.negotiation, turn)
    const unbeatable = ceiling[state * players + proposer]
    let toBeat = payoff[afterPass * players + proposer] + TOLERANCE
    let best = afterPass
    let bestPartner = proposer
    let bestActions = 0
    let repeat = this.negotiation.turns
    const ownOpen = owned[proposer] & ~state
    for (let partner = 0; partner < players && toBeat < unbeatable; partner++) {
      const alone = partner === proposer
      // The proposer's own bundles, once weighed alone, can do no better with a partner's consent.
      const first = firstBundle[partner] + (partner > proposer || ownOpen === 0 ? 1 : 0)
      const end =
        alone || (owned[partner] & ~state) === 0 ? firstBundle[partner] + 1 : firstBundle[partner + 1]
      if (first >= end) continue
      const toAccept = payoff[afterPass * players + partner] - TOLERANCE
      for (let own = firstBundle[proposer]; own < firstBundle[proposer + 1]; own++) {
        if ((bundle[own] & state) !== 0) continue
        for (let theirs = first; theirs < end; theirs++) {
          const next = state | bundle[own] | bundle[theirs]
          if ((bundle[theirs] & state) !== 0 || next === state) continue
          if (((excluded[own] | excluded[theirs]) & next) !== 0) continue
          if (ceiling[next * players + proposer] <= toBeat || ceiling[next * players + partner] < toAccept)
            continue
          const ending = endings[this.row(next) + turn + 1]
          repeat = Math.min(repeat, repeatsUpTo[next])
          const value = payoff[ending * players + proposer]
          if (value <= toBeat || payoff[ending * players + partner] < toAccept) continue
          toBeat = value + TOLERANCE
          best = ending
          bestPartner = partner
          bestActions = next ^ state
        }
      }
    }
    this.chosenPartner = bestPartner
    this.chosenActions = bestActions
    this.consultedRepeat = repeat
    return best
  }
}

/** Plays as exact play would. It solves the game from the first state that it is shown. */
export function exactAgent(negotiation: Negotiation): CommitmentAgent {
  let exact: ExactPlay | undefined
  return {
    move({ turn, committed, offer }) {
      exact ??= new ExactPlay(negotiation, committed)
      return offer ? { accept: exact.accepts(committed, turn, offer) } : exact.offer(committed, turn)
    },
  }
}
