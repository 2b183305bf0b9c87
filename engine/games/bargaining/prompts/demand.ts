import type { Demand } from '../../../core/cost'
import type { GameSource, Setup } from '../../../core/episode'
import { isModel } from '../../../core/external'
import { agentOfSeat } from '../../../core/lineup'
import { CHARACTERS_PER_TOKEN } from '../../../core/models'
import { fillIn } from '../../../core/question'
import { gameOf } from '../game-file'
import { machineOf, openNegotiation } from '../negotiation'
import { platformBlanks } from './blanks'
import { BUYER_MOVE, BUYER_RULES, PLATFORM_MOVE, PLATFORM_RULES } from './texts'

const CHARACTERS_PER_ROUND = 60

/** For a game that goes the full distance. */
export function demandOf(setup: Setup, source: GameSource): Demand {
  const game = gameOf(source)
  const calls = game.rounds * game.roles.filter((role) => isModel(agentOfSeat(setup, role))).length
  const machine = machineOf(openNegotiation(game, setup.settings, 0))
  const view = machine.observe(machine.start(), 0)
  const texts =
    view.protocol === 'platform'
      ? [PLATFORM_RULES, PLATFORM_MOVE].map(({ text }) => fillIn(text, platformBlanks(view)))
      : [BUYER_RULES, BUYER_MOVE].map(({ text }) => text)
  const characters = texts.join().length + (game.rounds + 1) * CHARACTERS_PER_ROUND
  return { calls, tokens: (calls * characters) / CHARACTERS_PER_TOKEN }
}
