import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { openWorkbench } from '../support/workbench'

const [, example] = /## Logs from elsewhere[^]*?```json([^]*?)```/.exec(
  readFileSync('docs/bargaining.md', 'utf8'),
)!

function logOf(episode: string, seed: number, seller: string) {
  const log = { ...(JSON.parse(example) as object), episode, seed, seats: { seller: { use: seller } } }
  return { name: `${episode}.json`, mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(log)) }
}

test("a class's bargaining games are paired with the agents', and each row names its file", async () => {
  const bench = await openWorkbench()
  onTestFinished(() => bench.close())
  const { page } = bench
  await bench.go('/replay')
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Import files…' }).click(),
  ])
  await chooser.setFiles([logOf('ann', 0, 'boulware'), logOf('bo', 1, 'boulware'), logOf('cy', 2, 'our-bot')])
  await page.getByLabel('Name of the set').fill('class')
  await page.getByRole('button', { name: 'Import', exact: true }).click()
  await page.getByText('In 1 game, no person played against a built-in agent').waitFor()

  await bench.go('/compare?sweep=1&view=paired&a=person&b=boulware&metric=utility_surplus_a')
  await page.getByText('n = 2 games from 2 seeds').first().waitFor()
  await page
    .getByRole('button', { name: /episodes/i })
    .first()
    .click()
  await page.getByRole('grid', { name: 'Episodes' }).getByText('ann.json').waitFor()
  expect(bench.faults).toEqual([])
})
