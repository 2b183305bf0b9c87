import { commit, toleranceOf } from '../rules/game'
import { needsAnswer, type Offer } from '../rules/protocol'
import { quickSolver, type Solver } from '../solvers/solver'
import type { Replayed } from './replayed'

export interface Grade {
  /** The exact value of the best choice, less that of the choice made. Null where nobody had to answer. */
  regret: { proposer: number; partner: number | null }
  /** The offer that exact play makes here. */
  best: Offer
  /** Each player's final payoff under exact play from before this turn, and from after each answer. */
  before: number[]
  ifAccepted: number[]
  ifRejected: number[]
}

export interface Solution {
  /** The first turn from which the rest is solved. */
  from: number
  solver: Solver
}

/** Solves the game that was played, from the first turn of this line at which that takes only seconds. */
export function solveRest({ negotiation, states }: Replayed): Solution | null {
  // Turns and open actions only ever dwindle, so every turn after a solvable one is solvable.
  const end = Math.min(states.length, negotiation.turns)
  let [low, high] = [0, end]
  while (low < high) {
    const middle = (low + high) >> 1
    if (quickSolver(negotiation, states[middle], middle)) high = middle
    else low = middle + 1
  }
  return low < end ? { from: low, solver: quickSolver(negotiation, states[low], low)!() } : null
}

function gradeTurn({ negotiation, turns, states }: Replayed, solver: Solver, t: number): Grade {
  const tolerance = toleranceOf(negotiation.game)
  const shortfall = (best: number, made: number): number => (best - made > tolerance ? best - made : 0)
  const { proposer, partner, actions, accepted } = turns[t]
  const before = solver.value(states[t], t)
  const ifAccepted = solver.value(commit(states[t], actions), t + 1)
  const ifRejected = solver.value(states[t], t + 1)
  const answered = needsAnswer(turns[t])
  // An offer is worth what an exact partner would make of it, so the proposer gets no credit for a blunder.
  const refused = answered && ifAccepted[partner] < ifRejected[partner] - tolerance
  const [expected, actual] = [refused ? ifRejected : ifAccepted, accepted ? ifAccepted : ifRejected]
  return {
    regret: {
      proposer: shortfall(before[proposer], expected[proposer]),
      partner: answered ? shortfall(expected[partner], actual[partner]) : null,
    },
    best: solver.offer(states[t], t),
    before,
    ifAccepted,
    ifRejected,
  }
}

/** One for each turn: null where the rest was still too large to solve. */
export const gradeTurns = (
  replayed: Replayed,
  solution: Solution | null = solveRest(replayed),
): (Grade | null)[] =>
  replayed.turns.map((_, t) =>
    solution && t >= solution.from ? gradeTurn(replayed, solution.solver, t) : null,
  )

export const worstRegret = (grade: Grade | null | undefined): number =>
  grade ? Math.max(grade.regret.proposer, grade.regret.partner ?? 0) : 0
