// Launches the packaged app that PARLEY_APP names, or else the checkout, if `npm start` has fetched Electron.
import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { _electron } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { watchFaults } from '../support/browser'
import { parley } from '../support/cli'
import { scratchFolder } from '../support/folder'
import { tour } from './tour'

/** Found by hand, since importing `electron` would download it. */
function fetchedElectron() {
  const note = resolve('node_modules/electron/path.txt')
  const binary = existsSync(note) && resolve(note, '../dist', readFileSync(note, 'utf8'))
  return binary && existsSync(binary) ? binary : undefined
}

const packaged = process.env.PARLEY_APP && resolve(process.env.PARLEY_APP)
const executablePath = packaged || fetchedElectron()
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

test('the desktop app runs a sweep, draws it, replays an episode, saves a file and quits', async ({
  skip,
}) => {
  skip(!executablePath, "Electron's binary is not here, and PARLEY_APP names no packaged app.")
  skip(!packaged && !hasDisplay, 'There is no display.')
  const folder = scratchFolder()
  const [db, saved] = [join(folder, 'parley.db'), join(folder, 'episodes.csv')]
  const app = await _electron.launch({
    executablePath,
    args: [...(packaged ? [] : ['.']), `--db=${db}`, `--user-data-dir=${join(folder, 'profile')}`],
    // An installed package brings the AppArmor profile that the sandbox needs. A checkout has none.
    chromiumSandbox: Boolean(packaged) && process.getuid?.() !== 0,
  })
  const child = app.process()
  onTestFinished(() => void child.kill('SIGKILL'))
  const page = await app.firstWindow()
  page.setDefaultTimeout(60_000)
  const faults = watchFaults(page)
  await page.getByRole('heading', { level: 1 }).waitFor()
  expect(await page.evaluate('[location.origin, typeof require, typeof process, typeof parley]')).toEqual([
    'app://parley',
    'undefined',
    'undefined',
    'object',
  ])

  await tour(page)

  await app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath })
  }, saved)
  const rows = `/download/episodesFile?${new URLSearchParams({ input: '{"sweep":1,"format":"csv"}' })}`
  await page.evaluate(`parley.saveDownload('episodes.csv', ${JSON.stringify(rows)})`)
  expect(readFileSync(saved, 'utf8').trim().split('\n')).toHaveLength(1 + 6)
  await page.evaluate(`parley.saveFile('note.txt', new TextEncoder().encode('Saved').buffer)`)
  expect(readFileSync(saved, 'utf8')).toBe('Saved')

  await app.evaluate(({ Menu }) => {
    const items = Menu.getApplicationMenu()!.items.flatMap((menu) => menu.submenu?.items ?? [])
    items.find(({ label }) => label === 'Games')!.click()
  })
  await page.waitForURL(/#\/games/)
  expect(faults).toEqual([])

  await app.close()
  await expect.poll(() => child.exitCode).toBe(0)
  expect((await parley(['list', '--db', db])).stdout).toContain('complete')
})
