import { expect, onTestFinished, test } from 'vitest'
import { PYTHON, RIVER } from '../experiments/agents/helpers'
import { parley } from '../support/cli'
import { refusal } from '../support/scripted-server'
import { KEY, useModel, useSettings } from '../support/settings'
import { openWorkbench } from '../support/workbench'

const MARKUP = '<img src=x onerror="throw 1"> I need time.'

test('a model and a program are set up, seated, waited for and replayed in the window', async () => {
  const model = await useModel(() => refusal(401, `No such key: ${KEY}`))
  useSettings()
  const workbench = await openWorkbench()
  onTestFinished(() => workbench.close())
  const { page, go, server, faults } = workbench
  const click = (name: string) => page.getByRole('button', { name, exact: true }).click()
  const fill = (name: string, text: string) => page.getByRole('textbox', { name, exact: true }).fill(text)
  const shows = (text: string | RegExp) => page.getByText(text).first().waitFor()
  const save = async () => (await click('Save'), page.getByRole('dialog').waitFor({ state: 'detached' }))

  await go('/settings?page=models')
  await click('Add endpoint')
  await fill('Name', 'local')
  await fill('Address', model.url)
  await page.getByText('Environment variable').click()
  await fill('Variable', 'SCRIPTED_KEY')
  await save()
  await click('Add model')
  await fill('Name', 'Puppet')
  await fill('Model id', 'script-1')
  await save()
  await fill('Most calls', '500')
  await click('Test connection')
  await shows(/refused the key.*No such key: \[key\]/)

  await go('/settings?page=prompts')
  await click('Edit commitment.rules')
  await fill('Prompt', 'Be kind, {{yuo}}.')
  await click('Save')
  await shows(/no blank \{\{yuo\}\}/)
  await fill('Prompt', 'Be kind, {{you}}.')
  await save()

  await go('/settings?page=agents')
  await click('Add agent')
  await fill('Name', 'example')
  await fill('Command', `${PYTHON} examples/agent.py`)
  await save()
  await click('Check')
  await shows('It plays redline-negotiate.')

  await go('/design?game=poison-pill')
  await page
    .getByRole('region', { name: 'Agents', exact: true })
    .getByRole('button', { name: 'Add agent' })
    .click()
  await page.getByText('Puppet', { exact: true }).click()
  await page.getByRole('group', { name: 'Puppet' }).getByRole('button', { name: 'Options' }).click()
  await fill('Temperature', '0, 1')
  await shows(/About \d+ model calls.*stops at 500 calls/)

  model.script = () => refusal(429, 'Slow down', {}, { 'retry-after': '3000' })
  const spec = {
    name: 'river',
    games: [{ game: RIVER }],
    seating: { Upland: 'Puppet', others: 'example' },
    rounds: 1,
  }
  const id = await server.call('planSpec', { text: JSON.stringify(spec), folder: '.' })
  await server.call('startSweep', { id })
  await go('/runs')
  await shows(/is limiting the rate\. Waiting until/)
  await click('Pause')
  model.script = () => MARKUP
  await click('Resume')
  await expect.poll(async () => (await server.call('listSweeps'))[0].state).toBe('complete')
  await model.close()

  const { stdout } = await parley(['--db', workbench.db, 'export', 'river', '--format', 'jsonl'])
  await go(`/replay/${JSON.parse(stdout).episode}?turn=1`)
  await shows('Upland forfeits: no usable reply')
  await click('Model calls')
  const attempt = page.getByRole('article', { name: 'Upland, attempt 3' })
  await attempt.getByText('Prompt', { exact: true }).click()
  expect(await attempt.innerText()).toMatch(/Unreadable reply[^]*100 prompt tokens[^]*Be kind, Upland\./)
  expect(await attempt.innerText()).toContain(MARKUP)
  expect(faults).toEqual([])
})
