import { inertNotices } from '../../engine/core/game-notices'
import { seedSchema, valueAt } from '../../engine/core/parameter'
import { familyNamed } from '../../engine/games'
import { InputError, inSource } from '../../engine/input/errors'
import { printableLines, quote } from '../../engine/input/words'
import { parseData, readText } from '../../experiments/formats/document'
import { notify, parseFlag } from './inputs'
import { oneGame, type GameOptions } from './one-game'
import { print, printJson } from './output'

export async function playScript(given: string, script: string, options: GameOptions): Promise<void> {
  const data = inSource(script, () => parseData(readText(script)))
  const game = oneGame(given, options, valueAt(data, ['game']))
  const family = familyNamed(game.family)
  if (!family.playScript)
    throw new InputError(
      `--script: ${quote(game.label)} is a ${family.spec.name} game, and those take no script. Use --agent.`,
    )
  const seed = parseFlag('--seed', seedSchema.optional(), options.seed)
  const played = await family.playScript(game.file, data, seed).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(error.problems, script) : error
  })
  notify([...game.notices, ...inertNotices(family.spec, played.file, played.config), ...played.notices])
  await (options.json ? printJson(played.account, options) : print(printableLines(played.lines), options))
}
