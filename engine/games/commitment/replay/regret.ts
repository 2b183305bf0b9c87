// What each choice of one turn costs its maker, if all play exactly from then on. Grades and training rewards share it.
import { commit, toleranceOf, type Committed } from '../rules/game'
import { partnersOf, proposerAt, type Negotiation, type Offer } from '../rules/protocol'
import type { Solver } from '../solvers/solver'

export interface TurnRegrets {
  /** Each player's final payoff under exact play from before this turn, and from after each answer. */
  before: number[]
  ifAccepted: number[]
  ifRejected: number[]
  ofProposer: number
  ofAnswer: (partner: number, accept: boolean) => number
}

export function regretsOf(
  negotiation: Negotiation,
  solver: Pick<Solver, 'value'>,
  committed: Committed,
  turn: number,
  offer: Offer,
): TurnRegrets {
  const tolerance = toleranceOf(negotiation.game)
  const shortfall = (best: number, made: number): number => (best - made > tolerance ? best - made : 0)
  const proposer = proposerAt(negotiation, turn)
  const before = solver.value(committed, turn)
  const ifAccepted = solver.value(commit(committed, offer.actions), turn + 1)
  const ifRejected = solver.value(committed, turn + 1)
  // An offer is worth what exact partners would make of it, so the proposer gets no credit for a blunder.
  const refusers = partnersOf(negotiation.game, proposer, offer).filter(
    (p) => ifAccepted[p] < ifRejected[p] - tolerance,
  )
  return {
    ...{ before, ifAccepted, ifRejected },
    ofProposer: shortfall(before[proposer], (refusers.length > 0 ? ifRejected : ifAccepted)[proposer]),
    ofAnswer(p, accept) {
      // The first of a pair has no say over an offer that the second would refuse.
      const ifYes = refusers.some((later) => later > p) ? ifRejected[p] : ifAccepted[p]
      return shortfall(Math.max(ifYes, ifRejected[p]), accept ? ifYes : ifRejected[p])
    },
  }
}
