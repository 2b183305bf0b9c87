// Backward induction on the payoffs themselves, which works for any game and anywhere. ranked/ is quicker.
//
// A turn is solved for all states at once. A state is a bit mask of committed actions (see
// `Endgame`). A turn's solution is an array that gives, for each state, the final state that exact play reaches
// from it: `endings` for this turn, and `later` for the next. The proposer takes the offer whose ending pays it
// most, among those whose ending pays each partner at least as much as that of a pass.
//
// Two things make it fast. It loops over offers outside and states inside, which reads memory in order and is
// several times quicker than following the game tree. And far from the deadline a turn's solution hardly differs
// from that of the same proposer one round later, so `stepLike` solves only the states that could.
import { proposerAt, type Negotiation } from '../rules/protocol'
import type { Endgame, MaskedOffer, Strategy } from './endgame'

/** States are worked through in blocks that fit the processor's nearest cache. */
const BLOCK = 2 ** 11
/** With more than this share of the states stale, it is quicker to solve them all in blocks. */
const MOST_STALE = 0.3

class Induction {
  /** By player, then state. */
  private readonly payoff: Float64Array[]
  /** By state: the proposer's final payoff, if this turn ends in that state. */
  private readonly worth: Float64Array
  /** By state of the block: what an offer must exceed to displace the best so far. */
  private readonly toBeat: Float64Array
  /** By state: 1 if its ending may differ from the one that it has a round later. */
  private readonly stale: Uint8Array

  constructor(private readonly endgame: Endgame) {
    this.payoff = endgame.offers.map((_, player) =>
      endgame.tabulate(player, new Float64Array(endgame.stateCount)),
    )
    this.worth = new Float64Array(endgame.stateCount)
    this.toBeat = new Float64Array(Math.min(endgame.stateCount, BLOCK))
    this.stale = new Uint8Array(endgame.stateCount)
  }

  /** The solution after the last turn, when every state is its own ending. */
  finalStates(): Int32Array {
    const states = new Int32Array(this.endgame.stateCount)
    for (let state = 0; state < states.length; state++) states[state] = state
    return states
  }

  /** Undefined for a pass. */
  bestOffer(proposer: number, later: Int32Array, state: number): MaskedOffer | undefined {
    const { payoff } = this
    const { tolerance } = this.endgame
    const offers = this.endgame.offers[proposer]
    const own = payoff[proposer]
    const ifPassed = later[state]
    let toBeat = own[ifPassed] + tolerance
    let best: MaskedOffer | undefined
    for (let i = 0; i < offers.length; i++) {
      const offer = offers[i]
      if ((state & offer.barredBy) !== 0) continue
      const ending = later[state | offer.actions]
      if (
        own[ending] > toBeat &&
        payoff[offer.partner][ending] - payoff[offer.partner][ifPassed] >= -tolerance &&
        payoff[offer.second][ending] - payoff[offer.second][ifPassed] >= -tolerance
      ) {
        toBeat = own[ending] + tolerance
        best = offer
      }
    }
    return best
  }

  /** Solves one turn, given the solution of the next. */
  step(proposer: number, later: Int32Array): Int32Array {
    const { offers, stateCount, tolerance } = this.endgame
    const { payoff, worth, toBeat } = this
    const own = payoff[proposer]
    for (let state = 0; state < stateCount; state++) worth[state] = own[later[state]]
    const endings = later.slice()
    for (let block = 0; block < stateCount; block += BLOCK) {
      for (let i = 0; i < toBeat.length; i++) toBeat[i] = worth[block + i] + tolerance
      for (const offer of offers[proposer])
        if ((block & offer.barredBy) === 0) this.weigh(offer, block, later, endings)
    }
    return endings
  }

  /** Gives what `step` would, by correcting `roundOn`, the same proposer's solved turn one round later. */
  stepLike(
    proposer: number,
    later: Int32Array,
    roundOn: { endings: Int32Array; later: Int32Array },
  ): Int32Array {
    const staleCount = later === roundOn.later ? 0 : this.markStale(later, roundOn.later)
    if (staleCount === 0) return roundOn.endings
    if (staleCount > MOST_STALE * later.length) return this.step(proposer, later)
    const endings = roundOn.endings.slice()
    for (let state = 0; state < endings.length; state++) {
      if (this.stale[state] === 0) continue
      endings[state] = later[state | (this.bestOffer(proposer, later, state)?.actions ?? 0)]
    }
    return endings
  }

  /**
   * Marks the states whose entry in `later` has changed, and all their subsets, since an offer can lead from a
   * state only to a superset. Returns how many it marked.
   */
  private markStale(later: Int32Array, laterBefore: Int32Array): number {
    const { stale } = this
    stale.fill(0)
    let count = 0
    for (let state = later.length - 1; state >= 0; state--) {
      if (stale[state] === 0 && later[state] === laterBefore[state]) continue
      count++
      stale[state] = 1
      for (let rest = state; rest !== 0; rest &= rest - 1) stale[state ^ (rest & -rest)] = 1
    }
    return count
  }

  /** Makes one offer wherever it is legal in a block, keeping it where it is accepted and the best so far. */
  private weigh(
    { partner, second, actions, barredBy }: MaskedOffer,
    block: number,
    later: Int32Array,
    endings: Int32Array,
  ): void {
    const { worth, toBeat } = this
    const { tolerance } = this.endgame
    const partnerPayoff = this.payoff[partner]
    const secondPayoff = this.payoff[second]
    const free = (toBeat.length - 1) & ~barredBy
    let i = 0
    do {
      const state = block | i
      const next = state | actions
      if (
        worth[next] > toBeat[i] &&
        partnerPayoff[later[next]] - partnerPayoff[later[state]] >= -tolerance &&
        secondPayoff[later[next]] - secondPayoff[later[state]] >= -tolerance
      ) {
        toBeat[i] = worth[next] + tolerance
        endings[state] = later[next]
      }
      // The next subset of the bits in `free`.
      i = (i - free) & free
    } while (i !== 0)
  }
}

/** `onTurn` is told how many turns are solved. */
export function solveByPayoffs(
  negotiation: Negotiation,
  endgame: Endgame,
  firstTurn: number,
  onTurn?: (solved: number) => void,
): Strategy {
  const { turns, order } = negotiation
  const induction = new Induction(endgame)
  const endings = new Array<Int32Array>(turns + 1)
  endings[turns] = induction.finalStates()
  for (let turn = turns - 1; turn >= firstTurn; turn--) {
    onTurn?.(turns - 1 - turn)
    const [proposer, roundOn] = [proposerAt(negotiation, turn), turn + order.length]
    endings[turn] =
      roundOn < turns
        ? induction.stepLike(proposer, endings[turn + 1], {
            endings: endings[roundOn],
            later: endings[roundOn + 1],
          })
        : induction.step(proposer, endings[turn + 1])
  }
  return {
    ending: (state, turn) => endings[turn][state],
    offer: (state, turn) => induction.bestOffer(proposerAt(negotiation, turn), endings[turn + 1], state),
  }
}
