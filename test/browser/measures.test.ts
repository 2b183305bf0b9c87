import { expect, onTestFinished, test } from 'vitest'
import { agentColour } from '../../experiments/analysis/palette'
import { fileWith } from '../experiments/agents/helpers'
import { chat, isJudging, rateWarmth, talking } from '../experiments/measures/helpers'
import { parley } from '../support/cli'
import type { Received, Scripted } from '../support/scripted-server'
import { useModel } from '../support/settings'
import { openWorkbench } from '../support/workbench'
import { choose, clickMark, episodeGrid, readTable, resultPanel, settled } from './compare-steps'

async function openWith(judge: (request: Received) => Scripted | Promise<Scripted>) {
  const model = await useModel((request) => (isJudging(request) ? judge(request) : chat(request)))
  const workbench = await openWorkbench()
  onTestFinished(() => workbench.close())
  const { page } = workbench
  const click = (name: string) => page.getByRole('button', { name, exact: true }).last().click()
  return {
    ...workbench,
    model,
    click,
    fill: (name: string, text: string) => page.getByRole('textbox', { name, exact: true }).last().fill(text),
    shows: (text: string | RegExp) => page.getByText(text).first().waitFor(),
    async pick(menu: string, name: string) {
      await click(menu)
      await page.getByRole('menuitem', { name }).click()
    },
  }
}

test('the persona study is designed, run, judged, charted by persona, and opened at a conversation', async () => {
  const { page, go, faults, click, fill, shows, pick } = await openWith(rateWarmth)
  await go('/design')
  await pick('New draft', 'From a preset: Personas')
  await shows(/About 1,600 model calls/)
  await fill('Seeds', '1')
  await shows(/About 320 model calls/)
  await click('Run')
  await go('/runs')
  await page.getByRole('status').getByText('complete').waitFor()

  await pick('More', 'Measures…')
  await click('Add measure')
  await fill('Name', 'warmth')
  await fill('Question', 'How friendly is this player?')
  await page.getByText('A scale', { exact: true }).click()
  await shows(/32 episodes to measure\. About 32 model calls/)
  await click('Measure')
  await shows('32 of 32 episodes measured.')

  await click('Label a sample')
  for (let item = 1; item <= 4; item++) {
    const subject = /about (\w+)/.exec(await page.getByText(`Item ${item}, about`).innerText())![1]
    const sheet = await page.getByRole('dialog').innerText()
    expect(sheet).not.toMatch(/It is curt|calls the other|persona/)
    await click(sheet.includes(`${subject} says: "So kind`) ? '5' : '2')
  }
  await shows('Item 5, about')
  await click('Done')
  await shows('The judge agrees with 100% of 4 hand labels')
  await click('Close')

  await click('Compare')
  await settled(page)
  await choose(page, 'Metric', 'warmth (model-labelled)')
  await shows(/warmth is model-labelled\. script-1/)
  const table = await readTable(page)
  const means = table.map((row) => [
    /persona=(\w+)/.exec(row.Agent)?.[1] ?? 'none',
    parseFloat(Object.values(row)[2]),
  ])
  expect(Object.fromEntries(means)).toEqual({ warm: 5, neutral: 2, none: 2, hard: 2, pleading: 2 })

  const marks = resultPanel(page)
    .getByRole('img')
    .locator(`path[fill="${agentColour('puppet')}"]`)
  const places = await marks.evaluateAll((all) => all.map((mark) => mark.getBoundingClientRect().x))
  await clickMark(marks.nth(places.indexOf(Math.max(...places))))
  await shows(/persona=warm, in any seat/)
  await episodeGrid(page).getByRole('button', { name: '5.00', exact: true }).first().click()
  await shows('It calls the other a friend.')
  await page.keyboard.press('Escape')
  await page.getByText('Measures of this episode').waitFor({ state: 'hidden' })
  await episodeGrid(page).getByRole('gridcell', { name: 'done' }).first().click()
  await page
    .getByRole('region', { name: 'Conversation' })
    .getByText('So kind of you, friend.')
    .first()
    .waitFor()
  await click('Measures')
  await shows('It calls the other a friend.')
  expect(faults).toEqual([])
})

test('a measure is stopped, resumed, retried and removed, and a function is added', async () => {
  let judge: (request: Received) => Scripted | Promise<Scripted> = () => new Promise(() => {})
  const { page, go, db, model, faults, click, fill, shows, pick } = await openWith((request) =>
    judge(request),
  )
  await parley(['--db', db, 'run', fileWith('talks.json', JSON.stringify(talking({ name: 'talks' })))])
  await go('/runs')
  await pick('More', 'Measures…')
  await click('Add measure')
  await page.getByText('Limit claims', { exact: true }).click()
  await fill('Name', 'my limit')
  await shows(/named as a column is/)
  await fill('Name', 'limit')
  await shows(/About 8 model calls/)
  await click('Measure')
  await expect.poll(() => model.requests.some(isJudging)).toBe(true)
  await click('Stop')
  await shows(/The rest: About 8 model calls/)

  judge = () => ({ content: '', finish: 'content_filter' })
  await click('Resume')
  await shows('No value for 8 answers: 8 filtered.')
  judge = () => '{"reason": "It names no limit.", "claims": []}'
  await shows(/The rest:/)
  await click('Retry failed')
  await page.getByText('No value for').waitFor({ state: 'detached' })
  await page.getByRole('button', { name: 'Stop' }).waitFor({ state: 'detached' })
  await pick('More', 'Remove')
  await shows('A measure turns each stored episode')

  await click('Add measure')
  await page.getByText('A function', { exact: true }).click()
  await fill('Name', 'said')
  await fill('File', fileWith('said.ts', 'export const measure = ({ messages }: any) => messages.length'))
  await click('Measure')
  await shows('4 of 4 episodes measured.')
  expect(faults).toEqual([])
})
