import type { Setup } from '../../../engine/core/episode'
import { withDefaults } from '../../../engine/core/lineup'
import { historyOf } from '../../../engine/core/machine'
import { BUILT_IN } from '../../../engine/games/bargaining/built-in'
import { bargaining } from '../../../engine/games/bargaining/family'
import { checkGame, gameInFile } from '../../../engine/games/bargaining/game-file'
import { machineOf, openNegotiation } from '../../../engine/games/bargaining/negotiation'
import { playScript } from '../../../engine/games/bargaining/script'
import { mergeOver } from '../../../engine/input/merge'
import { playCell } from '../../support/play'

export const [CAR, RESOURCES, OFFICE, REDLINE] = Object.keys(BUILT_IN)

export const fileOf = (name: string, config = {}) => checkGame(mergeOver(BUILT_IN[name], config))

export const scripted = async (name: string, data: object): Promise<any> =>
  (await playScript(fileOf(name), data)).account

/** What each seat sees after these replies, with role A moving first in every round. */
export function viewsAfter(file: object, replies: unknown[], settings = {}): any[] {
  const negotiation = openNegotiation(gameInFile(file), { turn_order: 'fixed', ...settings }, 0)
  const machine = machineOf(negotiation)
  return [0, 1].map((seat) => machine.observe(historyOf(machine, replies as object[]).states.at(-1)!, seat))
}

export async function duel(file: object, a: string, b: string, seed = 0, settings = {}) {
  const [agent, other] = [a, b].map((use) =>
    withDefaults(bargaining.spec.agents.find(({ name }) => name === use)!),
  )
  const seats = { [gameInFile(file).roles[1]]: other }
  const setup: Setup = { family: 'bargaining', version: 1, game: { hash: '' }, settings, agent, seats }
  const { episode, score } = await playCell({ setup, source: { file } }, seed)
  return { moves: episode.moves as any[], ...score }
}
