import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { agentsOf } from '../../engine/core/episode'
import { Store } from '../../experiments/store/database'
import { failing, storeWith } from '../support/store'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'
import * as steps from './compare-steps'

const CAR = {
  games: { game: 'company_car' },
  agents: ['linear', 'boulware', 'conceder'],
  seating: 'pairs',
  seeds: 10,
}
const generate = {
  players: [3, 4],
  actions: 1,
  alignment: ['adversarial', 'cooperative'],
  payoffs: ['balanced', 'negative', 'positive'],
  allOrNothing: [0, 0.15, 0.3, 0.5],
}
const STUDY = { games: { generate }, rounds: 1, seeds: 2 }

let app: OpenWorkbench
beforeAll(async () => {
  app = await openWorkbench()
  const store = Store.open(app.db)
  const sometimes = failing(
    ({ setup, seed }) => seed < 3 && agentsOf(setup).some(({ use }) => use === 'conceder'),
  )
  await storeWith({ ...CAR, name: 'car' }, store, sometimes)
  await storeWith({ ...STUDY, name: 'study' }, store)
  await storeWith({ ...STUDY, name: 'published', rules: 'published' }, store)
  await storeWith(
    { ...CAR, name: 'broken', seeds: [50] },
    store,
    failing(() => true),
  )
  store.close()
})
afterEach(() => expect(app.faults).toEqual([]))
afterAll(() => app.close())

const panel = () => steps.resultPanel(app.page)

async function open(query: string) {
  await app.go(`/compare?${query}`)
  await steps.settled(app.page)
}

async function expectEpisodes(count: number) {
  await app.page.getByRole('dialog').getByText(`${count} episodes.`).waitFor()
  await app.page.keyboard.press('Escape')
  await steps.episodeGrid(app.page).waitFor({ state: 'hidden' })
}

test('a sweep with failures is not shown as complete', async () => {
  await app.go('/runs')
  await expect
    .poll(async () => (await app.page.locator('header [role=status]').allInnerTexts()).sort())
    .toEqual(['complete', 'complete', 'failed', 'partly failed'])
})

test('a tile, a figure and a row of the matrix each open their own episodes, in either role', async () => {
  await open('sweep=1&view=matrix')
  await steps.clickMark(panel().getByRole('img').getByText(/\d†$/).first())
  await expectEpisodes(10)
  await panel()
    .getByRole('button', { name: /\(3 failed\)$/ })
    .last()
    .click()
  await expectEpisodes(10)
  await panel().getByRole('button', { name: 'Episodes of conceder' }).click()
  await expectEpisodes(20)
})

test('Paired keeps its agents and its filters beside a second sweep', async () => {
  await open('sweep=2')
  await steps.openPairedComparison(app.page, 'lower', 'upper')
  await steps.toggleFilter(app.page, 'Alignment', 'cooperative')
  await steps.choose(app.page, 'Second sweep', 'published')
  await panel()
    .getByRole('heading', { name: 'lower · standard · study against upper · standard · study' })
    .waitFor()
  expect(await panel().innerText()).toContain('Alignment: cooperative')
})

test('Back from a replay returns to the same page of a table, scrolled as far', async () => {
  await open('sweep=2&view=distribution&by=allOrNothing,payoff_range,alignment')
  await panel().locator('.n-pagination-item--button').last().click()
  const rows = await steps.readTable(app.page)
  const scrolled = () => panel().evaluate((element) => Math.round(element.scrollTop))
  await panel()
    .getByRole('button', { name: /^Episodes of/ })
    .last()
    .click()
  const before = await scrolled()
  expect(before).toBeGreaterThan(500)
  await steps.episodeGrid(app.page).getByRole('row').filter({ hasText: 'done' }).first().click()
  await app.page.waitForURL(/#\/replay\/k/)
  await panel().waitFor({ state: 'detached' })

  await app.page.goBack()
  await expect.poll(scrolled).toBe(before)
  await expectEpisodes(4)
  expect([await steps.readTable(app.page), await scrolled()]).toEqual([rows, before])
})
