import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeGameFile } from '../../engine/games/commitment/rules/game-file'
import { generateGame } from '../../engine/games/commitment/rules/generator'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'

export default (): Promise<Measure[]> =>
  inScratchFolder(async (folder) => {
    const game = await generateGame(
      {
        players: 10,
        actions: 2,
        goals: 15,
        alignment: 'adversarial',
        payoffs: 'balanced',
        allOrNothing: 0.3,
        factors: 5,
        zipf: 1.6,
        poisonPill: false,
      },
      4,
    )
    const file = join(folder, 'game.json')
    writeFileSync(file, JSON.stringify(makeGameFile(game)))
    const { seconds, megabytes } = await measureParley(['solve', file, '--rounds', '5', '--json'])
    const work = 'solve, 10 players × 2 actions, 5 rounds'
    return [
      { work, value: seconds, unit: 's', target: 20 },
      { work: `${work}: peak memory`, value: megabytes, unit: 'MB', target: 500 },
    ]
  })
