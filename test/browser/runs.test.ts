import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { parley } from '../support/cli'
import { scratchFolder } from '../support/folder'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'

let bench: OpenWorkbench
beforeAll(async () => void (bench = await openWorkbench()))
afterEach(() => expect(bench.faults).toEqual([]))
afterAll(() => bench.close())

const button = (name: string) => bench.page.getByRole('button', { name, exact: true })
const card = (name: string) => bench.page.getByRole('article', { name, exact: true })
const stateOf = (name: string) => () => card(name).getByRole('status').innerText()

async function choose(name: string, item: string) {
  await card(name).getByRole('button', { name: 'More' }).click()
  await bench.page.getByRole('menuitem', { name: item }).click()
}

async function runFile(text: string, label = 'Run') {
  const path = join(scratchFolder(), 'spec.yaml')
  // As large as a spec with a climate game written into it.
  writeFileSync(path, `${text}\n${`# ${'é'.repeat(98)}\n`.repeat(1000)}`)
  const [chooser] = await Promise.all([
    bench.page.waitForEvent('filechooser'),
    button('Open a spec or pack…').click(),
  ])
  await chooser.setFiles(path)
  await button(label).click()
}

test('a preset that needs data asks for it, and says what is wrong with the folder', async () => {
  await button('Run Climate negotiation').click()
  await bench.page.getByRole('textbox', { name: 'Data folder' }).fill(scratchFolder())
  await bench.page.keyboard.press('Enter')
  await expect.poll(() => bench.page.getByRole('dialog').innerText()).toContain('It holds no climate game')
  await bench.page.keyboard.press('Escape')
})

test('spec files run in turn, and can be paused and resumed', async () => {
  await runFile('name: long\ngames: { generate: {} }\nseeds: 100000')
  await expect.poll(() => card('long').innerText()).toMatch(/of 300,000 episodes · about .* left/)
  await runFile('name: <b>short</b>\ngames: { game: poison-pill }', 'Queue')
  await expect.poll(stateOf('<b>short</b>')).toBe('queued')

  await card('long').getByRole('button', { name: 'Pause' }).click()
  await expect.poll(stateOf('long')).toBe('paused')
  await expect.poll(stateOf('<b>short</b>')).toBe('complete')
  await card('long').getByRole('button', { name: 'Resume' }).click()
  await expect.poll(stateOf('long')).toBe('running')
})

test('a sweep is deleted only after confirming', async () => {
  await choose('long', 'Delete…')
  await button('Cancel').click()
  expect(await bench.server.call('listSweeps')).toHaveLength(2)
  await choose('long', 'Delete…')
  await button('Delete').click()
  await card('long').waitFor({ state: 'detached' })
  expect(await bench.server.call('listSweeps')).toHaveLength(1)
})

test('a sweep from the terminal shows up, and can be renamed and annotated from the keyboard', async () => {
  const { page } = bench
  await parley(['run', 'paper-pills', '--seeds', '1', '--db', bench.db])
  await card('paper-pills').getByRole('button', { name: 'More' }).focus()
  await page.keyboard.press('Enter')
  await page.getByRole('menuitem', { name: 'Rename…' }).waitFor()
  const above = (await page.getByRole('menuitem').allInnerTexts()).indexOf('Rename…')
  for (let item = 0; item <= above; item++) await page.keyboard.press('ArrowDown', { delay: 50 })
  await page.keyboard.press('Enter')
  const name = page.getByRole('textbox', { name: 'Name' })
  await name.fill('<b>short</b>')
  await name.press('Enter')
  await expect.poll(() => page.getByRole('dialog').innerText()).toContain('There is already a sweep')
  await name.fill('pills')
  await name.press('Enter')

  await card('pills').getByRole('button', { name: 'Notes and details' }).press('Enter')
  await page.getByRole('textbox', { name: 'Notes' }).pressSequentially('Upper wins.')
  await expect.poll(() => card('pills').innerText()).toContain('poisonPill: true')
  await expect
    .poll(async () => (await bench.server.call('listSweeps'))[0])
    .toMatchObject({ name: 'pills', notes: 'Upper wins.' })
})

test('a duplicate has a name of its own, and nothing left to play', async () => {
  await choose('pills', 'Duplicate…')
  await expect.poll(() => bench.page.getByRole('textbox', { name: 'Name' }).inputValue()).toBe('pills copy')
  await expect
    .poll(() => bench.page.getByLabel('Before running').innerText())
    .toMatch(/Already stored\s+96\s+To play\s+0/)
})
