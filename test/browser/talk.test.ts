import { readFileSync } from 'node:fs'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { forkAt } from '../../engine/core/lineup'
import { play, progressOf } from '../../engine/core/play'
import { familyOf } from '../../engine/games'
import { agent } from '../engine/replay/episodes'
import { EXAMPLE, fileWith } from '../experiments/agents/helpers'
import { parley } from '../support/cli'
import { playOn } from '../support/play'
import { useSettings } from '../support/settings'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'

const PATIENCE = { timeout: 60_000 }

let app: OpenWorkbench
beforeAll(async () => {
  app = await openWorkbench()
})
afterEach(() => expect(app.faults).toEqual([]))
afterAll(() => app.close())

const region = (name: string) => app.page.getByRole('region', { name, exact: true })
const press = (name: string) => app.page.getByRole('button', { name, exact: true }).click()
const box = () => app.page.getByRole('textbox', { name: 'Message', exact: true })
const said = () => region('Conversation').locator('li p')
const expectSaid = (texts: string[]) => expect.poll(() => said().allTextContents(), PATIENCE).toEqual(texts)

async function choose(group: string, option: string) {
  await app.page.getByRole('group', { name: group, exact: true }).locator('.n-base-selection').click()
  await app.page.locator('.n-base-select-option').getByText(option, { exact: true }).click()
}

async function startAmongPeople(name: string, settings: object) {
  const lineup = { agent: { use: 'person' } }
  await app.go(`/replay/${await app.server.call('startGame', { name, settings, lineup, seed: 0 })}`)
}

async function download(start: () => Promise<unknown>) {
  const [file] = await Promise.all([app.page.waitForEvent('download'), start()])
  return readFileSync(await file.path(), 'utf8')
}

test('a person speaks with a move, loses nothing to a refusal, and speaks again in a branch', async () => {
  const { page } = app
  const PLEA = '<b>Please</b>\nمن فضلك'
  await app.go('/replay?play=company_car')
  await choose('Talk', 'public')
  await press('Start')

  await box().fill('x'.repeat(2001))
  await press('Pass')
  await page.getByText(/at most 2,000 characters/).waitFor()
  expect(await box().inputValue()).toHaveLength(2001)
  await box().fill(PLEA)
  await press('Pass')
  await expectSaid([PLEA])
  expect(await box().inputValue()).toBe('')

  await press('Export')
  await page.getByRole('menuitem', { name: 'Transcript (text)' }).click()
  await page.getByText(/Whoever is still playing should not open it/).waitFor()
  expect(await download(() => press('Export anyway'))).toContain(`buyer says: ${JSON.stringify(PLEA)}`)

  await box().fill('Fine.')
  await press('Accept')
  await region('Outcome').waitFor()
  await said().first().click()
  await region('Turns').getByRole('option', { selected: true }).getByText('passes.').waitFor()
  await said().last().click()
  await box().fill('On second thoughts, no.')
  await press('Pass')
  await expectSaid([PLEA, 'On second thoughts, no.'])
})

test('a message that comes with a simultaneous move is not heard until the round is over', async () => {
  const { file } = await app.server.call('loadGame', { name: 'company_car' })
  await app.server.call('createGame', { name: 'sealed', file: { ...file, moves: 'simultaneous' } })
  await startAmongPeople('sealed', { talk: 'public', opener: 'A', turn_order: 'fixed' })
  await press('I am Role A')
  await box().fill('First.')
  await press('Pass')
  await press('I am Role B')
  await region('Conversation').getByText('as Role B hears it').waitFor()
  await expectSaid([])
  await box().fill('Second.')
  await press('Pass')
  await expectSaid(['First.', 'Second.'])
  expect(await region('Conversation').innerText()).not.toMatch(/buyer|seller/)
})

test('people at one keyboard see only the private messages that they have heard', async () => {
  const { page } = app
  await startAmongPeople('sea-treaty', { talk: 'private', rounds: 1 })
  const unveil = region('Conversation').getByRole('button', { name: /^I am / })
  await box().fill('Between us.')
  await press('Pass')
  await page.getByText(/addressed to no other player/).waitFor()
  await choose('To', 'Kethra')
  await press('Pass')
  await page.getByText(/Turn 2, with/).waitFor()
  await unveil.click()
  await region('Conversation')
    .getByText(/hears it/)
    .waitFor()
  await expectSaid([])
  await press('Pass')
  await page.getByText(/Turn 3, with/).waitFor()
  await expectSaid([])
  await unveil.click()
  await expectSaid(['Between us.'])
  expect(await region('Conversation').innerText()).toContain('to Kethra')

  await box().fill(`من فضلك، هذا عرضي الأخير.\n${'A long plea. '.repeat(130)}${'x'.repeat(200)}`)
  await region('Analysis').getByRole('checkbox').last().click()
  await press('Offer')
  await unveil.getByText('I am Lissom').click()
  await region('Conversation').getByText('A long plea.').waitFor()
  await press('Export')
  await page.getByRole('menuitem', { name: 'Episode file (JSON)' }).click()
  await page.getByText(/lacks the move that awaits its answer/).waitFor()
  await press('Cancel')
})

test('a branch that is played out does not give away the messages of a game that goes on', async () => {
  const { page, server } = app
  const lineup = { agent: { use: 'person' } }
  const settings = { talk: 'private', rounds: 1 }
  const key = await server.call('startGame', { name: 'sea-treaty', settings, lineup, seed: 0 })
  const { trunk } = await server.call('episode', { key })
  const speech = { text: 'Between us.', to: ['Kethra'] }
  const played = await play(familyOf(trunk), trunk, { move: { partner: 1, actions: [] }, speech })
  const line = { ...progressOf(played), handovers: [] }
  await server.call('extendLine', { key, branch: null, line })
  const fork = forkAt({ ...trunk, ...line }, 1, { agent: agent('myopic') })
  const rest = { ...(await playOn(fork)), handovers: fork.handovers }
  const branch = await server.call('addBranch', { key, name: 'Agents', fork: 1, line: rest })
  expect([rest.awaits, rest.messages.length]).toEqual([null, 1])
  await app.go(`/replay/${key}?branch=${branch}`)
  await page.getByText('Turn 2 of 12').waitFor()
  await region('Conversation').getByText('No messages so far.').waitFor()
})

test("a sweep's messages are searched, opened at their turn and exported", async () => {
  const { page } = app
  useSettings({ agents: { example: EXAMPLE } })
  const spec = {
    name: 'chat',
    games: [{ game: 'company_car' }],
    agents: ['example'],
    talk: 'public',
    seeds: 25,
  }
  const file = fileWith('chat.json', JSON.stringify({ ...spec, opener: 'A' }))
  expect((await parley(['run', file, '--db', app.db])).code).toBe(0)

  await app.go('/replay')
  await page.getByRole('textbox', { name: 'Words that somebody said' }).fill('AGREED')
  await choose('Where to search', 'chat')
  await page.getByText('25 messages in 25 episodes').waitFor()
  const hits = region('Search transcripts').getByRole('link')
  await region('Search transcripts').getByText('2', { exact: true }).click()
  await expect.poll(() => hits.count(), PATIENCE).toBe(5)
  await hits.first().click()
  await region('Conversation').locator('[aria-current=true]').getByText('Agreed.').waitFor()
  await press('Side by side')
  await page.getByRole('menuitem', { name: 'Linear' }).click()
  await region("Second episode's messages").getByText('Here is my proposal.').first().waitFor()
  const isInSight = (item: Element) =>
    item.getBoundingClientRect().bottom <= item.closest('section')!.getBoundingClientRect().bottom
  const current = region('Conversation').locator('[aria-current=true]')
  await expect.poll(() => current.evaluate(isInSight), PATIENCE).toBe(true)
  await press('Back')
  await expect.poll(() => hits.count(), PATIENCE).toBe(5)

  await app.go('/compare?sweep=1')
  await press('Export')
  const csv = await download(() => page.getByRole('menuitem', { name: 'All messages as CSV' }).click())
  expect(csv.match(/,Agreed\.$/gm)).toHaveLength(25)
  expect(csv).toBe((await parley(['export', 'chat', '--format', 'messages-csv', '--db', app.db])).stdout)
})
