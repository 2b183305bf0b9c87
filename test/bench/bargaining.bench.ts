import { join } from 'node:path'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'

/** The preset plays 92 episodes for each seed. */
const SEEDS = Math.ceil(100_000 / 92)

export default (): Promise<Measure[]> =>
  inScratchFolder(async (folder) => {
    const db = ['--db', join(folder, 'bargaining.db')]
    const run = await measureParley(['run', 'bargaining', '--seeds', String(SEEDS), '--workers', '2', ...db])
    const report = await measureParley(['report', 'bargaining', ...db])
    const work = '100,000 scripted bargaining episodes, stored, 2 workers'
    return [
      { work, value: run.seconds, unit: 's', target: 20 },
      { work: `${work}: peak memory`, value: run.megabytes, unit: 'MB' },
      { work: 'their leaderboard, matrix and bias report', value: report.seconds, unit: 's' },
    ]
  })
