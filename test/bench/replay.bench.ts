import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { median, quantile } from 'd3-array'
import type { Page } from 'playwright-core'
import { openPage } from '../support/browser'
import { CLI, launch, serve } from '../support/processes'
import { CLIMATE_FILE } from '../support/reference'
import type { Measure } from './measure'

const STEPS = 60

/** Seconds from a change of address, or a key, until the frame that shows its result has been painted. */
const untilPainted = (page: Page, cause: { hash: string } | { key: string }, turn: number) =>
  page.evaluate(
    async ({ cause, turn }) => {
      const start = performance.now()
      if ('hash' in cause) location.hash = cause.hash
      else document.body.dispatchEvent(new KeyboardEvent('keydown', { ...cause, bubbles: true }))
      const shown = () =>
        document.querySelector(`[role=option][aria-selected=true][aria-posinset="${turn + 1}"]`)
      do await new Promise(requestAnimationFrame)
      while (!shown())
      await new Promise((painted) => setTimeout(painted))
      return (performance.now() - start) / 1000
    },
    { cause, turn },
  )

async function measureBoard(page: Page, keys: string[]): Promise<Measure[]> {
  const openings: number[] = []
  for (const key of keys) {
    await page.evaluate(() => (location.hash = '/runs'))
    await page.getByRole('heading', { name: 'Runs' }).waitFor()
    openings.push(await untilPainted(page, { hash: `/replay/${key}` }, 0))
  }
  const steps: number[] = []
  for (let turn = 1; turn <= STEPS; turn++) steps.push(await untilPainted(page, { key: 'ArrowRight' }, turn))
  return [
    { work: 'open a climate episode, the first of a session', value: openings[0], unit: 's', target: 0.5 },
    { work: 'open a climate episode, later', value: median(openings.slice(1))!, unit: 's', target: 0.5 },
    { work: 'paint a step of it, median', value: median(steps)!, unit: 's', target: 0.05 },
    { work: 'paint a step of it, 95th percentile', value: quantile(steps, 0.95)!, unit: 's' },
  ]
}

export default async (): Promise<Measure[]> => {
  if (!CLIMATE_FILE) {
    console.error('Skipped: set PARLEY_REFERENCE_DIR to a folder that holds climate-1.json.')
    return []
  }
  const folder = mkdtempSync(join(tmpdir(), 'parley-'))
  const [db, spec] = [join(folder, 'parley.db'), join(folder, 'climate.json')]
  writeFileSync(spec, JSON.stringify({ games: [{ file: CLIMATE_FILE }], agents: 'lower', seeds: 4 }))
  await launch(CLI, ['run', spec, '--db', db]).ended
  const { stdout } = await launch(CLI, ['export', 'climate', '--format', 'jsonl', '--db', db]).ended
  const keys = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).episode)
  const server = await serve(db)
  try {
    const { browser, page } = await openPage(server.address)
    return await measureBoard(page, keys).finally(() => browser.close())
  } finally {
    await server.stop()
    rmSync(folder, { recursive: true })
  }
}
