// The engine, called in the same way as the plain one.
import { lensAgent } from '../../engine/games/commitment/agents/lens-agent'
import { committedActions, payoffs, type Game } from '../../engine/games/commitment/rules/game'
import { commitmentMachine, openNegotiation } from '../../engine/games/commitment/rules/protocol'
import { exactAgent } from '../../engine/games/commitment/solvers/solver'
import { driveSeats } from '../support/play'
import type { PlainSettings, Played, Seat } from './plain'

export const searching = (use: 'myopic' | 'upper' | 'lower', simulations = 50): Seat => ({
  use,
  partner: 'mcts',
  simulations,
  exploration: 10,
})

export const everyone = (game: Game, seat: Seat): Seat[] => game.players.map(() => seat)

/** Seats that are one object share an agent, and so its caches, as they do in a sweep. */
export async function fastEpisode(
  game: Game,
  settings: PlainSettings,
  seats: Seat[],
  chance = { seed: 0, repeat: 0 },
): Promise<Played> {
  const negotiation = openNegotiation(game, settings, chance.seed)
  const agents = new Map(
    [...new Set(seats)].map((seat) => [
      seat,
      seat.use === 'exact' ? exactAgent(negotiation) : lensAgent(negotiation, seat.use, seat, chance),
    ]),
  )
  const machine = commitmentMachine(negotiation)
  const { state, moves } = await driveSeats(
    machine,
    seats.map((seat) => agents.get(seat)!),
  )
  const turns: Played['turns'] = []
  for (const move of moves) {
    if ('accept' in move) turns.at(-1)!.accepted = move.accept
    else
      turns.push({ partner: move.partner, actions: move.actions.toSorted((a, b) => a - b), accepted: true })
  }
  return { turns, committed: committedActions(state.committed), payoffs: payoffs(game, state.committed) }
}

export const fastExact = (game: Game, settings: PlainSettings): Promise<Played> =>
  fastEpisode(game, settings, everyone(game, { use: 'exact' }))
