import type { AgentSetup } from '../../../core/episode'
import type { Guests, OwnLens } from '../../../core/external'
import { drive } from '../../../core/machine'
import { seatAgents } from '../agents'
import { searchingAgent, type Chance, type LensSettings } from '../agents/lens-agent'
import { OwnLensEvaluator } from '../agents/own-lens'
import { commitmentMachine, type CommitmentAgent, type Move, type Negotiation } from '../rules/protocol'
import { askedAgent } from './questions'

function ownLensAgent(
  negotiation: Negotiation,
  { value, inTime }: OwnLens,
  settings: LensSettings,
  chance: Chance,
): CommitmentAgent {
  const agent = searchingAgent(new OwnLensEvaluator(negotiation, value), settings, chance)
  return { move: (state) => inTime(() => agent.move(state)) }
}

/** Plays a game in which some seats are the user's own agents'. */
export async function playWithGuests(
  negotiation: Negotiation,
  lineup: readonly AgentSetup[],
  chance: Chance,
  guests: Guests,
): Promise<Move[]> {
  const moves: Move[] = []
  const shared = new Map<AgentSetup, CommitmentAgent>()
  const seats = lineup.map((agent, seat) => {
    const { outside, settings } = agent
    if (outside && outside.kind !== 'lens')
      return askedAgent(negotiation, seat, guests.respondent(agent), moves)
    if (!shared.has(agent)) {
      shared.set(
        agent,
        outside
          ? ownLensAgent(negotiation, guests.lens(agent), settings as LensSettings, chance)
          : seatAgents(negotiation, [agent], chance)[0],
      )
    }
    return shared.get(agent)!
  })
  const machine = commitmentMachine(negotiation)
  await drive({ ...machine, apply: (state, move) => (moves.push(move), machine.apply(state, move)) }, seats)
  return moves
}
