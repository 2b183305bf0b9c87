import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { withDataset } from '../../experiments/store/columns'
import { Store } from '../../experiments/store/database'
import { parley } from '../support/cli'
import { storeWith } from '../support/store'
import { openWorkbench, type OpenWorkbench } from '../support/workbench'
import * as steps from './compare-steps'

const generate = { players: 3, actions: 2, goals: 8, payoffs: ['balanced', 'positive'] }
const MIXED = {
  name: 'mixed',
  games: { generate },
  agents: ['myopic', 'adaptive', 'learned', 'planner'],
  seating: 'deviation',
  seeds: 4,
}

let app: OpenWorkbench
let store: Store
beforeAll(async () => {
  app = await openWorkbench()
  store = Store.open(app.db)
  await storeWith(MIXED, store)
})
afterEach(() => expect(app.faults).toEqual([]))
afterAll(async () => {
  store.close()
  await app.close()
})

test('the matrix of deviation gains is the one that the command prints', async () => {
  await app.go('/compare?sweep=1')
  await app.page.getByRole('tab', { name: 'Deviation' }).click()
  const rows = await steps.rowsOf(app.page.getByRole('table', { name: 'Deviation gain: All games' }))
  const { stdout } = await parley([
    'report',
    'mixed',
    '--view',
    'deviation',
    '--by',
    'payoffs',
    '--db',
    app.db,
  ])
  const gains = rows.flatMap((row) => Object.entries(row).filter(([title]) => title.startsWith('among')))
  expect(gains).toHaveLength(16)
  for (const [, gain] of gains) expect(stdout).toContain(gain)
  await app.page.getByRole('table', { name: 'Deviation gain: Payoffs: positive' }).waitFor()
})

test.each([
  ['adaptive', /chose the \w+ lens/],
  ['planner', /small, so it solved it/],
])('the replay says what %s had in mind', async (agent, words) => {
  const key = withDataset(store, [1], (data) =>
    data.episodeKey(data.cells.find(({ axes }) => axes.agent === agent)!.start),
  )
  await app.go(`/replay/${key}?turn=1`)
  await expect(app.page.getByText(words).first().innerText()).resolves.toMatch(words)
})
