import { join } from 'node:path'
import { compareParley, targetAgainst } from './against'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'

export default (): Promise<Measure[]> =>
  inScratchFolder(async (folder) => {
    const file = join(folder, 'game.json')
    await measureParley(['generate', '--players', '10', '--actions', '2', '--seed', '1', '--out', file])
    const solve = ['solve', file, '--rounds', '5', '--json']
    const { seconds, megabytes } = await measureParley(solve)
    const work = 'solve, 10 players × 2 actions, 5 rounds'
    return [
      { work, value: seconds, unit: 's', target: 20 },
      { work: `${work}: peak memory`, value: megabytes, unit: 'MB', target: 500 },
      ...(await compareParley(work, () => solve, targetAgainst('ccb5724', 5))),
    ]
  })
