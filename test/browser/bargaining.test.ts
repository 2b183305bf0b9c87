import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { parley } from '../support/cli'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'
import { openFirstReplay, rowsOf } from './compare-steps'

let app: OpenWorkbench
beforeAll(async () => {
  app = await openWorkbench()
})
afterEach(() => expect(app.faults).toEqual([]))
afterAll(() => app.close())

const table = (name: string) => rowsOf(app.page.getByRole('table', { name }))
const region = (name: string) => app.page.getByRole('region', { name, exact: true })
const press = (name: string | RegExp) => app.page.getByRole('button', { name, exact: true }).click()

test('the tournament has a leaderboard and a bias report, and a deal replays and branches', async () => {
  const { page } = app
  expect((await parley(['run', 'bargaining', '--db', app.db])).code).toBe(0)
  await app.go('/compare?sweep=1')
  const standings = await table('Leaderboard: company_car')
  expect(standings).toHaveLength(8)
  expect(standings[0]).toMatchObject({
    Agent: 'induction',
    n: '735',
    'Utility surplus [95% interval]': expect.stringMatching(/^[\d.]+ \[[\d.]+, [\d.]+\]$/),
  })
  for (const game of ['resource_allocation', 'integrative_negotiations', 'redline-negotiate'])
    expect(await table(`Leaderboard: ${game}`)).toHaveLength(8)

  await page.getByRole('tab', { name: 'Bias' }).click()
  expect(await table('Bias report: Role and opener')).toContainEqual(
    expect.objectContaining({ Side: 'IT', Finding: 'Disfavoured, large' }),
  )

  await page.getByRole('tab', { name: 'Leaderboard' }).click()
  await table('Leaderboard: company_car')
  await openFirstReplay(page)
  await region('Position').waitFor()
  await page.keyboard.press('End')
  await region('Outcome')
    .getByText(/Deal in round \d: price/)
    .waitFor()
  await region('Offers').getByText('Zone of agreement').waitFor()
  await region('Utility plane').getByText('Kalai–Smorodinsky').waitFor()

  await page.keyboard.press('Home')
  await page.getByRole('textbox', { name: 'price' }).fill('40123')
  await press('Propose')
  await region('Turns').getByText('proposes price 40,123.').waitFor()
})

test('two people share a keyboard without seeing each other’s values', async () => {
  const { page } = app
  const key = await app.server.call('startGame', {
    name: 'company_car',
    settings: { opener: 'A' },
    lineup: { agent: { use: 'person' } },
    seed: 0,
  })
  await app.go(`/replay/${key}`)
  await press('I am Role A')
  await page.getByText(/Your BATNA is 41,000.*budget is 42,000/).waitFor()
  expect(await page.locator('.board').innerText()).not.toMatch(
    /39,000\.|cost|Zone of agreement|BATNA: Role B/,
  )
  await page.getByRole('textbox', { name: 'price' }).fill('39500')
  await press('Propose')

  await page.getByText('Pass the keyboard to Role B').waitFor()
  expect(await page.locator('body').innerText()).not.toMatch(/41,000|42,000|39,000/)
  await press('I am Role B')
  await page.getByText('Accepting gives you a surplus of 500.').waitFor()
  await press('Accept')
  await region('Outcome').getByText('Winner: buyer.').waitFor()
})

test('the form offers the harder option, and makes an axis of any parameter', async () => {
  const { page } = app
  await app.go('/design?game=integrative_negotiations')
  await press('Use opposed')
  await page.getByRole('textbox', { name: 'Rounds', exact: true }).fill('4, 6')
  await page
    .getByRole('textbox', { name: 'Spec as YAML' })
    .getByText(/preferences: opposed/)
    .waitFor()
  await region('Sample game').getByText('integrative_negotiations, rounds 4').waitFor()

  await page.getByText('Commitment games', { exact: true }).click()
  await region('Generated games').waitFor()
  await page.getByText('Bargaining games', { exact: true }).click()
  await region('Sample game').getByText('integrative_negotiations, rounds 4').waitFor()
})

test("the platform's YAML joins the library, where it can be edited", async () => {
  const { page } = app
  await app.go('/games')
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Import')])
  await chooser.setFiles({
    name: 'config.yaml',
    mimeType: 'text/yaml',
    buffer: Buffer.from('company_car: { rounds: 7 }\nresource_allocation: {}'),
  })
  await press('Done')
  await region('The game').getByText('7 rounds of sequential moves').waitFor()
  const editor = page.getByRole('textbox', { name: 'The game as YAML' })
  await editor.fill('{ kind: price, min_price: 1, max_price: 9, buyer_batna: 6 }')
  await page
    .getByRole('alert')
    .getByText(/seller_batna: Missing/)
    .waitFor()
  await editor.fill('{ kind: price, min_price: 1, max_price: 9, buyer_batna: 6, seller_batna: 4 }')
  await press('Save')
  await page.getByText('Saved', { exact: true }).waitFor()
  expect((await app.server.call('loadGame', { name: 'company_car 2' })).file.seller_batna).toBe(4)
})
