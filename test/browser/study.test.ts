import { expect, onTestFinished, test } from 'vitest'
import { openPage } from '../support/browser'
import { scratchStorePath } from '../support/folder'
import { launch, serving } from '../support/processes'
import { readReference } from '../support/reference'
import { openFirstReplay, readRegimeMap, readTable, resultPanel, settled } from './compare-steps'

// Only on Linux can the display be taken away, so that `npm start` serves the page.
test.runIf(process.platform === 'linux')(
  "npm start leads in one click to the paper's study, its charts and a replay",
  async () => {
    const start = launch('out/main/start.js', ['--db', scratchStorePath(), '--port', '0'], {
      env: { PATH: process.env.PATH },
    })
    const server = await serving(start)
    onTestFinished(async () => void (await server.stop()))
    const { browser, page, faults } = await openPage(server.address)
    onTestFinished(() => browser.close())

    await page.getByRole('button', { name: "Run the paper's study" }).click()
    const card = page.getByRole('article', { name: 'paper' })
    await expect.poll(() => card.innerText(), { timeout: 240_000 }).toMatch(/complete\s+28,800 episodes/)

    await card.getByRole('button', { name: 'Compare' }).click()
    await settled(page)
    const chart = resultPanel(page).getByRole('img').first()
    await expect.poll(() => chart.textContent()).toMatch(/L1 error/)
    for (const word of [
      'All-or-nothing share',
      'adversarial',
      'cooperative',
      'balanced',
      'negative',
      'positive',
    ]) {
      expect(await chart.textContent()).toContain(word)
    }
    const means = await readTable(page)
    expect(means).toHaveLength(4 * 2 * 3)
    expect(Object.values(means[0]).join()).toMatch(/\d \[.*\d, .*\d\]/)

    const regimes = await readRegimeMap(page)
    const reference = readReference('study-results.json').l1ErrorByRegime.filter(
      ({ rules }: any) => rules === 'standard',
    )
    expect(reference.length).toBeGreaterThan(0)
    for (const regime of reference) {
      const [best] = ['myopic', 'upper', 'lower'].sort((a, b) => regime[a] - regime[b])
      expect(regimes).toContainEqual(
        expect.objectContaining({ Alignment: regime.alignment, Payoffs: regime.payoffs, Leader: best }),
      )
    }

    await openFirstReplay(page)
    await page.getByText('Turn 0 of 50').waitFor()
    await page.keyboard.press('ArrowRight')
    await page.getByText('Turn 1 of 50').waitFor()
    await page.keyboard.press('End')
    await page.getByText('Turn 50 of 50').waitFor()
    expect(faults).toEqual([])
  },
)
