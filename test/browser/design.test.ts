import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { parse } from 'yaml'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'
import { exportAs, openPairedComparison, readRegimeMap, settled } from './compare-steps'

let bench: OpenWorkbench
beforeAll(async () => void (bench = await openWorkbench()))
afterEach(() => expect(bench.faults).toEqual([]))
afterAll(() => bench.close())

const field = (name: string) => bench.page.getByRole('textbox', { name, exact: true })
const button = (name: string) => bench.page.getByRole('button', { name, exact: true })
const tick = (name: string) => bench.page.getByRole('checkbox', { name, exact: true }).click()
const yaml = () => field('Spec as YAML').innerText()
const forecast = () => bench.page.getByLabel('Before running').innerText()

async function typeYaml(text: string) {
  await field('Spec as YAML').press('ControlOrMeta+a')
  await bench.page.keyboard.insertText(text)
}

test('a sweep is designed in the form, run, extended, read and exported', async () => {
  const { page } = bench
  await button('Design a sweep').click()
  await field('Name').fill('trial')
  await field('Players').fill('4')
  await field('Actions per player').fill('1')
  await field('All-or-nothing share').clear()
  await field('All-or-nothing share').pressSequentially('0.05, 0.5')
  await tick('cooperative')
  await tick('positive')
  await button('Remove Lower').click()
  await field('Seeds').fill('10')
  await expect.poll(forecast).toMatch(/Games\s+80\s+Episodes\s+160\s+Already stored\s+0/)
  expect(parse(await yaml())).toMatchObject({
    games: [
      { generate: { players: 4, alignment: ['adversarial', 'cooperative'], allOrNothing: [0.05, 0.5] } },
    ],
    agents: ['myopic', 'upper'],
  })
  expect(await page.getByRole('region', { name: 'Sample game' }).innerText()).toMatch(/P3[^]*G14/)

  await button('Run').click()
  const card = page.getByRole('article', { name: 'trial' })
  await expect.poll(() => card.innerText()).toMatch(/complete\s+160 episodes/)

  await card.getByRole('button', { name: 'More' }).click()
  await page.getByRole('menuitem', { name: 'Extend' }).click()
  await field('Seeds').fill('30')
  await button('Add agent').click()
  await page.getByRole('menuitem', { name: 'Lower' }).click()
  await expect
    .poll(forecast)
    .toMatch(/Episodes\s+720\s+Already stored\s+160\s+To play\s+560[^]*adds to the sweep “trial”/)
  await button('Run').click()
  await expect.poll(() => card.innerText()).toMatch(/complete\s+720 episodes/)

  await card.getByRole('button', { name: 'Compare' }).click()
  await settled(page)
  const regimes = await readRegimeMap(page)
  expect(regimes.map(({ n }) => n)).toEqual(['60', '60', '60', '60'])
  expect(await openPairedComparison(page, 'myopic', 'upper')).toMatchObject({ n: '240', Seeds: '30' })
  expect((await exportAs(page, 'Figure as SVG')).text).toMatch(/^<svg[^]*myopic/)
})

test('the form follows the YAML, shows errors at their fields, and keeps comments', async () => {
  const { page } = bench
  await bench.go('/design?new')
  await page.waitForURL(/draft=/)
  await typeYaml('name: typed # mine\nGames:\n  generate: {Players: [3, 4], actions: 1, poisonPill: true}\n')
  await expect.poll(() => field('Players').inputValue()).toBe('3, 4')
  const pill = page.getByRole('group', { name: 'Poison pill' })
  await expect.poll(() => pill.getAttribute('aria-invalid')).toBe('true')
  expect(await page.getByRole('alert').innerText()).toContain('needs at least 2 actions per player')
  await expect.poll(() => button('Run').isDisabled()).toBe(true)

  await field('Actions per player').fill('2')
  await expect.poll(forecast).toMatch(/Games\s+2\s/)
  expect(await yaml()).toContain('name: typed # mine')
})

test('a draft whose YAML is broken says so, and is still there after a reload', async () => {
  await typeYaml('name: [half typed')
  await bench.page.getByText('The form waits until the YAML is mended').waitFor()
  await expect.poll(async () => (await bench.server.call('listDrafts'))[0].text).toBe('name: [half typed')
  await bench.go('/design')
  await bench.page.reload()
  await expect.poll(yaml).toBe('name: [half typed')
})
