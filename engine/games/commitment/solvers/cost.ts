// Estimates made before any work starts, for one core. The constants are fitted to `npm run bench estimates`,
// where they come within a factor of about two. A single game can be much further off than the mean of many.
import { sum } from '../../../input/numbers'
import { formatCount, formatDuration } from '../../../input/words'
import { countBundles } from '../rules/bundles'
import { countOffers, countPairs } from '../rules/counterparts'
import { liveActions } from './endgame'
import type { Committed } from '../rules/game'
import type { LensSettings } from '../agents/lens-agent'
import type { Negotiation } from '../rules/protocol'
import { layOut } from './ranked/layout'
import type { Rules } from '../rules/settings'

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
  /** Of induction on the payoffs themselves, which is used where ranks cannot be. */
  byPayoffs: Cost
}

/** `live` is each player's number of actions in play, and `round` the turns in a round. */
export function exactCost(
  live: readonly number[],
  turns: number,
  budget: number,
  dealSize = 2,
  round = live.length,
): ExactCost {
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
  const offersOfEach = (bundles: number[]): number[] =>
    bundles.map((_, p) => countOffers(bundles, p, dealSize))
  const players = live.length
  const offersPerState = sum(offersOfEach(openBundles)) / players
  const byProposer = offersOfEach(live.map((owned) => countBundles(owned, budget)))
  const offers = sum(byProposer)
  return {
    actions,
    offers,
    seconds: states * (turns * (2.5e-10 * offersPerState + 5e-10 * players) + 8e-9 * players) + 2e-7 * offers,
    bytes: layOut({ states, players, turns, round, offers: byProposer, threads: 1 }).bytes + 50 * offers,
    // These two decide which turns of a replay are graded, so they are not to be fitted again.
    byPayoffs: {
      seconds: states * turns * offersPerState * (actions > 18 ? 2e-9 : 1e-9),
      bytes: states * (4 * (turns + 1) + 8 * (players + 2)) + 50 * offers,
    },
  }
}

/** The cost of solving what is left of a game from some state and turn. */
export function endgameCost(negotiation: Negotiation, committed: Committed, turn: number): ExactCost {
  const live = negotiation.game.players.map(() => 0)
  for (const action of liveActions(negotiation, committed)) live[negotiation.game.actions[action].owner]++
  return exactCost(
    live,
    negotiation.turns - turn,
    negotiation.budget,
    negotiation.dealSize,
    negotiation.order.length,
  )
}

/** Why exact play is refused, or null if it is within the limits. */
export function exactRefusal({ actions, seconds, bytes, offers }: ExactCost): string | null {
  if (bytes <= EXACT_LIMITS.bytes && seconds <= EXACT_LIMITS.seconds && offers <= EXACT_LIMITS.offers)
    return null
  const start = `Exact play on ${formatCount(actions)} actions (2^${actions} states) is too large`
  if (bytes > EXACT_LIMITS.bytes) {
    const need =
      actions > 40 ? 'more memory than any machine has' : `${formatCount(Math.ceil(bytes / 2 ** 30))} GiB`
    return `${start}: it would need ${need}, and the limit is ${EXACT_LIMITS.bytes / 2 ** 30} GiB.`
  }
  if (seconds > EXACT_LIMITS.seconds) {
    return `${start}: one game would take ${formatDuration(seconds)}, and the limit is ${formatDuration(EXACT_LIMITS.seconds)}.`
  }
  return `${start}: it would weigh ${formatCount(offers)} different offers.`
}

export interface GameSize {
  /** By player. */
  actions: readonly number[]
  goals: number
  generated: boolean
  turns: number
  budget: number
  dealSize: number
  ties: Rules['ties']
}

export function lensCost(
  { actions, goals, turns, budget, dealSize, ties }: GameSize,
  settings: LensSettings,
): Cost {
  const players = actions.length
  const pairs = countPairs(players, dealSize)
  // A goal requires about two actions. The others are only offered where ties go to the last offer.
  const inPlay = ties === 'last' ? 1 : 1 - Math.exp((-2 * goals) / sum(actions))
  const bundlesAfter = (used: number): number =>
    sum(actions.map((owned) => countBundles(Math.ceil(inPlay * owned - used), budget))) / players
  const bundles = bundlesAfter(0)
  const steps =
    settings.partner === 'mcts' ? settings.simulations : settings.partner === 'greedy' ? players + pairs : 1
  // Deep in a large tree, many paths meet in a state whose offers are known.
  const offers = Math.min(steps, Math.max(players + pairs, 3 * steps ** 0.72), 2 * (players + pairs) ** turns)
  // Once the deals are done, a turn repeats a search that is already known.
  const busyTurns = Math.min(turns, (inPlay * sum(actions)) / 2 + players / 2)
  const perSingle = 6e-8 + 6e-9 * goals + 1.2e-8 * bundles + 2e-11 * bundles ** 2
  const perPair = 8e-7 + 3e-8 * goals + 6e-8 * bundles + 1e-10 * bundles ** 3
  // Pairs are tried last, so a small search meets few of them.
  const pairShare =
    settings.partner === 'mcts'
      ? Math.min(pairs, Math.max(0, steps - players)) / Math.min(steps, players + pairs)
      : pairs / (players + pairs)
  const perOffer = perSingle + pairShare * (perPair - perSingle)
  // Where the actions outlast the game, each turn has many goals to look up in many bundles.
  const perTurn = 1.2e-8 * goals * (bundlesAfter((2 * budget * turns) / players) - 1)
  const perStep = 1e-9 * players * Math.log(steps)
  return {
    seconds:
      3e-5 +
      2e-7 * turns +
      1e-7 * goals * players +
      busyTurns * (offers * perOffer + steps * perStep + perTurn),
    bytes: 1e8 + 16 * steps * (goals + players),
  }
}

/** Two integer programs. Hard ones take longer, which no count foretells. */
export const ceilingSeconds = ({ actions, goals }: GameSize): number =>
  0.004 + 3e-5 * sum(actions) * (goals + actions.length)
