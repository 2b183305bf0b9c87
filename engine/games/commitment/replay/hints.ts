// Advice for a person who is to move.
import type { Episode } from '../../../core/episode'
import { defaultsOf } from '../../../core/parameter'
import { AGENTS } from '../agents'
import type { Move, Offer, State } from '../rules/protocol'
import { stateBefore } from '../rules/record'
import { quickSolver } from '../solvers/solver'
import { replayEpisode, type Replayed } from './replayed'

export interface Hint {
  /** The agent that would make this move. */
  agent: string
  move: Move
}

export const stateAfter = (replayed: Replayed, offer: Offer | null): State => ({
  ...stateBefore(replayed, replayed.turns.length),
  offer,
})

/** What each lens would do next. Exact play comes first, where it takes only seconds. */
export function hintsFor(episode: Episode, pending: Offer | null): Hint[] {
  const replayed = replayEpisode(episode)
  const { negotiation } = replayed
  const state = stateAfter(replayed, pending)
  const solvable = quickSolver(negotiation, state.committed, state.turn) !== null
  return [
    ...AGENTS.filter(({ name }) => name === 'exact' && solvable),
    ...AGENTS.filter(({ lens }) => lens),
  ].map((kind) => ({
    agent: kind.name,
    move: kind.create(negotiation, defaultsOf(kind.parameters), episode).move(state),
  }))
}
