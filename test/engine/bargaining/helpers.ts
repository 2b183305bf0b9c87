import type { Setup } from '../../../engine/core/episode'
import { withDefaults } from '../../../engine/core/lineup'
import { BUILT_IN } from '../../../engine/games/bargaining/built-in'
import { bargaining } from '../../../engine/games/bargaining/family'
import { checkGame, gameInFile } from '../../../engine/games/bargaining/game-file'
import { machineOf, openMatch, statesOf } from '../../../engine/games/bargaining/match'
import { playScript } from '../../../engine/games/bargaining/script'
import { mergeOver } from '../../../engine/input/merge'

export const [CAR, RESOURCES, OFFICE, REDLINE] = Object.keys(BUILT_IN)

export const fileOf = (name: string, config = {}) => checkGame(mergeOver(BUILT_IN[name], config))

export const scripted = async (name: string, data: object): Promise<any> =>
  (await playScript(fileOf(name), data)).account

/** What each seat sees after these replies, with role A moving first in every round. */
export function viewsAfter(file: object, replies: unknown[], settings = {}): any[] {
  const match = openMatch(gameInFile(file), { turn_order: 'fixed', ...settings }, 0)
  return [0, 1].map((seat) => machineOf(match).observe(statesOf(match, replies).at(-1)!, seat))
}

export async function duel(file: object, a: string, b: string, seed = 0, settings = {}) {
  const [agent, other] = [a, b].map((use) =>
    withDefaults(bargaining.agents.find(({ name }) => name === use)!),
  )
  const seats = { [gameInFile(file).roles[1]]: other }
  const setup: Setup = { family: 'bargaining', version: 1, game: { hash: '' }, settings, agent, seats }
  const table = await bargaining.open({ file }, seed)
  const moves: any[] = await table.play(setup, 0)
  return { moves, ...table.score(setup, moves) }
}
