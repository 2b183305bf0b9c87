import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { useSettings } from '../support/settings'
import { openWorkbench } from '../support/workbench'

async function start() {
  const settings = useSettings()
  const bench = await openWorkbench()
  onTestFinished(async () => {
    await bench.close()
    expect(bench.faults).toEqual([])
  })
  return {
    ...bench,
    settings: () => JSON.parse(readFileSync(settings, 'utf8')),
    field: (name: string) => bench.page.getByRole('textbox', { name, exact: true }),
    button: (name: string) => bench.page.getByRole('button', { name, exact: true }),
  }
}

test('an offer is the amount that was typed, and none is sent while that is no number', async () => {
  const { page, server, go, field, button } = await start()
  const lineup = { agent: { use: 'scripted' }, seats: { buyer: { use: 'person' } } }
  for (const [seed, typed] of ['750,000', '750k', '$750000'].entries()) {
    await go(
      `/replay/${await server.call('startGame', { name: 'redline-negotiate', settings: {}, lineup, seed })}`,
    )
    await page.reload()
    await field('amount').fill('750,00,0')
    await field('amount').press('Enter')
    expect(await button('Propose').isDisabled()).toBe(true)
    await field('amount').fill(typed)
    await field('amount').press('Enter')
    await page
      .getByRole('region', { name: 'Turns' })
      .getByText(/750,000/)
      .first()
      .waitFor()
  }
})

test('a cap of 5,000 is saved, and text that is no number leaves it standing', async () => {
  const { page, go, field, settings } = await start()
  await go('/settings?page=models')
  await field('Most calls').pressSequentially('5,000')
  await field('Most calls').blur()
  await expect.poll(() => settings().cap).toEqual({ calls: 5000 })
  await field('Most calls').fill('lots')
  await page.getByText('Not saved. Expected a number').waitFor()
  await page.reload()
  await expect.poll(() => field('Most calls').inputValue()).toBe('5,000')
})

test('a game is not started while its seed is no number', async () => {
  const { page, go, field, button } = await start()
  await go('/replay')
  await button('New game…').click()
  await field('Seed').fill('1x')
  await field('Seed').press('Enter')
  await page.getByRole('dialog').getByText('Expected a number').waitFor()
  expect(await field('Seed').evaluate((input: HTMLInputElement) => input.form!.checkValidity())).toBe(false)
  await field('Seed').fill('1,000')
  await field('Seed').press('Enter')
  await page
    .getByText(/seed 1,?000/i)
    .first()
    .waitFor()
})
