// Carries an unfinished episode forward, with agents and people in its seats.
import type { AgentSetup, Episode } from '../../../core/episode'
import type { Progress } from '../../../core/family'
import { agentOfSeat, lineupAt, withDefaults } from '../../../core/lineup'
import { drive, IllegalMove } from '../../../core/machine'
import { InputError } from '../../../input/errors'
import { AGENTS } from '../agents'
import {
  commitmentMachine,
  type CommitmentAgent,
  type Move,
  type Negotiation,
  type Offer,
  type State,
} from '../rules/protocol'
import { packMoves, stateBefore } from '../rules/record'
import { endgameCost, exactRefusal } from '../solvers/cost'
import { quickSolver, solvingAgent } from '../solvers/solver'
import { retell, type Story } from './story'

export interface Hint {
  /** The agent that would make this move. */
  agent: string
  move: Move
}

export const stateAfter = (story: Story, offer: Offer | null): State => ({
  ...stateBefore(story, story.turns.length),
  offer,
})

/** An agent that joins at `state`. Null for a person, and for any agent that this Parley cannot run. */
function join(
  negotiation: Negotiation,
  agent: AgentSetup,
  episode: Episode,
  state: State,
): CommitmentAgent | null {
  const kind = AGENTS.find(({ name }) => name === agent.use)
  if (kind?.name === 'exact') {
    const solve = quickSolver(negotiation, state.committed, state.turn)
    if (solve) return solvingAgent(negotiation, solve())
    const refusal = exactRefusal(endgameCost(negotiation, state.committed, state.turn))
    if (refusal) throw new InputError(`${refusal} Seat a lens, or start from a later turn.`)
  }
  return kind?.create(negotiation, agent.settings, episode) ?? null
}

export async function playOn(
  episode: Episode,
  pending: Offer | null,
  move: Move | null,
): Promise<Progress<Offer>> {
  const story = await retell(episode)
  const { negotiation } = story
  const joined = new Map<string, CommitmentAgent | null>()
  const given = move ? [move] : []
  const seats = negotiation.game.players.map(({ name }): CommitmentAgent => ({
    move(state) {
      const agent = agentOfSeat(lineupAt(episode, state.turn), name)
      const id = JSON.stringify(agent)
      if (!joined.has(id)) joined.set(id, join(negotiation, agent, episode, state))
      return joined.get(id)?.move(state) ?? given.pop() ?? null
    },
  }))
  try {
    const { state, moves } = await drive(commitmentMachine(negotiation), seats, stateAfter(story, pending))
    const turns = packMoves(pending ? [pending, ...moves] : moves)
    return {
      moves: [...episode.moves, ...(state.offer ? turns.slice(0, -1) : turns)],
      pending: state.offer,
      over: state.turn === negotiation.turns,
    }
  } catch (error) {
    throw error instanceof IllegalMove ? new InputError(error.message) : error
  }
}

/** What each lens would do next. Exact play comes first, where it takes only seconds. */
export async function hintsFor(episode: Episode, pending: Offer | null): Promise<Hint[]> {
  const story = await retell(episode)
  const state = stateAfter(story, pending)
  const solvable = quickSolver(story.negotiation, state.committed, state.turn) !== null
  const advisers = [
    ...AGENTS.filter(({ name }) => name === 'exact' && solvable),
    ...AGENTS.filter(({ lens }) => lens),
  ]
  const hints: Hint[] = []
  for (const kind of advisers) {
    const move = await join(story.negotiation, withDefaults(kind), episode, state)!.move(state)
    if (move) hints.push({ agent: kind.name, move })
  }
  return hints
}
