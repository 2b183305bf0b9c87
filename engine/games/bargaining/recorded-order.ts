// A log from another system has a speaking order that no seed of ours drew. The setting `first_movers` keeps it.
import type { Values } from '../../core/parameter'
import type { Problem } from '../../input/errors'
import { nameFinder, quote } from '../../input/words'
import { parseTurns } from './account'
import type { Move } from './action'
import type { Game } from './game'
import { isRedline, openNegotiation, ROLE_LETTERS } from './negotiation'
import { platformMachine } from './platform/protocol'
import type { PlatformNegotiation } from './platform/state'

const spell = (firsts: readonly number[]): string => firsts.map((seat) => ROLE_LETTERS[seat]).join('')

/** Who moves first in each round that the turns reach. Where a turn names no role, that is the drawn one. */
function firstsIn(drawn: PlatformNegotiation, given: readonly unknown[]): number[] {
  const negotiation = { ...drawn, firsts: [...drawn.firsts] }
  const [machine, seatOf] = [platformMachine(negotiation), nameFinder(drawn.game.roles)]
  let state = machine.start()
  for (const { role = '', action } of parseTurns(given)) {
    if (state.seat === null) break
    const seat = seatOf(role)
    if (state.attempts.at(-1)?.round !== state.round && seat >= 0) {
      negotiation.firsts[state.round - 1] = seat
      state = { ...state, seat }
    }
    state = machine.apply(state, action as Move)
  }
  return negotiation.firsts.slice(0, state.attempts.at(-1)?.round ?? 0)
}

const follows = ({ firsts }: PlatformNegotiation, order: string): boolean => spell(firsts).startsWith(order)

/** Only draws give way to the record. A turn that contradicts the file's own settings is refused when it is read. */
export function withRecordedOrder(
  game: Game,
  settings: Values,
  seed: number,
  turns: readonly unknown[],
): Values {
  const drawn = openNegotiation(game, settings, seed)
  if (isRedline(drawn) || 'first_movers' in settings) return settings
  const order = spell(firstsIn(drawn, turns))
  const recorded = { ...settings, first_movers: order }
  const { firsts } = openNegotiation(game, recorded, seed) as PlatformNegotiation
  return follows(drawn, order)
    ? settings
    : { ...settings, first_movers: spell(firsts.slice(0, order.length)) }
}

export function orderProblems(game: Game, settings: Values): Problem[] {
  const order = settings.first_movers as string | undefined
  const negotiation = order !== undefined && openNegotiation(game, settings, 0)
  if (!negotiation || isRedline(negotiation)) return []
  const refuse = (message: string): Problem[] => [{ path: ['first_movers'], message }]
  if (!/^[AB]+$/.test(order))
    return refuse(`Expected A or B for each round, such as BAA, but found ${quote(order)}.`)
  return follows(negotiation, order.slice(0, game.rounds))
    ? []
    : refuse('It contradicts opener or turn_order. Leave one of them out.')
}
