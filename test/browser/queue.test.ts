import { expect, onTestFinished, test } from 'vitest'
import { startParley } from '../support/cli'
import { scratchFolder } from '../support/folder'
import { hasRedis, startRedis } from '../support/redis'
import { openWorkbench } from '../support/workbench'

test.skipIf(!hasRedis)('the window tests a queue, forgets its password and runs a sweep on it', async () => {
  const redis = await startRedis(scratchFolder(), ['--requirepass', 'sesame'])
  onTestFinished(() => redis.stop())
  const { page, go, faults, close } = await openWorkbench()
  onTestFinished(close)
  const withPassword = redis.url.replace('//', '//:sesame@')
  const section = page.getByRole('region', { name: 'Where sweeps run' })
  const address = section.getByRole('textbox', { name: 'Address' })

  await go('/settings')
  await section.getByText('A queue', { exact: true }).click()
  await address.fill(redis.url)
  await address.press('Enter')
  await expect.poll(() => section.innerText()).toMatch(/needs a password[^]*run on this machine/)
  await address.fill(withPassword)
  await address.press('Enter')
  await expect.poll(() => section.innerText()).toContain('no worker can play')
  expect(await address.inputValue()).toBe(redis.url)
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('sesame')

  await go('/runs')
  const chooser = page.waitForEvent('filechooser')
  await page.getByRole('button', { name: /^Open a spec/ }).click()
  const buffer = Buffer.from('name: far\ngames: [{ game: costly-setup }]')
  await (await chooser).setFiles({ name: 'far.yaml', mimeType: 'text/yaml', buffer })
  await page.getByRole('button', { name: 'Run', exact: true }).click()
  const card = page.getByRole('article', { name: 'far', exact: true })
  await expect.poll(() => card.innerText()).toContain('No worker is connected')

  const worker = startParley(['worker', '--queue', withPassword, '--workers', '1'])
  onTestFinished(() => void worker.child.kill('SIGKILL'))
  await expect.poll(() => card.innerText(), { timeout: 120_000 }).toContain('complete')
  await go('/settings')
  await section.getByRole('button', { name: 'Test and use' }).click()
  await expect
    .poll(() => section.getByRole('listitem').allInnerTexts())
    .toEqual([expect.stringMatching(/: 1 core$/)])
  expect(faults).toEqual([])
})
