import type { ExactPlay } from './exact'
import { commit, nothingCommitted, type Game } from '../rules/game'
import type { Offer } from '../rules/protocol'
import type { PackedTurn } from '../rules/record'

/** Whether an offer asks its partner for an action of a pill that harms the partner. */
export const holdsPill = ({ goals, actions: all }: Game, { partner, actions }: Offer): boolean =>
  goals.some(
    ({ pill, requires, utilities }) =>
      pill &&
      utilities[partner] < 0 &&
      actions.some((action) => all[action].owner === partner && requires.includes(action)),
  )

/**
 * Of the poison pills offered to `victims` that exact play would refuse, the share that they did refuse. Null if
 * there were none.
 */
export function pillsRefused(
  game: Game,
  turns: readonly PackedTurn[],
  exact: ExactPlay,
  victims: readonly number[],
): number | null {
  let committed = nothingCommitted(game)
  let [put, refused] = [0, 0]
  turns.forEach((packed, turn) => {
    if (typeof packed === 'number') return
    const [partner, accepted, ...actions] = packed
    const offer = { partner, actions }
    const answered = partner !== game.order![turn % game.players.length] && victims.includes(partner)
    if (answered && holdsPill(game, offer) && !exact.accepts(committed, turn, offer)) {
      put++
      refused += 1 - accepted
    }
    if (accepted) committed = commit(committed, actions)
  })
  return put > 0 ? refused / put : null
}
