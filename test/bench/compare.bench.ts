// Times are those that a user sees: from an action in the window until its answer is painted.
import { join } from 'node:path'
import { median } from 'd3-array'
import type { Page } from 'playwright-core'
import type { Score } from '../../engine/core/metrics'
import { PythonRandom } from '../../engine/core/random/python-random'
import { playBatch, type BatchResult, type Executor } from '../../experiments/run/batch'
import { PRESETS } from '../../experiments/spec/presets'
import { Store } from '../../experiments/store/database'
import { openPage } from '../support/browser'
import { launch, CLI, serve } from '../support/processes'
import { inProcess, storeWith } from '../support/store'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'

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

/** Timed within the page. The action changes the address, clicks an element, or scrolls the episodes to their end. */
function secondsAfter(
  page: Page,
  action: { go?: string; click?: string; scroll?: true },
  shown: string,
): Promise<number> {
  return page.evaluate(
    async ([{ go, click, scroll }, selector]) => {
      const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
      const start = performance.now()
      if (go) location.hash = go
      if (click) document.querySelector<HTMLElement>(click)!.click()
      if (scroll) document.querySelector('[role=grid]')!.scrollTo(0, 1e9)
      do await frame()
      while (!document.querySelector(selector) && performance.now() - start < 60_000)
      return (performance.now() - start) / 1000
    },
    [action, shown] as const,
  )
}

const ANSWERED = '[aria-label=Result][aria-busy=false]'
const CHART = `${ANSWERED} [role=img] :is(svg, canvas)`
const FILTER = '[aria-label=Filters] [aria-label="Zipf exponent"] button'

/** The median of five changes. */
async function filterSeconds(page: Page): Promise<number> {
  const times: number[] = []
  for (let run = 0; run < 6; run++) times.push(await secondsAfter(page, { click: FILTER }, CHART))
  return median(times.slice(1))!
}

/** With a server and a browser that have only just started. */
async function inWindow<Result>(db: string, use: (page: Page) => Promise<Result>): Promise<Result> {
  const server = await serve(db)
  const { browser, page } = await openPage(server.address)
  try {
    await page.getByText('large').first().waitFor()
    return await use(page)
  } finally {
    await browser.close()
    await server.stop()
  }
}

/** The median of five starts. */
async function firstChartSeconds(db: string): Promise<number> {
  const times: number[] = []
  for (let run = 0; run < 5; run++)
    times.push(await inWindow(db, (page) => secondsAfter(page, { go: '/compare?sweep=1&view=means' }, CHART)))
  return median(times)!
}

async function measureWindow(page: Page, db: string): Promise<Measure[]> {
  const measures: Measure[] = []
  const record = (work: string, value: number, target?: number) =>
    measures.push({ work: `300,000 episodes: ${work}`, value, unit: 's', target })
  const go = (query: string, shown = CHART) => secondsAfter(page, { go: `/compare?sweep=1&${query}` }, shown)

  await go('view=means')
  for (const view of ['means', 'distribution', 'map', 'paired']) {
    const metric = { means: 'welfare', distribution: 'inequality', map: 'deals', paired: 'worst_payoff' }[
      view
    ]
    record(`${view} of a metric not yet loaded`, await go(`view=${view}&metric=${metric}`), 1)
    record(`${view}, filter change`, await filterSeconds(page), 0.3)
  }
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
