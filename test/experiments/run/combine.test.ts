import fc from 'fast-check'
import { expect, test } from 'vitest'
import { combinedSpec, portableSpec } from '../../../experiments/run/combine'
import type { Store } from '../../../experiments/store/database'
import { getSweep } from '../../../experiments/store/sweeps'
import { useModel, useSettings } from '../../support/settings'
import { storeWith } from '../../support/store'
import { rowsOf, stall } from '../agents/helpers'

const generated = { games: [{ generate: { players: 3, actions: 1, goals: 3 } }] }
const keysIn = (store: Store) => store.column('SELECT key FROM episodes ORDER BY key')

/** Runs each in turn under one name. */
async function grown(...specs: object[]) {
  const run = await storeWith(specs[0])
  for (const spec of specs.slice(1)) await storeWith(spec, run.store)
  return { ...run, sweep: getSweep(run.store, run.sweepId) }
}
async function combined(...specs: object[]) {
  const { store, sweep } = await grown(...specs)
  return combinedSpec(store, sweep)!
}

test('an extension that covers the sweep takes the place of its first spec', async () => {
  const { store, sweepId } = await storeWith({ ...generated, agents: 'myopic', seeds: 2 })
  await storeWith({ ...generated, agents: ['myopic', 'upper'], seeds: 3 }, store)
  expect(combinedSpec(store, getSweep(store, sweepId))).toMatchObject({
    games: [{}],
    agents: [{}, {}],
    seeds: 3,
  })
})

test('the saved spec gives the very same episodes in another store, however the sweep grew', async () => {
  const { store, sweepId } = await storeWith({ ...generated, agents: 'myopic', seeds: 3 })
  await storeWith({ ...generated, agents: 'lower', rules: 'published', seeds: [7], rounds: 2 }, store)
  await storeWith({ games: [{ game: 'poison-pill', budget: 1 }], seating: { Fishers: 'upper' } }, store)
  const elsewhere = await storeWith(portableSpec(store, getSweep(store, sweepId))!)
  expect(keysIn(elsewhere.store)).toEqual(keysIn(store))
  expect(keysIn(store)).toHaveLength(7)
})

const twoGames = { games: [{ game: 'poison-pill' }, { game: 'costly-setup' }], agents: 'myopic', seeds: 5 }
const plainEntries = [
  { stored: expect.any(String), label: 'poison-pill' },
  { stored: expect.any(String), label: 'costly-setup' },
]

test('further seeds join the first, and each game is listed once with nothing of its own', async () => {
  const spec = await combined(twoGames, { ...twoGames, seeds: { from: 5, to: 9 } })
  expect([spec.games, spec.seeds]).toEqual([plainEntries, 10])
})

test('a further agent joins the first', async () => {
  const spec = await combined(twoGames, { ...twoGames, agents: 'upper' })
  expect(spec.games).toEqual(plainEntries)
  expect(spec.agents).toMatchObject([{ use: 'myopic' }, { use: 'upper' }])
})

test('agents that never met are not joined into one tournament', async () => {
  const pairs = { games: [{ game: 'company_car' }], seating: 'pairs' }
  const spec = await combined(
    { ...pairs, agents: ['linear', 'boulware'] },
    { ...pairs, agents: ['conceder', 'hardliner'] },
  )
  expect(spec.agents).toMatchObject([{ use: 'conceder' }, { use: 'hardliner' }])
  expect(spec.games.map(({ agents }) => agents)).toMatchObject([
    [{ use: 'linear' }, { use: 'boulware' }],
    undefined,
  ])
})

test('a sweep with a model is combined too, even once the model is gone from the settings', async () => {
  await useModel(stall)
  const first = { games: [{ game: 'poison-pill' }], agents: ['puppet'], rounds: 1, seeds: 1 }
  const { store, sweep } = await grown(first, { ...first, seeds: 2 }, { ...first, seeds: [2] })
  useSettings()
  const spec = combinedSpec(store, sweep)!
  expect([spec.games, spec.seeds]).toEqual([plainEntries.slice(0, 1), 3])
})

test('seeds that moved to another label are listed under that label alone', async () => {
  const under = (label: string, seeds: unknown) => ({
    games: [{ ...generated.games[0], label }],
    agents: 'myopic',
    seeds,
  })
  const { games, seeds } = await combined(under('train', 5), under('test', [3, 4]))
  expect(games.map((entry) => [entry.label, entry.seeds ?? seeds])).toEqual([
    ['train', 3],
    ['test', [3, 4]],
  ])
  const back = await combined(under('train', 5), under('test', 5), under('train', 5))
  expect(back.games.map(({ label }) => label)).toEqual(['train'])
})

test('however a sweep grew, its one spec gives the same rows', async () => {
  const some = <Item>(...items: Item[]) => fc.subarray(items, { minLength: 1 })
  const spec = fc.record(
    {
      games: some<object>({ game: 'poison-pill' }, { game: 'costly-setup', seeds: [1] }, ...generated.games),
      agents: some('myopic', 'upper').map((names) => names.map((use) => ({ use, partner: 'greedy' }))),
      seeds: some(0, 1, 3),
      rounds: some(1, 2),
      rules: some('standard', 'published'),
      exact: fc.constant(false),
    },
    { requiredKeys: ['games', 'agents', 'rounds'] },
  )
  const rows = (run: { store: Store; sweepId: number }) =>
    rowsOf(run)
      .map(({ episode, game }) => `${game} ${episode}`)
      .sort()
  await fc.assert(
    fc.asyncProperty(fc.array(spec, { minLength: 2, maxLength: 3 }), async (specs) => {
      const run = await grown(...specs)
      expect(rows(await storeWith(portableSpec(run.store, run.sweep)!))).toEqual(rows(run))
    }),
    { seed: 1, numRuns: 25 },
  )
})

test.each([
  { persona: ['none', 'warm', { name: 'pushy', text: 'Push.' }] },
  { prompts: { name: 'terse', 'commitment.rules': 'Be brief.' } },
  { sendTemperature: false, extraBody: { top_p: 0.9 } },
])('a model with %j is listed once after further seeds', async (options) => {
  await useModel(stall)
  const first = { games: [{ game: 'poison-pill' }], agents: [{ use: 'puppet', ...options }], rounds: 1 }
  const spec = await combined(first, { ...first, seeds: [1] })
  expect([spec.games, spec.seeds]).toEqual([plainEntries.slice(0, 1), 2])
})
