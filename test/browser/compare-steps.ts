// Steps in the Compare view, for any browser test that ends there.
import { readFile } from 'node:fs/promises'
import type { Locator, Page } from 'playwright-core'
import { expect } from 'vitest'

export const resultPanel = (page: Page) => page.getByRole('region', { name: 'Result', exact: true })

/** Waits until what is on show answers the question in the address. */
export async function settled(page: Page) {
  await page.evaluate(() => new Promise(requestAnimationFrame))
  await resultPanel(page).and(page.locator('[aria-busy=false]')).waitFor()
}

export async function openView(
  page: Page,
  name: 'Means' | 'Distributions' | 'Regime map' | 'Paired' | 'Claims',
) {
  await page.getByRole('tab', { name }).click()
  await page.getByRole('tab', { name, selected: true }).waitFor()
  await settled(page)
}

/** Picks from a list such as "Metric", "X axis", "Across", "Against" or "Second sweep". */
export async function choose(page: Page, field: string, option: string) {
  await page.locator('.n-select', { has: page.getByRole('textbox', { name: field, exact: true }) }).click()
  await page.keyboard.type(option)
  await page.locator('.n-base-select-option:visible').getByText(option, { exact: true }).click()
  await page.locator('.n-base-select-menu:visible').waitFor({ state: 'hidden' })
  await settled(page)
}

export async function toggleFilter(page: Page, axis: string, level: string) {
  const group = page.getByRole('region', { name: 'Filters' }).getByRole('group', { name: axis, exact: true })
  await group.getByRole('button', { name: level, exact: true }).click()
  await settled(page)
}

/** Marks overlap, so Playwright's own checks cannot be used. As a person does, it points until the chart answers, and clicks once. */
export async function clickMark(mark: Locator) {
  const page = mark.page()
  const isPointedAt = async () => {
    await mark.hover({ force: true })
    return resultPanel(page).getByRole('img').locator('[style*="cursor: pointer"]').isVisible()
  }
  await expect.poll(isPointedAt).toBe(true)
  await page.mouse.down()
  await page.mouse.up()
}

/** A table's rows, by the titles of its columns. */
export async function rowsOf(table: Locator): Promise<Record<string, string>[]> {
  await table.waitFor()
  const [titles, ...rows] = await table.evaluate((element: HTMLTableElement) =>
    [...element.rows].map((row) => [...row.cells].slice(0, -1).map((cell) => cell.textContent.trim())),
  )
  return rows.map((cells) => Object.fromEntries(cells.map((cell, i) => [titles[i], cell])))
}

export const readTable = (page: Page) => rowsOf(resultPanel(page).getByRole('table'))

/** A row for each regime, with its "Leader", "Runner-up", "Lead" and "n" among the columns. */
export async function readRegimeMap(page: Page) {
  await openView(page, 'Regime map')
  await resultPanel(page)
    .getByRole('img', { name: /agent on/ })
    .waitFor()
  return readTable(page)
}

/** The overall row, with "Difference [95% interval]", "Wins / ties / losses", "n" and "Seeds" among its columns. */
export async function openPairedComparison(page: Page, agent?: string, against?: string) {
  await openView(page, 'Paired')
  if (agent) await choose(page, 'Agent', agent)
  if (against) await choose(page, 'Against', against)
  return (await readTable(page))[0]
}

/** Takes an item of the Export menu, such as "Figure as SVG". */
export async function exportAs(page: Page, item: string) {
  await page.getByRole('button', { name: 'Export' }).click()
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: item }).click(),
  ])
  await page.getByRole('menu').waitFor({ state: 'hidden' })
  const bytes = await readFile(await download.path())
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() }
}

export const episodeGrid = (page: Page) => page.getByRole('grid', { name: 'Episodes' })

/** From the first row of the table under the chart, through its episodes, to the replay of the first. */
export async function openFirstReplay(page: Page) {
  await resultPanel(page)
    .getByRole('button', { name: /^Episodes of/ })
    .first()
    .click()
  await episodeGrid(page).getByRole('row').filter({ hasText: 'done' }).first().click()
  await page.waitForURL(/#\/replay\/k/)
}
