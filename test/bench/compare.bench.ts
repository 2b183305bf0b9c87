import { join } from 'node:path'
import type { Page } from 'playwright-core'
import type { Score } from '../../engine/core/metrics'
import { PythonRandom } from '../../engine/core/random/python-random'
import { playBatch, type BatchResult, type Executor } from '../../experiments/run/batch'
import { PRESETS } from '../../experiments/spec/presets'
import { Store } from '../../experiments/store/database'
import { launch, CLI } from '../support/processes'
import { inProcess, storeWith } from '../support/store'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'
import {
  ANSWERED,
  CHART,
  filterSeconds,
  firstChartSeconds,
  inWindow,
  measureViews,
  secondsAfter,
} from './window'

/** Two rule sets and 261 seeds make 300,672 episodes, with few enough seeds that every interval is a bootstrap. */
const SPEC = { ...PRESETS[0].spec(''), name: 'large', rules: ['standard', 'published'], seeds: 261 }

/** Reading costs the same whatever the figures are, so one real episode is copied with random ones. */
function madeUpResults(): Executor {
  const random = new PythonRandom([0])
  let sample: BatchResult[number] | undefined
  return {
    ...inProcess,
    async run(batch) {
      sample ??= (await playBatch(batch))[0]
      const { game } = sample
      const played = sample.episodes[0] as Score & { moves: string }
      const metrics = () =>
        Object.fromEntries(Object.keys(played.metrics).map((name) => [name, random.below(10_000) / 7]))
      return batch.games.map(({ episodes }) => ({
        game,
        episodes: episodes.map(() => ({ ...played, metrics: metrics() })),
      }))
    },
  }
}

async function measureWindow(page: Page, db: string): Promise<Measure[]> {
  const measures = await measureViews(page, '300,000 episodes', { view: 1, filter: 0.3 })
  const record = (work: string, value: number, target?: number) =>
    measures.push({ work: `300,000 episodes: ${work}`, value, unit: 's', target })
  const go = (query: string, shown = CHART) => secondsAfter(page, { go: `/compare?sweep=1&${query}` }, shown)

  record('claims', await go('view=claims', `${ANSWERED} [aria-label=Claims]`), 1)
  const row = (index: number) => `[role=grid][aria-busy=false] [aria-rowindex="${index}"].done`
  record('table of episodes, sorted', await go('episodes={}&sort=-welfare', row(2)), 1)
  record('scrolling to its last row', await secondsAfter(page, { scroll: true }, row(300_673)), 0.3)

  await go('view=means')
  const sweep = launch(CLI, ['run', 'large', '--seeds', '400', '--db', db])
  try {
    await page.getByText(/^\s*running: /).waitFor()
    await page.waitForTimeout(3000)
    record('filter change while the sweep runs on every core', await filterSeconds(page))
  } finally {
    sweep.child.kill()
    await sweep.ended
  }
  return measures
}

export default (): Promise<Measure[]> =>
  inScratchFolder(async (folder) => {
    const db = join(folder, 'large.db')
    ;(await storeWith(SPEC, Store.open(db), madeUpResults())).store.close()
    const exported = await measureParley(['export', 'large', '--db', db])
    return [
      {
        work: '300,000 episodes: first chart, nothing loaded',
        value: await firstChartSeconds(db),
        unit: 's',
        target: 1,
      },
      ...(await inWindow(db, (page) => measureWindow(page, db))),
      { work: '300,000 episodes: export as CSV', value: exported.seconds, unit: 's' },
      {
        work: '300,000 episodes: export as CSV, peak memory',
        value: exported.megabytes,
        unit: 'MB',
        target: 200,
      },
    ]
  })
