// Export, pack and import of ten times the paper's study, against another commit's. Without one it has no rows.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { inTurns, speedRows, targetAgainst } from './against'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'

export default (): Promise<Measure[]> =>
  inScratchFolder(async (stores) => {
    const turns = await inTurns(async (build, folder, side) => {
      // Each build plays the study once, into a store of its own format and with its own metrics.
      const [db, pack] = [join(stores, `${side}.db`), join(folder, 'study.parley')]
      if (!existsSync(db)) await measureParley(['run', 'paper', '--seeds', '500', '--db', db], build)
      return {
        export: await measureParley(['export', 'paper', '--db', db], build),
        pack: await measureParley(['pack', 'paper', '--out', pack, '--db', db], build),
        import: await measureParley(['import', pack, '--db', join(folder, 'co-author.db')], build),
      }
    })
    return (['export', 'pack', 'import'] as const).flatMap((command) =>
      speedRows(
        `${command} of 288,000 episodes`,
        turns.map(({ old, now }) => ({ old: old[command], now: now[command] })),
        targetAgainst('ccb5724', 3),
      ),
    )
  })
