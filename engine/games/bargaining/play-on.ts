import type { Episode } from '../../core/episode'
import type { Progress } from '../../core/family'
import { agentOfSeat, isPerson, lineupAt } from '../../core/lineup'
import { drive } from '../../core/machine'
import { InputError } from '../../input/errors'
import { quote } from '../../input/words'
import type { Reply } from './action'
import { AGENTS, seatAgent, type BargainingAgent } from './agents'
import { machineOf, statesOf, type Match } from './match'

/** Plays until the game ends or a person must move. `given`, unless null, is the first reply that falls to one. */
export async function playOn(match: Match, episode: Episode, given: unknown): Promise<Progress> {
  const { seed, repeat } = episode
  let played = episode.moves.length
  let waiting = (given ?? null) as Reply | null
  const seats = match.game.roles.map((role, seat): BargainingAgent => ({
    move(view) {
      const agent = agentOfSeat(lineupAt(episode, played++), role)
      if (isPerson(agent)) {
        const reply = waiting
        waiting = null
        return reply
      }
      const kind = AGENTS.find(({ name }) => name === agent.use)
      const refusal = kind ? kind.refusal(match.game, seat) : 'It cannot play here. Choose another agent.'
      if (refusal) throw new InputError(`${quote(agent.use)} as ${role}: ${refusal}`)
      return seatAgent(agent, match, { seat, seed, repeat }).move(view)
    },
  }))
  const { state, moves } = await drive(machineOf(match), seats, statesOf(match, episode.moves).at(-1))
  return { moves: [...episode.moves, ...moves], pending: null, over: state.seat === null }
}
