import { range } from '../../../input/numbers'
import { bundlesOf, pushMembers } from '../rules/bundles'
import type { Game } from '../rules/game'

/** Every bundle of at most `budget` of a player's `usable` actions, in offer order. */
export function bundlesFor(
  game: Game,
  player: number,
  usable: ReadonlySet<number>,
  budget: number,
): number[][] {
  const actions = game.players[player].actions.filter((action) => usable.has(action))
  const bundles = bundlesOf(actions.length, budget)
  return range(bundles.count).map((bundle) => {
    const members: number[] = []
    pushMembers(bundles, bundle, actions, members)
    return members
  })
}
