import { drive } from '../../../core/machine'
import { endgameCost, exactRefusal } from './cost'
import { ExactPlay } from './exact'
import { commit, toleranceOf, type Committed } from '../rules/game'
import { commitmentMachine, type CommitmentAgent, type Negotiation, type Offer } from '../rules/protocol'
import { packMoves, type PackedTurn } from '../rules/record'
import { ClosingPlay } from './closing-play'

/** What somebody who is looking at an episode will wait for. Estimates decide, so that grades never vary. */
const PATIENCE = { seconds: 4, bytes: 400e6, closingSeconds: 1 }

/** Exact play from some state and turn on. */
export interface Solver {
  value(committed: Committed, turn: number): number[]
  offer(committed: Committed, turn: number): Offer
}

/** A way to solve the rest of the game within a few seconds, if there is one. Nothing is solved until it is called. */
export function quickSolver(
  negotiation: Negotiation,
  committed: Committed,
  turn: number,
): (() => Solver) | null {
  const cost = endgameCost(negotiation, committed, turn)
  if (cost.seconds <= PATIENCE.seconds && cost.bytes <= PATIENCE.bytes && !exactRefusal(cost))
    return () => new ExactPlay(negotiation, committed, turn)
  return ClosingPlay.seconds(negotiation, committed, turn) <= PATIENCE.closingSeconds
    ? () => new ClosingPlay(negotiation)
    : null
}

export const solvingAgent = ({ game }: Negotiation, solver: Solver): CommitmentAgent => ({
  move({ turn, committed, offer }) {
    if (!offer) return solver.offer(committed, turn)
    const worth = (actions: readonly number[]): number =>
      solver.value(commit(committed, actions), turn + 1)[offer.partner]
    return { accept: worth(offer.actions) >= worth([]) - toleranceOf(game) }
  },
})

/** The turns that exact play makes from a state to the end. */
export async function exactTurns(
  negotiation: Negotiation,
  solver: Solver,
  committed: Committed,
  turn: number,
): Promise<PackedTurn[]> {
  const seats = negotiation.order.map(() => solvingAgent(negotiation, solver))
  const { moves } = await drive(commitmentMachine(negotiation), seats, { turn, committed, offer: null })
  return packMoves(moves)
}
