// Turns payoffs into ranks, in one of two ways. Whole utilities put a player's payoffs on a grid, and the number
// of steps up the grid then serves as a rank. Otherwise the distinct payoffs are found and sorted. Either way the
// kernel looks at every payoff, and accepts the ranks only if they compare exactly as the payoffs do.
import { range } from '../../../../input/numbers'
import type { Endgame } from '../endgame'
import type { Workspace } from './kernel'
import { MOST_NARROW, type Layout } from './layout'

const MOST_WIDE = 2 ** 31 - 1
/** With no more states than this, wide ranks from a grid are quicker than narrow ones from sorting. */
const FEW_STATES = 2 ** 13

interface Grid {
  lowest: number
  /** Steps in one unit of payoff. */
  perUnit: number
  /** No rank is higher. */
  highest: number
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b))

/** Null if there is none whose steps are well above the tolerance. */
function gridOf({ earned, gains, tolerance }: Endgame, player: number): Grid | null {
  let [perUnit, losses, wins] = [1, 0, 0]
  const add = (gain: number): unknown => (gain < 0 ? (losses -= gain) : (wins += gain))
  for (const { linear, shared, completed } of gains) {
    add(linear[player])
    for (const { utilities } of completed) add(utilities[player])
    for (const { utilities, requires } of shared) {
      if (!Number.isInteger(utilities[player])) return null
      const denominator = requires.length / gcd(Math.abs(utilities[player]), requires.length)
      perUnit *= denominator / gcd(perUnit, denominator)
      if (4 * tolerance * perUnit > 1) return null
    }
  }
  if (4 * tolerance * perUnit > 1) return null
  return { lowest: earned[player] - losses, perUnit, highest: Math.ceil((losses + wins) * perUnit) + 2 }
}

/** Fills the tables for the end of the game. Says whether the ranks are wide, or null if some player has none. */
export function rankPayoffs(
  endgame: Endgame,
  workspace: Workspace,
  layout: Layout,
  mustBeWide: boolean,
): boolean | null {
  const { kernel, memory } = workspace
  const { tolerance, stateCount } = endgame
  const { states, tile, ranksAt, tableBytes, choiceBytes, scratchAt, choicesAt } = layout
  const [payoffsAt, slotsAt, distinctAt, sortedAt] = range(4).map((table) => choicesAt + 8 * states * table)
  // `listDistinct` leaves the second half of the payoffs' table free.
  const rankOfAt = payoffsAt + 4 * states
  const payoffs = new Float64Array(memory.buffer, payoffsAt, states)
  const grids = endgame.offers.map((_, player) => gridOf(endgame, player))
  const wide =
    mustBeWide || (states <= FEW_STATES && grids.some((grid) => grid && grid.highest > MOST_NARROW))

  // Payoffs at one step are then within half the tolerance of each other, and others over three times it apart.
  const rankOnGrid = (player: number, { lowest, perUnit, highest }: Grid): boolean =>
    highest <= (wide ? MOST_WIDE : MOST_NARROW) &&
    kernel.rankOnGrid(wide, player, payoffsAt, states, lowest, perUnit, (tolerance * perUnit) / 4) !== 0

  kernel.setUp(tile, ranksAt, tableBytes, choiceBytes, scratchAt)
  for (let player = 0; player < grids.length; player++) {
    endgame.tabulate(player, payoffs).fill(payoffs[0], stateCount)
    const grid = grids[player]
    if (grid && rankOnGrid(player, grid)) continue
    const count = kernel.listDistinct(payoffsAt, states, slotsAt, distinctAt)
    if (!kernel.sortDistinct(sortedAt, count, rankOfAt)) {
      const sorted = new Float64Array(memory.buffer, sortedAt, count)
      sorted.set(new Float64Array(memory.buffer, distinctAt, count))
      sorted.sort()
    }
    const highest = kernel.rankDistinct(sortedAt, count, tolerance, rankOfAt)
    if (highest === 0) return null
    if (highest > MOST_NARROW && !wide) return rankPayoffs(endgame, workspace, layout, true)
    kernel.writeRanks(wide, player, payoffsAt, states, rankOfAt)
  }
  return wide
}
