import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { Store } from '../../experiments/store/database'
import { scratchStorePath } from '../support/folder'
import { storeWith } from '../support/store'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'

let app: OpenWorkbench
let key: string
beforeAll(async () => {
  const db = scratchStorePath()
  const { store } = await storeWith(
    { games: [{ game: 'costly-setup' }], agents: 'myopic', rounds: 2 },
    Store.open(db),
  )
  key = store.value('SELECT key FROM episodes')!
  store.close()
  app = await openWorkbench({ db })
})
afterEach(() => expect(app.faults.splice(0)).toEqual([]))
afterAll(() => app.close())

const region = (name: string) => app.page.getByRole('region', { name, exact: true })
const button = (name: string) => app.page.getByRole('button', { name, exact: true })

test('a mistaken pass is explained, exact play makes it good, and the branch is found again at its fork', async () => {
  const { page } = app
  await app.go(`/replay/${key}`)
  await page.getByText(/^Turn 0 of/).waitFor()
  await expect
    .poll(async () => (await page.keyboard.press('m'), page.getByText(/^Turn 0 of/).count()))
    .toBe(0)
  await region('The better move')
    .getByText('Through the myopic lens it costs Island 8.00, so a refusal was to be expected.')
    .waitFor()
  await page.getByRole('tab', { name: 'Grade' }).click()
  await page.getByText('Exact play would then give 14.00, and not 0.00.').waitFor()
  await button('…then exact play').click()
  await page
    .getByRole('table', { name: 'Final payoffs' })
    .getByRole('row', { name: /Grid 14\.00 \+14\.00/ })
    .waitFor()

  await app.go('/replay')
  await region('Branches')
    .getByRole('link', { name: /then exact play/ })
    .click()
  await page.getByText('Turn 5 of 6').waitFor()
})

test('a double click plays one move, however slow its second half is', async () => {
  const { page, server } = app
  const lineup = { agent: { use: 'hardliner' }, seats: { buyer: { use: 'person' } } }
  const key = await server.call('startGame', {
    name: 'company_car',
    settings: { turn_order: 'fixed' },
    lineup,
    seed: 0,
  })
  await app.go(`/replay/${key}`)
  for (const [round, name] of [
    [2, 'Propose'],
    [3, 'Pass'],
  ] as const) {
    await button(name).click()
    await page.getByText(`round ${round} of 5`).waitFor()
    await button(name).click({ trial: true })
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
  }
  await button('Accept').click()
  await region('Outcome')
    .getByText(/Deal in round 3/)
    .waitFor()
})

test('a seat is offered only to the agents that can take it', async () => {
  const { page, server } = app
  await app.go('/replay?play=redline-negotiate')
  await page.getByRole('group', { name: 'vendor' }).locator('.n-select').click()
  await expect
    .poll(() => page.locator('.n-base-select-option:visible').allInnerTexts())
    .toEqual(['person', 'scripted'])
  const game = { name: 'company_car', settings: {}, lineup: { agent: { use: 'scripted' } }, seed: 0 }
  await expect(server.call('startGame', game)).rejects.toThrow("It plays only redline's vendor")
})

test('a new game is listed with only the agents that have a seat in it', async () => {
  await app.go('/runs')
  await app.go('/replay?play=redline-negotiate')
  await app.page.getByRole('group', { name: 'vendor' }).waitFor()
  await button('Start').click()
  await region('Your move').waitFor()
  await app.go('/replay')
  const row = region('Saved games').getByRole('listitem').filter({ hasText: 'redline-negotiate' })
  expect(await row.innerText()).toContain('buyer: person, others: scripted')
})

test('the payoff chart has room for the labels of tiny payoffs', async () => {
  const { page, server } = app
  const players = ['A', 'B'].map((name) => ({ name, actions: ['act'] }))
  const goals = [{ name: 'g', requires: { A: ['act'] }, utilities: { A: 0.000003, B: -0.000001 } }]
  await server.call('createGame', { name: 'tiny', file: { players, goals } })
  const game = { name: 'tiny', settings: {}, lineup: { agent: { use: 'myopic' } }, seed: 0 }
  await app.go(`/replay/${await server.call('startGame', game)}`)
  const chart = page.getByRole('img', { name: /payoff over the turns/ })
  const label = await chart.getByText('-0.000001', { exact: true }).boundingBox()
  expect(label!.x).toBeGreaterThanOrEqual((await chart.boundingBox())!.x)
})
