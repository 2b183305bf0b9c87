import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { formatNumber } from '../../engine/input/words'
import { agentColour } from '../../experiments/analysis/palette'
import { Store } from '../../experiments/store/database'
import { scratchStorePath } from '../support/folder'
import { storeWith } from '../support/store'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'
import { clickMark, episodeGrid, exportAs, readTable, resultPanel, settled } from './compare-steps'

const MIXED = 'mixed P0: upper, others: myopic'

let app: OpenWorkbench
const keys: Record<string, string> = {}

beforeAll(async () => {
  const db = scratchStorePath()
  const store = Store.open(db)
  await storeWith({ name: 'pill', games: [{ game: 'poison-pill' }] }, store)
  const games = [
    {
      generate: { players: 4, actions: 2, allOrNothing: 0.3 },
      label: 'mixed',
      rounds: 2,
      seating: { P0: 'upper' },
    },
  ]
  await storeWith({ name: 'others', games, agents: 'myopic', seeds: [1] }, store)
  const sql = `SELECT axes ->> 'game' || ' ' || (axes ->> 'agent') AS name, key FROM episodes JOIN cells USING (setup_id)`
  for (const { name, key } of store.rows<{ name: string; key: string }>(sql)) keys[name] = key
  store.close()
  app = await openWorkbench({ db })
  await app.page.getByRole('heading', { name: 'Runs' }).waitFor()
})
afterEach(() => expect(app.faults.splice(0)).toEqual([]))
afterAll(() => app.close())

const region = (name: string) => app.page.getByRole('region', { name, exact: true })
const click = (name: string) => app.page.getByRole('button', { name, exact: true }).click()
const tab = (name: string) => app.page.getByRole('tab', { name }).click()
const press = (key: string) => app.page.keyboard.press(key)
const seen = (text: string | RegExp) => app.page.getByText(text).first().waitFor()
const atTurn = (turn: number) => seen(new RegExp(`^Turn ${turn} of`))
const payoffsShown = () => region('Commitments').getByTitle('Payoff', { exact: true }).allInnerTexts()

async function seat(name: string, agent: string) {
  await app.page.getByRole('group', { name, exact: true }).locator('.n-select').click()
  await app.page.locator('.n-base-select-option:visible').getByText(agent, { exact: true }).click()
  await app.page.locator('.n-base-select-menu:visible').waitFor({ state: 'hidden' })
}

async function pickFiles(button: string, files: Record<string, string>) {
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), click(button)])
  await chooser.setFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'application/json',
      buffer: Buffer.from(text),
    })),
  )
}

test('goes from a point in a chart to the swallowed pill, and branches to a better payoff for its victim', async () => {
  const { page } = app
  await app.go('/compare?sweep=1')
  await settled(page)
  const summary = await readTable(page)
  const marks = resultPanel(page)
    .getByRole('img')
    .locator(`path[fill="${agentColour('myopic')}"]`)
  await clickMark(marks.first())
  const row = episodeGrid(page).getByRole('row').filter({ hasText: 'done' })
  await row.waitFor()
  const comparison = page.url()
  await row.click()

  await page.getByRole('button', { name: 'Next mistake' }).waitFor()
  await press('m')
  await seen('Fishers swallowed the poison pill')
  await seen('Regret of Fishers: 22.00')
  await press('End')
  await atTurn(15)
  expect((await payoffsShown())[1]).toBe('10.00')

  await press('Shift+M')
  await tab('Grade')
  await seen('Better: reject.')
  await click('Branch with the better answer')
  await page
    .getByRole('table', { name: 'Final payoffs' })
    .getByRole('row', { name: /Fishers 32\.00 \+22\.00/ })
    .waitFor()
  await press('End')
  await page.waitForURL(/branch=\d+&turn=15/)
  await page.reload()
  await region('Branches').getByRole('button', { name: 'Turn 1: Fishers rejects' }).waitFor()
  expect((await payoffsShown())[1]).toBe('32.00')

  await click('Back')
  await row.waitFor()
  expect(page.url()).toContain(comparison)
  await app.go('/compare?sweep=1')
  await settled(page)
  expect(await readTable(page)).toEqual(summary)
})

test('on every turn, the panels show what the exported record holds', async () => {
  await app.go(`/replay/${keys[MIXED]}`)
  await atTurn(0)
  const file = JSON.parse((await exportAs(app.page, 'Episode file (JSON)')).text)
  expect(file.turns.some(({ accepted }: any) => !accepted)).toBe(true)
  const committed = new Set<string>()
  const pairs = (byOwner: Record<string, string[]>) =>
    Object.entries(byOwner).flatMap(([owner, actions]) => actions.map((action) => `${owner} ${action}`))

  for (const { turn, proposer, partner, offer, accepted, payoffs, regret } of file.turns) {
    await press('ArrowRight')
    await atTurn(turn)
    if (accepted) for (const pair of pairs(offer)) committed.add(pair)
    expect(await payoffsShown()).toEqual(payoffs.map((payoff: number) => formatNumber(payoff)))

    const cells = await region('Commitments')
      .getByRole('img', { name: /committed$/ })
      .evaluateAll((all) => all.map((cell) => `${cell.closest('li')!.ariaLabel} ${cell.textContent.trim()}`))
    expect(new Set(cells)).toEqual(committed)

    const progress = await region('Goals')
      .getByRole('progressbar')
      .evaluateAll((all) => all.map((bar) => Number(bar.ariaValueNow)))
    expect(progress).toEqual(
      file.game.goals.map(
        ({ requires }: any) => pairs(requires).filter((pair) => committed.has(pair)).length,
      ),
    )

    const card = app.page.getByRole('article', { name: 'This turn' })
    await card.getByText(`Regret of ${proposer}: ${formatNumber(regret.proposer)}`).waitFor()
    if (regret.partner !== null) {
      await card.getByText(`Regret of ${partner}: ${formatNumber(regret.partner)}`).waitFor()
      const name = new RegExp(`${proposer} (offers|asks) ${partner} ${accepted ? 'accepted' : 'rejected'}`)
      await app.page.getByRole('option', { name, selected: true }).waitFor()
    }
  }
  expect(committed).toEqual(new Set(pairs(file.committed)))
  expect((await exportAs(app.page, 'Transcript (text)')).text).toContain(
    'Played by P0: upper, others: myopic',
  )
})

test('the keys, the scrubber and the charts all move one cursor', async () => {
  const { page } = app
  await app.go(`/replay/${keys['poison-pill myopic']}?turn=1`)
  await page.getByRole('table', { name: "Each partner's best offer" }).waitFor()
  await press('Shift+ArrowRight')
  await atTurn(3)
  await region('Commitments')
    .getByRole('img', { name: /^dredge/ })
    .click()
  await atTurn(1)
  await region('Deals').getByText('Town', { exact: true }).last().click()
  await atTurn(3)
  for (const [target, share, turn] of [
    [page.getByRole('slider', { name: 'Turn' }), 0.8, 12],
    [region('Payoffs').locator('rect'), 0.4, 6],
  ] as const) {
    await target.click({ position: { x: share * (await target.boundingBox())!.width, y: 20 } })
    await atTurn(turn)
  }
  for (const key of ['+', '+', 'Space']) await press(key)
  await atTurn(15)
  await press('?')
  await page.getByRole('dialog', { name: 'Keys' }).getByText('Previous or next deal').waitFor()
  await press('Escape')
  await page.getByRole('dialog').waitFor({ state: 'hidden' })
})

test('two episodes of one game stand side by side, and one of another game is refused', async () => {
  await app.go(`/replay/${keys['poison-pill myopic']}?against=${keys['poison-pill upper']}`)
  await click('First difference: turn 1')
  await atTurn(1)
  const waiver = (side: string) =>
    app.page
      .getByRole('group', { name: side })
      .getByRole('img', { name: /^waive/ })
      .getAttribute('aria-label')
  expect([await waiver('A · myopic'), await waiver('B · upper')]).toEqual([
    'waive damage claims: newly committed',
    'waive damage claims: open',
  ])
  await click('Side by side')
  await app.page.getByRole('menuitem', { name: 'Exact play' }).click()
  await app.page.getByRole('group', { name: 'B · Exact play from turn 1' }).waitFor()
  await app.go(`/replay/${keys['poison-pill myopic']}?against=${keys[MIXED]}`)
  await seen('That episode is of another game.')
})

test('the rest of a game can be handed to another agent, and the branch renamed and deleted', async () => {
  const { page } = app
  await app.go(`/replay/${keys['poison-pill upper']}?turn=1`)
  await tab('What if')
  await click('Change seats')
  await seat('All seats', 'myopic')
  await click('Hand over from turn 1')
  await seen('Fishers swallowed the poison pill')
  await click('Rename the branch')
  await page.getByLabel('Name of the branch').fill('<b>Naive</b>')
  await press('Enter')
  const branch = region('Branches').getByRole('button', { name: '<b>Naive</b>' })
  await branch.waitFor()
  await click('Delete the branch')
  await click('Delete')
  await branch.waitFor({ state: 'hidden' })
  await page.getByRole('dialog').waitFor({ state: 'hidden' })
  expect((await app.server.call('episode', { key: keys['poison-pill upper'] })).branches).toEqual([])
})

test('solving leaves the board in use, and can be cancelled and started again', async () => {
  // A worker whose script never arrives stands for a solve of any length.
  await app.page.route('**/assets/worker-*.js', () => {})
  await app.go(`/replay/${keys['poison-pill lower']}?turn=1`)
  await tab('Grade')
  await press('ArrowRight')
  await atTurn(2)
  await click('Cancel')
  await seen('Solving was cancelled.')
  await app.page.unrouteAll({ behavior: 'ignoreErrors' })
  await click('Start again')
  await seen('Deals from turn 2 on')
})

test('people play a game across a reload, and its file opens and imports beside the agents', async () => {
  const { page } = app
  await app.go('/replay?play=poison-pill')
  await page.getByLabel('Rounds').fill('1')
  await seat('Fishers', 'person')
  await click('Start')

  await seen('Port to propose')
  for (const name of ['dredge the channel', 'move the moorings', 'waive damage claims'])
    await page.getByRole('checkbox', { name }).click()
  await click('Offer')
  await seen('Fishers to answer')
  await page.reload()
  await click('Hint')
  await page
    .getByRole('list', { name: 'Hints' })
    .getByRole('listitem')
    .filter({ hasText: /exact\s*Reject/ })
    .waitFor()
  await click('Reject')
  await seen('Fishers to propose')
  await click('Seats')
  await seat('All seats', 'exact')
  await click('Play on with these seats')
  await page.getByRole('table', { name: 'Final payoffs' }).waitFor()
  const { text } = await exportAs(page, 'Episode file (JSON)')

  await app.go('/replay')
  await region('Saved games').getByText('finished').waitFor()
  await pickFiles('Open a file…', {
    'damaged.json': text.replace('"proposer": "Town"', '"proposer": "Port"'),
  })
  await seen('damaged.json: Turn 3: It is the turn of Town to propose')
  await pickFiles('Open a file…', { 'ours.json': text })
  await page.getByRole('option', { name: /Port offers Fishers rejected/ }).waitFor()

  await app.go('/replay')
  await pickFiles('Import files…', { 'ours.json': text, 'copy.json': text })
  await page.getByLabel('Name of the set').fill('Class')
  await click('Import')
  await seen('Imported 1 episode. The set already had 1 other.')
  await expect
    .poll(async () => (await readTable(page)).map((row) => Object.values(row)[0]).sort())
    .toEqual(['Town: mixed, others: person', 'lower', 'myopic', 'upper'])
})

test('only legal offers can be put together', async () => {
  const { page } = app
  await app.go('/replay?play=poison-pill')
  await page.getByLabel('Budget').fill('1')
  await click('Start')
  await page.getByRole('checkbox', { name: 'move the moorings' }).click()
  const waiver = page.getByRole('checkbox', { name: 'waive damage claims', disabled: true })
  expect(await waiver.getAttribute('title')).toBe('Fishers would exceed the budget of 1.')
})
