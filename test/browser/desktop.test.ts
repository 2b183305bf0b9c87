// The parts of the desktop app that need only Chromium.
import { afterAll, expect, test } from 'vitest'
import { stepHistory } from '../../preload/history'
import { tour } from '../electron/tour'
import { openWorkbench } from '../support/workbench'

const { page, go, faults, close } = await openWorkbench()
afterAll(close)

const fromMenu = (step: string) =>
  page.evaluate(`(${stepHistory})('${step}', ${process.platform === 'darwin'})`)

test("the launch test's steps fit the page", async () => {
  await tour(page)
  expect(faults).toEqual([])
})

test("the menu's Undo and Redo reach the spec editor's own history", async () => {
  await go('/design?new')
  const editor = page.locator('.cm-content')
  await editor.click()
  await page.keyboard.insertText('# typed')
  await fromMenu('undo')
  await expect.poll(() => editor.innerText()).not.toContain('# typed')
  await fromMenu('redo')
  await expect.poll(() => editor.innerText()).toContain('# typed')
})
