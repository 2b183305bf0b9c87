import { readFileSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { asked, DELTA, drafter, OFFERS, pdfOf, UPLAND } from '../support/papers'
import { refusal } from '../support/scripted-server'
import { useModel } from '../support/settings'
import { openWorkbench } from '../support/workbench'

test('papers become a marked game in the editor, through a wait and a cancel', async () => {
  const invented = [OFFERS.upland[0], { name: 'share data', quotation: 'We give <b>all</b> our data away.' }]
  const script = drafter(({ stage, party }) =>
    stage === 'actions' && party === 'Upland' ? invented : undefined,
  )
  const busy = refusal(429, 'Slow down', {}, { 'retry-after': '600' })
  const model = await useModel((request) => (asked(request).stage === 'goals' ? busy : script(request)))
  const settings = readFileSync(process.env.PARLEY_SETTINGS!)
  writeFileSync(process.env.PARLEY_SETTINGS!, '{}')
  const { page, go, close, faults, server } = await openWorkbench()
  onTestFinished(close)
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const field = (name: string) => page.getByRole('textbox', { name, exact: true })
  const seen = (text: string | RegExp) => page.getByText(text).first().waitFor()

  await go('/games')
  await button('Draft from papers…').click()
  await seen('none is set up')
  await button('Set up a model').click()
  await page.waitForURL(/settings/)
  await page.getByRole('heading', { name: 'Settings', level: 1 }).waitFor()
  writeFileSync(process.env.PARLEY_SETTINGS!, settings)
  await go('/games')

  const chooser = page.waitForEvent('filechooser')
  await button('Add papers').click()
  const files = { 'Upland.md': Buffer.from(UPLAND), 'scan.pdf': pdfOf(['']), 'final.pdf': pdfOf(DELTA) }
  await (
    await chooser
  ).setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: '' })))
  await field('Party of final.pdf').fill('Delta')
  await field('Game name').fill('River')
  await seen('scan.pdf: The PDF has no text')
  await seen('6 calls')
  await button('Draft the game').click()
  await seen('Waiting 10 min')
  expect(await server.call('listGames')).not.toEqual([])
  await button('Cancel drafting').click()
  await seen('Cancelled.')

  model.script = script
  model.requests.length = 0
  await button('Draft the game').click()
  await page.getByRole('heading', { name: 'River', exact: true }).waitFor()
  expect(model.requests).toHaveLength(4)
  await seen('Model-labelled · script-1')
  await page.getByRole('tab', { name: 'Players' }).click()
  await seen(/^\s*Found in Upland.md/)
  await seen('We give <b>all</b> our data away.')
  await seen('Not found in Upland.md')

  await field('Action 2').fill('publish data')
  await page.keyboard.press('ControlOrMeta+s')
  await expect
    .poll(async () => (await server.call('loadGame', { name: 'River' })).file, { timeout: 10_000 })
    .toMatchObject({
      draftedBy: 'script-1',
      players: [{ quotations: [{}, { action: 'publish data', found: false }] }, {}],
    })
  expect(faults.filter((fault) => !fault.includes('400'))).toEqual([])
})
