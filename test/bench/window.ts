// Times are those that a user sees: from an action in the window until its answer is painted.
import { median } from 'd3-array'
import type { Page } from 'playwright-core'
import { openPage } from '../support/browser'
import { serve } from '../support/processes'
import type { Measure } from './measure'

/** Timed within the page. The action changes the address, clicks an element, or scrolls the episodes to their end. */
export function secondsAfter(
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

export const ANSWERED = '[aria-label=Result][aria-busy=false]'
export const CHART = `${ANSWERED} [role=img] :is(svg, canvas)`
const FILTER = '[aria-label=Filters] [aria-label="Zipf exponent"] button'

/** The median of five changes. */
export async function filterSeconds(page: Page): Promise<number> {
  const times: number[] = []
  for (let run = 0; run < 6; run++) times.push(await secondsAfter(page, { click: FILTER }, CHART))
  return median(times.slice(1))!
}

/** With a server and a browser that have only just started. `use` is given the server's process id too. */
export async function inWindow<Result>(
  db: string,
  use: (page: Page, server: number) => Promise<Result>,
): Promise<Result> {
  const server = await serve(db)
  const { browser, page } = await openPage(server.address)
  try {
    await page.getByText('large').first().waitFor()
    return await use(page, server.pid)
  } finally {
    await browser.close()
    await server.stop()
  }
}

/** The median of five starts. */
export async function firstChartSeconds(db: string): Promise<number> {
  const times: number[] = []
  for (let run = 0; run < 5; run++)
    times.push(await inWindow(db, (page) => secondsAfter(page, { go: '/compare?sweep=1&view=means' }, CHART)))
  return median(times)!
}

/** Each view with a metric that has not been loaded yet, and then a filter change in it. */
export async function measureViews(
  page: Page,
  size: string,
  targets: { view?: number; filter: number },
): Promise<Measure[]> {
  const measures: Measure[] = []
  const metrics = { means: 'welfare', distribution: 'inequality', map: 'deals', paired: 'worst_payoff' }
  await secondsAfter(page, { go: '/compare?sweep=1&view=means' }, CHART)
  for (const [view, metric] of Object.entries(metrics)) {
    const value = await secondsAfter(page, { go: `/compare?sweep=1&view=${view}&metric=${metric}` }, CHART)
    measures.push(
      { work: `${size}: ${view} of a metric not yet loaded`, value, unit: 's', target: targets.view },
      {
        work: `${size}: ${view}, filter change`,
        value: await filterSeconds(page),
        unit: 's',
        target: targets.filter,
      },
    )
  }
  return measures
}
