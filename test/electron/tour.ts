import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { openFirstReplay, resultPanel, settled } from '../browser/compare-steps'

const SPEC = 'name: tour\ngames: { generate: { players: 3, actions: 2 } }\nseeds: 2\n'

/** From an empty store: picks a spec file, runs it, and looks at its chart and at a replay. */
export async function tour(page: Page) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Open a spec or pack…' }).click(),
  ])
  await chooser.setFiles({ name: 'tour.yaml', mimeType: 'text/yaml', buffer: Buffer.from(SPEC) })
  await page.getByRole('button', { name: 'Run', exact: true }).click()
  const card = page.getByRole('article', { name: 'tour' })
  await expect.poll(() => card.innerText(), { timeout: 120_000 }).toMatch(/complete\s+6 episodes/)

  await card.getByRole('button', { name: 'Compare' }).click()
  await settled(page)
  await expect.poll(() => resultPanel(page).getByRole('img').first().textContent()).toMatch(/L1 error/)

  // The replay grades its turns in a module worker.
  await Promise.all([page.waitForEvent('worker'), openFirstReplay(page)])
  await page.getByText('Turn 0 of 15').waitFor()
  await page.keyboard.press('End')
  await page.getByText('Turn 15 of 15').waitFor()
}
