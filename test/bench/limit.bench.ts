// The window on a sweep of the largest size that Parley allows. It needs 3 GB of disk.
import { join } from 'node:path'
import { sum } from '../../engine/input/numbers'
import { PRESETS } from '../../experiments/spec/presets'
import { Store } from '../../experiments/store/database'
import { keepColumns } from '../../experiments/store/kept-columns'
import { madeUpSweep } from '../support/made-up-sweep'
import { secondsOf, type Measure } from './measure'
import { inScratchFolder, memoryOfFamily } from './process'
import { ANSWERED, firstChartSeconds, inWindow, measureViews, secondsAfter } from './window'

/** 576 cells of 8,680 seeds make 4,999,680 episodes. */
const SPEC = { ...PRESETS[0].spec(''), name: 'large', seeds: 8680 }
const SIZE = '5,000,000 episodes'

export default (): Promise<Measure[]> =>
  inScratchFolder(async (folder) => {
    const db = join(folder, 'large.db')
    const store = Store.open(db)
    const sweepId = madeUpSweep(store, SPEC)
    const keeping = await secondsOf(() => keepColumns(store, sweepId))
    store.close()
    return [
      { work: `${SIZE}: keeping their columns, as a run does when it ends`, value: keeping, unit: 's' },
      {
        work: `${SIZE}: first chart, nothing loaded`,
        value: await firstChartSeconds(db),
        unit: 's',
        target: 3,
      },
      ...(await inWindow(db, async (page, server): Promise<Measure[]> => {
        const views = await measureViews(page, SIZE, { view: 3, filter: 1 })
        const go = (query: string, shown: string) =>
          secondsAfter(page, { go: `/compare?sweep=1&${query}` }, shown)
        const claims = await go('view=claims', `${ANSWERED} [aria-label=Claims]`)
        const table = await go(
          'episodes={}&sort=-welfare',
          '[role=grid][aria-busy=false] [aria-rowindex="2"].done',
        )
        const megabytes = sum((await memoryOfFamily(server)).map(([, bytes]) => bytes)) / 1e6
        return [
          ...views,
          { work: `${SIZE}: claims`, value: claims, unit: 's' },
          { work: `${SIZE}: table of episodes, sorted`, value: table, unit: 's' },
          { work: `${SIZE}: the server's peak memory`, value: megabytes, unit: 'MB', target: 1000 },
        ]
      })),
    ]
  })
