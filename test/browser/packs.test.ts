import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { saved } from '../faults/helpers'
import { linesOf, packOf } from '../support/packs'
import { storeWith } from '../support/store'
import { openWorkbench } from '../support/workbench'

test('a pack is imported from the Runs page, and packed again from its menu', async () => {
  const bench = await openWorkbench()
  onTestFinished(() => bench.close())
  const { page } = bench
  async function open(path: string, message: string) {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Open a spec or pack…' }).click(),
    ])
    await chooser.setFiles(path)
    await page.getByText(message).waitFor()
  }
  await open(
    packOf(linesOf(await storeWith({ games: [{ game: 'poison-pill' }], seeds: 2 }))),
    'Imported 6 episodes into "test".',
  )

  await page.getByRole('article', { name: 'test' }).getByRole('button', { name: 'More' }).click()
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'Pack for a co-author…' }).click(),
  ])
  expect(download.suggestedFilename()).toBe('test.parley')
  const packed = readFileSync(await download.path())
  await open(saved(packed, 'again.parley'), 'Imported 0 episodes into "test". It already had 6 others.')
  expect(bench.faults).toEqual([])
  await open(saved(packed.subarray(0, -30), 'cut.parley'), 'cut.parley: The pack is cut short or damaged.')
})
