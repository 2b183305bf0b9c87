import { liveActions } from '../../solvers/endgame'
import type { Committed } from '../../rules/game'
import type { Negotiation } from '../../rules/protocol'

/** How many rounds before the deadline dealing starts, if no player has more than `open` actions left. */
export const closingRounds = (open: number, budget: number): number =>
  Math.min(open, Math.ceil(open / budget) + 1)

/** Exact play leaves its deals until the deadline is near. This is the turn from which to expect them. */
export function closingTurn(negotiation: Negotiation, committed: Committed): number {
  const { game, turns, budget } = negotiation
  const open = game.players.map(() => 0)
  for (const action of liveActions(negotiation, committed)) open[game.actions[action].owner]++
  return Math.max(0, turns - open.length * closingRounds(Math.max(...open), budget))
}
