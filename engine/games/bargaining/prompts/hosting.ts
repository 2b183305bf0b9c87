import type { GameSource, Setup } from '../../../core/episode'
import { isModel, type Hosting } from '../../../core/external'
import { agentOfSeat } from '../../../core/lineup'
import { CHARACTERS_PER_TOKEN, type Demand } from '../../../core/models'
import { fillIn } from '../../../core/question'
import { gameOf } from '../game-file'
import { machineOf, openMatch } from '../match'
import { platformBlanks } from './blanks'
import * as prompts from './texts'

const PLATFORM = [prompts.PLATFORM_RULES, prompts.PLATFORM_MOVE]
const REDLINE = [prompts.BUYER_RULES, prompts.BUYER_MOVE, prompts.VENDOR_RULES, prompts.VENDOR_MOVE]
const CHARACTERS_PER_ROUND = 60

/** For a game that goes the full distance. */
function demand(setup: Setup, source: GameSource): Demand {
  const game = gameOf(source)
  const calls = game.rounds * game.roles.filter((role) => isModel(agentOfSeat(setup, role))).length
  const machine = machineOf(openMatch(game, setup.settings, 0))
  const view = machine.observe(machine.start(), 0)
  const texts =
    view.protocol === 'platform'
      ? PLATFORM.map(({ text }) => fillIn(text, platformBlanks(view)))
      : REDLINE.slice(0, 2).map(({ text }) => text)
  const characters = texts.join().length + (game.rounds + 1) * CHARACTERS_PER_ROUND
  return { calls, tokens: (calls * characters) / CHARACTERS_PER_TOKEN }
}

export const hosting: Hosting = {
  prompts: [...PLATFORM, ...REDLINE],
  demand,
  privatePayoffs: true,
  namedIn(source) {
    const game = gameOf(source)
    return game.protocol === 'redline' ? [game.vendor] : []
  },
  trials: [
    ...['company_car', 'resource_allocation', 'integrative_negotiations'].map((game) => ({
      title: game,
      entry: { game },
    })),
    { title: 'redline-negotiate', entry: { game: 'redline-negotiate', params: { opponent_model: 'AGENT' } } },
  ],
}
