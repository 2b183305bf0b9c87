import type { Game } from '../../../engine/games/commitment/rules/game'
import type { LensName } from '../../../engine/games/commitment/agents/lens'
import { PlainLensPlayer } from './lens-player'
import {
  ascending,
  plainPayoffs,
  plus,
  proposerOf,
  turnsOf,
  type PlainSettings,
  type PlainState,
} from './rules'
import { PlainExactPlayer } from './yardsticks'

export { PlainLensPlayer } from './lens-player'
export { plainLensValue, plainPayoffs, type PlainSettings } from './rules'
export { PlainExactPlayer, plainNoNegotiation, plainYardstickGame } from './yardsticks'

export type Seat =
  | { use: LensName; partner: 'mcts'; simulations: number; exploration: number }
  | { use: LensName; partner: 'greedy' | 'random' }
  | { use: 'exact' }

export interface Played {
  turns: { partner: number; actions: number[]; accepted: boolean }[]
  committed: number[]
  payoffs: number[]
}

/** The game must have an order. `draws` holds, by turn, the partner that a random seat picks. */
export function plainEpisode(
  game: Game,
  settings: PlainSettings,
  seats: Seat[],
  draws: number[] = [],
): Played {
  const exact = new PlainExactPlayer(game, settings)
  const playerIn = ({ use }: Seat) => (use === 'exact' ? exact : new PlainLensPlayer(game, settings, use))
  const propose = (seat: Seat, state: PlainState, turn: number) => {
    if (seat.use === 'exact') return exact.decide(state, turn)
    const player = new PlainLensPlayer(game, settings, seat.use)
    let partner = draws[turn]
    if (seat.partner === 'greedy') partner = player.greedyPartner(state, turn)
    if (seat.partner === 'mcts')
      partner = player.searchedPartner(state, turn, seat.simulations, seat.exploration)
    return { partner, actions: player.bestOffer(state, turn, partner).actions }
  }

  let state: PlainState = new Set()
  const turns: Played['turns'] = []
  for (let turn = 0; turn < turnsOf(game, settings); turn++) {
    const proposer = proposerOf(game, turn)
    const { partner, actions } = propose(seats[proposer], state, turn)
    const next = plus(state, actions)
    const accepted = partner === proposer || playerIn(seats[partner]).accepts(state, turn, partner, next)
    if (accepted) state = next
    turns.push({ partner, actions: ascending(actions), accepted })
  }
  return { turns, committed: ascending(state), payoffs: plainPayoffs(game, state) }
}

export const plainExact = (game: Game, settings: PlainSettings): Played =>
  plainEpisode(
    game,
    settings,
    game.players.map(() => ({ use: 'exact' })),
  )
