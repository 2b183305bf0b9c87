import { greatest } from 'd3-array'
import type { Offer } from '../rules/protocol'
import { answersOf } from '../rules/record'
import { quickSolver, type Solver } from '../solvers/solver'
import { regretsOf } from './regret'
import { keepsSecrets, type Replayed } from './replayed'

export interface Grade {
  /** The exact value of the best choice, less that of the choice made. Null where nobody had to answer. */
  regret: { proposer: number; partner: number | null }
  /** Whose regret `regret.partner` is: of a pair, the one who erred most. */
  answerer: number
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

/** Simultaneous moves have no exact play, and a grade would tell a player of utilities that are still hidden. */
export const canBeGraded = (replayed: Replayed): boolean =>
  replayed.negotiation.moves === 'sequential' && !keepsSecrets(replayed)

/** Solves the game that was played, from the first turn of this line at which that takes only seconds. */
export function solveRest(replayed: Replayed): Solution | null {
  if (!canBeGraded(replayed)) return null
  const { negotiation, states } = replayed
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
  const { before, ifAccepted, ifRejected, ofProposer, ofAnswer } = regretsOf(
    negotiation,
    solver,
    states[t],
    t,
    turns[t],
  )
  const answers = answersOf(turns[t]).map(({ partner, accept }) => ({
    partner,
    regret: ofAnswer(partner, accept),
  }))
  const worst = greatest(answers, ({ regret }) => regret)
  return {
    regret: { proposer: ofProposer, partner: worst?.regret ?? null },
    answerer: worst?.partner ?? turns[t].partner,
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
