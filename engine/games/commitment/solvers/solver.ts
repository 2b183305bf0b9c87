import type { OnProgress } from '../../../core/match'
import { InputError } from '../../../input/errors'
import { commit, toleranceOf, type Committed } from '../rules/game'
import type { CommitmentAgent, Negotiation, Offer, State } from '../rules/protocol'
import { ClosingPlay } from './closing-play'
import { endgameCost, exactRefusal } from './cost'
import { ExactPlay } from './exact'
import type { Helpers } from './ranked/schedule'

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
  onProgress?: OnProgress,
): (() => Solver) | null {
  const cost = endgameCost(negotiation, committed, turn)
  // Whether a game has ranks is known only once it is being solved.
  const { seconds, bytes } = cost.byPayoffs
  if (seconds <= PATIENCE.seconds && bytes <= PATIENCE.bytes && !exactRefusal({ ...cost, seconds, bytes }))
    return () => new ExactPlay(negotiation, committed, turn, onProgress)
  return ClosingPlay.seconds(negotiation, committed, turn) <= PATIENCE.closingSeconds
    ? () => new ClosingPlay(negotiation)
    : null
}

function solverFrom(
  negotiation: Negotiation,
  { committed, turn }: State,
  onProgress?: OnProgress,
  helpers?: Helpers,
): Solver {
  const quick = quickSolver(negotiation, committed, turn, onProgress)
  if (quick) return quick()
  const refusal = exactRefusal(endgameCost(negotiation, committed, turn))
  if (refusal) throw new InputError(`${refusal} Seat a lens, or start from a later turn.`)
  return new ExactPlay(negotiation, committed, turn, onProgress, helpers)
}

/** Plays as exact play would. It solves the game from the first state that it is shown. */
export function exactAgent(
  negotiation: Negotiation,
  onProgress?: OnProgress,
  helpers?: Helpers,
): CommitmentAgent {
  let solver: Solver | undefined
  return {
    move(state) {
      const { turn, committed, offer } = state
      solver ??= solverFrom(negotiation, state, onProgress, helpers)
      if (!offer) return solver.offer(committed, turn)
      const [accepted, rejected] = [offer.actions, []].map(
        (actions) => solver!.value(commit(committed, actions), turn + 1)[offer.partner],
      )
      return { accept: accepted - rejected >= -toleranceOf(negotiation.game) }
    },
  }
}
