import type { Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { parse } from 'yaml'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'

let bench: OpenWorkbench
beforeAll(async () => void (bench = await openWorkbench()))
afterEach(() => expect(bench.faults).toEqual([]))
afterAll(() => bench.close())

const field = (name: string, page: Page = bench.page) => page.getByRole('textbox', { name, exact: true })
const button = (name: string, page: Page = bench.page) => page.getByRole('button', { name, exact: true })
const region = (name: string) => bench.page.getByRole('region', { name, exact: true })
const forecast = () => bench.page.getByLabel('Before running').innerText()
const drafts = (): Promise<{ id: number; text: string }[]> => bench.server.call('listDrafts')

async function open(text: string) {
  const { id } = await bench.server.call('createDraft', { text, folder: '.' })
  await bench.go(`/design?draft=${id}`)
  await expect.poll(() => field('Name').inputValue()).toBe(parse(text).name)
  const saved = async () => (await drafts()).find((draft) => draft.id === id)!.text
  return { id, saved, spec: async () => parse(await saved()) }
}

test('thousands are read as typed, and a comma that reads two ways is asked about', async () => {
  const { spec } = await open('name: numbers\ngames: [{game: company_car}]\nagents: [linear]\n')
  const batna = field('BATNA: buyer')
  await batna.pressSequentially('42,000')
  await field('Seeds').pressSequentially('1,000')
  await expect.poll(spec).toMatchObject({ games: [{ params: { buyer_batna: 42_000 } }], seeds: 1000 })
  await region('Samples').getByText('1,000 seeds: 0 to 999').waitFor()

  await batna.fill('41,000, 42.000')
  await expect.poll(forecast).toContain('42.000 can be read in two ways')
  expect(await button('Run').isDisabled()).toBe(true)
  await batna.fill('41,000, 42,500')
  await button('42 and 500').waitFor()
  await button('42500').click()
  await expect
    .poll(() => region('Named games').getByRole('listitem').allInnerTexts())
    .toEqual(['41,000', '42,500'])
  await expect.poll(forecast).toMatch(/Episodes\s+2,000/)
  expect(await button('Run').isDisabled()).toBe(false)
})

test("a parameter that the game lacks can be removed, and the game's own stay", async () => {
  const { spec } = await open(
    'name: stray\ngames: [{game: resource_allocation, params: {buyer_batna: 42000, rounds: 4}}]\n',
  )
  await button('Remove buyer_batna').click()
  await expect.poll(async () => (await spec()).games[0].params).toEqual({ rounds: 4 })
  await expect.poll(forecast).toContain('To play')
})

test('unticking the only choice leaves none ticked', async () => {
  await open('name: ticks\ngames: [{generate: {alignment: cooperative}}]\n')
  const alignment = bench.page.getByRole('group', { name: 'Alignment' })
  await alignment.getByRole('checkbox', { name: 'cooperative' }).click()
  await expect.poll(forecast).toContain('Give at least one value')
  expect(await alignment.getByRole('checkbox', { checked: true }).count()).toBe(0)
  await button('Use the default').click()
  await alignment.getByRole('checkbox', { name: 'adversarial', checked: true }).waitFor()
})

test('a field that is emptied and typed again keeps its place and its comment', async () => {
  const text = 'name: notes\nseeds: 5 # a pilot\ngames: [{game: poison-pill}] # the trap\n'
  const { saved } = await open(text)
  await field('Seeds').clear()
  await field('Seeds').pressSequentially('20')
  await expect.poll(saved).toBe(text.replace('5', '20'))
})

test('a design outlasts a switch of family and a reload', async () => {
  const text = 'name: families\ngames: [{generate: {players: 7}}] # seven\n'
  const { saved } = await open(text)
  await bench.page.getByText('Bargaining games', { exact: true }).click()
  await region('Named games').waitFor()
  await bench.page.reload()
  await region('Named games').waitFor()
  expect(await saved()).toBe(text)
  await bench.page.getByText('Commitment games', { exact: true }).click()
  await expect.poll(() => field('Players').inputValue()).toBe('7')
})

test('a double click on Discard takes one draft, and the dialog stays shut', async () => {
  const { id } = await open('name: unwanted\ngames: [{game: poison-pill}]\n')
  const others = (await drafts()).filter((draft) => draft.id !== id)
  await button('Discard this draft').click()
  await button('Discard').dblclick()
  await expect.poll(() => field('Name').inputValue()).toBe(parse(others[0].text).name)
  expect(await bench.page.getByRole('dialog').count()).toBe(0)
  expect(await drafts()).toEqual(others)
})

test.each([
  ['Keep both', [7, 9]],
  ['Keep mine', [9]],
  ['Take the other', [7]],
])('two tabs on one draft are asked which to keep: %s', async (choice, kept) => {
  const { spec } = await open(`name: ${choice}\ngames: [{game: poison-pill}]\n`)
  const other = await bench.page.context().newPage()
  await other.goto(bench.page.url())
  await field('Seeds', other).waitFor()
  await field('Seeds').fill('7')
  await expect.poll(spec).toMatchObject({ seeds: 7 })
  await field('Seeds', other).fill('9')
  const notice = await other.getByText('This draft changed elsewhere').boundingBox()
  expect(notice!.y).toBeGreaterThan(0)
  expect(await spec()).toMatchObject({ seeds: 7 })

  await button(choice, other).click()
  await other.getByText('Drafts are saved as you type').waitFor()
  await expect.poll(() => field('Seeds', other).inputValue()).toBe(String(kept.at(-1)))
  const specs = (await drafts()).map(({ text }) => parse(text)).filter(({ name }) => name === choice)
  expect(specs.map(({ seeds }) => seeds).sort()).toEqual(kept)
  await other.close()
})

test('a sweep that was extended can be extended again', async () => {
  const { page } = bench
  const card = page.getByRole('article', { name: 'twice' })
  async function runAndExtend(episodes: number) {
    await button('Run').click()
    await expect.poll(() => card.innerText()).toMatch(new RegExp(`complete\\s+${episodes} episodes`))
    await card.getByRole('button', { name: 'More' }).click()
    await page.getByRole('menuitem', { name: 'Extend' }).click()
  }
  await open('name: twice\ngames: [{generate: {players: 3, actions: 1}}]\nagents: [myopic]\nseeds: 5\n')
  await runAndExtend(5)
  await field('Seeds').fill('5-9')
  await runAndExtend(10)
  await expect.poll(() => field('Seeds').inputValue()).toBe('10')
  expect(await region('Generated games').count()).toBe(1)
  await field('Seeds').fill('20')
  await expect.poll(forecast).toMatch(/To play\s+10\s/)
  await button('Add agent').click()
  await page.getByRole('menuitem', { name: 'Lower' }).click()
  await expect.poll(forecast).toMatch(/To play\s+30\s/)
})

test("a game's own seeds are pointed out, and can give way to the sweep's", async () => {
  await open('name: apart\ngames: [{game: poison-pill, seeds: 2}]\nagents: [myopic]\nseeds: 6\n')
  await expect.poll(forecast).toMatch(/Episodes\s+2\s/)
  await button("Use the sweep's seeds").click()
  await expect.poll(forecast).toMatch(/Episodes\s+6\s/)
})
