import { expect, onTestFinished, test } from 'vitest'
import { stall } from '../experiments/agents/helpers'
import { useModel } from '../support/settings'
import { openWorkbench } from '../support/workbench'

test('prices are entered, a persona is written into the preset, and its card says what was spent', async () => {
  const model = await useModel(stall)
  const workbench = await openWorkbench()
  onTestFinished(() => workbench.close())
  const { page, go, faults } = workbench
  const click = (name: string) => page.getByRole('button', { name, exact: true }).last().click()
  const fill = (name: string, text: string) =>
    page.getByRole('textbox', { name, exact: true }).last().fill(text)
  const shows = (text: string | RegExp) => page.getByText(text).first().waitFor()
  const save = async () => (await click('Save'), page.getByRole('dialog').waitFor({ state: 'detached' }))

  await go('/settings?page=models')
  await click('Edit puppet')
  await page.getByText('Prices', { exact: true }).click()
  await fill('Prompt, USD per million tokens', '1,000')
  await shows('Give a number.')
  await fill('Reply, USD per million tokens', '10,000')
  await save()

  await go('/runs')
  await click('Run Personas')
  await shows(/About 1,600 model calls .* USD\)/)
  await click('Options')
  for (const name of ['none', 'warm', 'hard'])
    await page.getByRole('checkbox', { name, exact: true }).uncheck()
  await page.getByRole('group', { name: 'Persona' }).getByRole('button', { name: 'Your own…' }).click()
  await fill('Text', 'You have a train to catch.')
  await fill('Name', 'in a hurry')
  await click('Save')
  await shows(/A name has up to 40 letters/)
  await fill('Name', 'hurried')
  await save()
  await shows('persona pleading, hurried')
  await page.getByRole('region', { name: 'Agents' }).getByText('More options').click()
  await page.getByRole('group', { name: 'Extra fields' }).getByRole('button', { name: 'Your own…' }).click()
  await fill('YAML', 'top_p: 0.9')
  await save()
  await fill('Seeds', '1')
  await shows(/About 160 model calls/)
  await click('Run')
  await go('/runs')
  await shows('spent 160 model calls and 17,600 tokens (32.00 USD)')
  const hurried = model.requests.filter(({ body }) => body.messages[0].content.endsWith('a train to catch.'))
  expect([hurried.length, hurried[0].body.top_p, faults]).toEqual([40, 0.9, []])
})
