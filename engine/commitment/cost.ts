// Estimates made before any work starts. The constants were fitted to `npm run bench`, and are good to within
// a factor of about three.
import { sum } from '../numbers'
import { formatCount, formatDuration } from '../words'
import { countBundles } from './bundles'
import { liveActions } from './endgame'
import type { Committed } from './game'
import type { LensSettings } from './lens-agent'
import type { Negotiation } from './protocol'

export const EXACT_LIMITS = { bytes: 2 * 2 ** 30, seconds: 600, offers: 2_000_000 } as const
export const MAX_BUNDLES = 50_000

export interface Cost {
  seconds: number
  bytes: number
}

export interface ExactCost extends Cost {
  /** How many actions are in play. */
  actions: number
  offers: number
}

/** `live` is each player's number of actions in play. */
export function exactCost(live: readonly number[], turns: number, budget: number): ExactCost {
  const actions = sum(live)
  const states = 2 ** actions
  // A bundle of k actions is open in one state out of 2^k.
  const openBundles = live.map((owned) => {
    let total = 1
    for (let size = 1; size <= budget; size++) {
      total += (countBundles(owned, size) - countBundles(owned, size - 1)) / 2 ** size
    }
    return total
  })
  const offersPerState = sum(openBundles.map((own) => own * (sum(openBundles) - own + 1))) / live.length
  const bundles = live.map((owned) => countBundles(owned, budget))
  const offers = sum(bundles.map((own) => own * (sum(bundles) - own + 1)))
  return {
    actions,
    offers,
    seconds: states * turns * offersPerState * (actions > 14 ? 3e-9 : 1e-9),
    bytes: states * (4 * (turns + 1) + 8 * (live.length + 2)) + 50 * offers,
  }
}

/** The cost of solving what is left of a game from some state and turn. */
export function endgameCost(negotiation: Negotiation, committed: Committed, turn: number): ExactCost {
  const live = negotiation.game.players.map(() => 0)
  for (const action of liveActions(negotiation, committed)) live[negotiation.game.actions[action].owner]++
  return exactCost(live, negotiation.turns - turn, negotiation.budget)
}

/** Why exact play is refused, or null if it is within the limits. */
export function exactRefusal({ actions, seconds, bytes, offers }: ExactCost): string | null {
  const start = `Exact play on ${formatCount(actions)} actions (2^${actions} states) is too large`
  if (bytes > EXACT_LIMITS.bytes) {
    const need =
      actions > 40 ? 'more memory than any machine has' : `${formatCount(Math.ceil(bytes / 2 ** 30))} GiB`
    return `${start}: it would need ${need}, and the limit is ${EXACT_LIMITS.bytes / 2 ** 30} GiB.`
  }
  if (seconds > EXACT_LIMITS.seconds) {
    return `${start}: one game would take ${formatDuration(seconds)}, and the limit is ${formatDuration(EXACT_LIMITS.seconds)}.`
  }
  return offers > EXACT_LIMITS.offers
    ? `${start}: it would weigh ${formatCount(offers)} different offers.`
    : null
}

export interface GameSize {
  /** By player. */
  actions: readonly number[]
  goals: number
  turns: number
  budget: number
}

export function lensCost({ actions, goals, turns, budget }: GameSize, settings: LensSettings): Cost {
  const players = actions.length
  const bundles = sum(actions.map((owned) => countBundles(owned, budget))) / players
  const offers =
    settings.partner === 'mcts' ? settings.simulations : settings.partner === 'greedy' ? players : 1
  // Once the deals are done, a turn repeats a search that is already known.
  const busyTurns = Math.min(turns, sum(actions) / 2 + players)
  const perOffer = 1.5e-7 + 1e-8 * goals + 1e-8 * bundles + 5e-11 * bundles ** 2
  return {
    seconds: 5e-5 + 2e-7 * turns + busyTurns * offers * perOffer,
    bytes: 1e8 + 16 * offers * (goals + players),
  }
}
