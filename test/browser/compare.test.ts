import { parse } from 'csv-parse/sync'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { Store } from '../../experiments/store/database'
import { shelfOf } from '../../experiments/run/shelf'
import { savePlan } from '../../experiments/store/sweeps'
import { planSweep } from '../../experiments/spec/plan'
import { parseSpec } from '../../experiments/spec/spec'
import { parley } from '../support/cli'
import { storeWith } from '../support/store'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'
import * as steps from './compare-steps'

const generate = {
  players: 4,
  goals: 6,
  actions: 1,
  alignment: ['adversarial', 'cooperative'],
  payoffs: ['balanced', 'negative'],
  allOrNothing: [0, 0.5],
}
const STUDY = { name: 'study', games: { generate }, rounds: 2, seeds: 30 }
const PUBLISHED = '<b>as published</b>'

let app: OpenWorkbench
let store: Store
beforeAll(async () => {
  app = await openWorkbench()
  store = Store.open(app.db)
})
afterEach(() => expect(app.faults).toEqual([]))
afterAll(async () => {
  store.close()
  await app.close()
})

const panel = () => steps.resultPanel(app.page)
const grid = () => steps.episodeGrid(app.page)
const plan = (spec: { name: string }) =>
  savePlan(store, planSweep(spec.name, parseSpec(spec), shelfOf(store, '.')))

async function open(query: string) {
  await app.go(`/compare?${query}`)
  await steps.settled(app.page)
}

test('says that there is nothing to compare, and then opens the newest sweep on its headline', async () => {
  await app.go('/compare')
  await app.page.getByText('There is nothing to compare').waitFor()
  await app.go('/settings')
  await storeWith({ ...STUDY, name: PUBLISHED, rules: 'published' }, store)
  await storeWith(STUDY, store)
  await app.go('/compare')
  await panel()
    .getByRole('heading', { name: 'L1 error by All-or-nothing share × Payoffs × Alignment' })
    .waitFor()
  expect(app.page.url()).toContain('sweep=2')
  expect(await panel().innerText()).toContain(
    'n = 30 episodes from 30 seeds. Intervals: 95% percentile bootstrap',
  )
})

test('exports what is on show, with the numbers of the command line', async () => {
  await open('sweep=2')
  await steps.choose(app.page, 'Metric', 'Welfare')
  await steps.choose(app.page, 'Rows', 'None')
  await steps.toggleFilter(app.page, 'Alignment', 'cooperative')
  const flags = ['--metric', 'welfare', '--by', 'allOrNothing,payoffs', '--where', 'alignment=cooperative']
  const printed = await parley(['report', 'study', '--db', app.db, '--format', 'csv', ...flags])
  expect((await steps.exportAs(app.page, 'Table as CSV')).text).toBe(printed.stdout)
  const [first] = parse(printed.stdout, { columns: true, cast: true }) as any[]
  expect((await steps.readTable(app.page))[0].myopic).toContain(first.mean.toFixed(2))

  const svg = await steps.exportAs(app.page, 'Figure as SVG')
  const read = (text: string) =>
    new DOMParser().parseFromString(text, 'image/svg+xml').querySelector('parsererror')?.textContent
  expect([svg.name, await app.page.evaluate(read, svg.text)]).toEqual(['study-welfare-means.svg', undefined])
  expect(svg.text).toContain('Only Alignment: cooperative')
  const { bytes } = await steps.exportAs(app.page, 'Figure as PNG')
  expect([bytes.toString('latin1', 1, 4), bytes.readUInt32BE(16), bytes.length > 50_000]).toEqual([
    'PNG',
    2580,
    true,
  ])
  expect((await steps.exportAs(app.page, 'Table as LaTeX')).text).toContain('\\toprule')
  expect((await steps.exportAs(app.page, 'Whole report as HTML')).text).toContain('Reproducing study')
  expect((await steps.exportAs(app.page, 'All episodes as CSV')).text.trimEnd().split('\n')).toHaveLength(721)
})

test('a map tile leads to its episodes and a replay, and Back returns to the same row', async () => {
  await open('sweep=2')
  const regimes = await steps.readRegimeMap(app.page)
  expect(regimes.map(({ n }) => n)).toEqual(['60', '60', '60', '60'])
  await steps.clickMark(
    panel()
      .getByRole('img')
      .getByText(/^by \d/)
      .first(),
  )
  await app.page.getByText('180 episodes.').waitFor()

  const heading = grid().getByRole('button', { name: 'L1 error' })
  await heading.click()
  await grid().locator('[aria-sort=ascending]').waitFor()
  await grid().press('End')
  const last = grid().getByRole('row', { selected: true }).filter({ hasText: 'done' })
  const errors = async () =>
    (await grid().locator('[role=gridcell]:nth-child(3)').allInnerTexts()).map(Number)
  await expect.poll(async () => (await errors()).at(-1)).toBeGreaterThan(0)
  await grid().and(app.page.locator('[aria-busy=false]')).waitFor()
  expect(await errors()).toEqual((await errors()).toSorted((a, b) => a - b))
  const chosen = await last.innerText()
  await grid().press('Enter')
  await app.page.waitForURL(/#\/replay\/k\w+$/)

  await app.page.goBack()
  await expect.poll(() => last.innerText()).toBe(chosen)
  await app.page.keyboard.press('Escape')
  await grid().waitFor({ state: 'hidden' })
  expect(await steps.readTable(app.page)).toEqual(regimes)
})

test('a paired point opens both replays', async () => {
  await open('sweep=2')
  const overall = await steps.openPairedComparison(app.page, 'lower', 'upper')
  expect(
    overall['Wins / ties / losses'].split(' / ').reduce((total, count) => total + Number(count), 0),
  ).toBe(240)
  expect(await panel().getByRole('link').first().getAttribute('href')).toMatch(
    /\/replay\/k\w+\?against=k\w+$/,
  )

  // Ties lie on the diagonal, and those without error at its foot. The cursor shows where a point is.
  const canvas = panel().locator('canvas').first()
  const { x, y, width, height } = (await canvas.boundingBox())!
  const overPoint = () => canvas.evaluate((element) => getComputedStyle(element).cursor === 'pointer')
  for (let left = 40; left < width && !(await overPoint()); left += 4)
    await app.page.mouse.move(x + left, y + height - 48)
  await app.page.mouse.down()
  await app.page.mouse.up()
  await app.page.waitForURL(/#\/replay\/k\w+\?against=k\w+$/)
})

test('sets two sweeps side by side, and judges the claims under each', async () => {
  await open('sweep=2')
  await steps.choose(app.page, 'Second sweep', PUBLISHED)
  await panel().getByRole('img').getByText(PUBLISHED).waitFor()
  expect(await panel().getByRole('note').innerText()).toContain('Linearised yardstick')

  await app.page.getByRole('tab', { name: 'Means' }).press('ArrowLeft')
  const claim = panel().getByRole('listitem').filter({ hasText: 'Myopic is best on balanced games.' })
  await claim.getByRole('button').press('Enter')
  expect(await claim.innerText()).toMatch(
    /standard · study: \s*(held|reversed|inconclusive)[^]*published · <b>as published<\/b>: /,
  )
  expect((await steps.rowsOf(claim.getByRole('table').first())).map((row) => row.Claimed)).toEqual([
    'myopic < upper',
    'myopic < lower',
    'myopic < upper',
    'myopic < lower',
  ])
  await claim
    .getByRole('button', { name: /^Episodes of/ })
    .first()
    .click()
  await app.page.getByText('120 episodes.').waitFor()
})

test('follows a sweep as it fills in, without drawing the chart anew', async () => {
  const growing = { ...STUDY, name: 'growing', seeds: 32 }
  await open(`sweep=${plan(growing)}`)
  await panel().getByText('Episodes lacking: 48 unplayed.').waitFor()
  const chart = await panel().getByRole('img').first().elementHandle()
  await storeWith(growing, store)
  await panel().getByText('n = 32 episodes').waitFor()
  expect(await chart!.evaluate((element) => element.isConnected)).toBe(true)
})

test('the table of 300,000 episodes scrolls to its last row', async () => {
  const huge = { name: 'huge', games: { generate: { players: 3, actions: 1 } }, seeds: 100_000 }
  await open(`sweep=${plan(huge)}&episodes={}`)
  await app.page.getByText('300,000 episodes.').waitFor()
  await grid().evaluate((element) => element.scrollTo(0, element.scrollHeight))
  const last = grid().locator('[aria-rowindex="300001"]')
  await expect.poll(() => last.innerText()).toMatch(/^lower\s+99999\s/)
  const [row, frame] = [(await last.boundingBox())!, (await grid().boundingBox())!]
  expect(row.y + row.height).toBeLessThanOrEqual(frame.y + frame.height)
})

test('an old or mistyped address falls back on what there is', async () => {
  await open('sweep=2&view=pie&metric=luck&by=colour,alignment&where={oops')
  await panel().getByRole('heading', { name: 'L1 error by Alignment' }).waitFor()
  await open('sweep=2&metric=pill_taken')
  await panel().getByText('Pill taken does not apply to these episodes').waitFor()
  await app.go('/compare?sweep=99')
  await app.page.getByText('There is no such sweep').waitFor()
})
