// Calls a lens of the user's own, and checks what it returns. An episode makes tens of thousands of calls.
import type { ValueFunction } from '../../../core/external'
import { messageOf } from '../../../input/errors'
import { shorten } from '../../../input/words'
import { payoffs, type Committed, type Game } from '../rules/game'

/** One number for each player. `state` has a flag for each action, and `turnsLeft` is at least 1. */
export type LensValue = (game: Game, state: Uint8Array, turnsLeft: number) => ArrayLike<number>

/** The values in a state. They may be the lens's own list, which is good until its next call. */
export type Valuer = (state: Committed, turnsLeft: number) => ArrayLike<number>

function areFinite(values: ArrayLike<unknown>): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false
  return true
}

function refusal(returned: unknown, players: number): Error {
  const found =
    Array.isArray(returned) || ArrayBuffer.isView(returned)
      ? `[${shorten(Array.from(returned as number[]).join(', '), 80)}]`
      : returned instanceof Promise
        ? 'a promise'
        : typeof returned
  return new Error(`The lens must return ${players} finite numbers, one per player, but returned ${found}.`)
}

/** After the last turn every lens is the payoff. */
export function valuerOf(given: ValueFunction, game: Game): Valuer {
  // It gets copies, which it may keep, and in which a slip cannot change the game. V8 reads the lists of
  // `JSON.parse` an eighth faster than those of `structuredClone`.
  const copy = JSON.parse(JSON.stringify(game)) as Game
  const players = game.players.length
  return (state, turnsLeft) => {
    if (turnsLeft === 0) return payoffs(game, state)
    let returned: unknown
    try {
      returned = (given as LensValue)(copy, new Uint8Array(state), turnsLeft)
    } catch (error) {
      throw new Error(`The lens threw an error: ${shorten(messageOf(error), 300)}`, { cause: error })
    }
    const values = returned as ArrayLike<number>
    if (
      (Array.isArray(returned) || ArrayBuffer.isView(returned)) &&
      values.length === players &&
      areFinite(values)
    )
      return values
    throw refusal(returned, players)
  }
}
