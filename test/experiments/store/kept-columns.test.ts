// Whatever happens to a sweep, its columns say what its rows say.
import { readFileSync, writeFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { completeMetrics } from '../../../experiments/run/rescore'
import { withDataset } from '../../../experiments/store/columns'
import { Store } from '../../../experiments/store/database'
import { STATUSES, UNPLAYED } from '../../../experiments/store/dataset'
import { episodeRows } from '../../../experiments/store/episode-rows'
import { keepColumns } from '../../../experiments/store/kept-columns'
import { importPack } from '../../../experiments/store/packs/import'
import { connect } from '../../../experiments/store/sqlite'
import { deleteSweep, getSweep, listSweeps, savePlan } from '../../../experiments/store/sweeps'
import { results } from '../../../main/api/results'
import { scratchStorePath } from '../../support/folder'
import { keepEvenSmallSweeps } from '../../support/keeping'
import { linesOf, packOf } from '../../support/packs'
import { failing, storeWith } from '../../support/store'
import { measure, ranking, talked, WARMTH } from '../measures/helpers'
import { inStore, plan } from '../run/helpers'

beforeEach(keepEvenSmallSweeps)

const games = (label: string, seeds: number[]) => ({
  generate: { players: 3, actions: 2, goals: 4 },
  label,
  seeds,
})
const SPEC = {
  games: [games('a', [0, 1, 2, 7])],
  agents: ['myopic', { use: 'upper', partner: 'random' }],
  rounds: 1,
  repeats: 2,
}
const failingSeedOne = failing(({ seed }) => seed === 1)

function opened(path = scratchStorePath()) {
  const store = Store.open(path)
  onTestFinished(() => store.close())
  return store
}

const unkept = (store: Store) =>
  store.value<number>(
    'SELECT count(*) FROM cells WHERE id NOT IN (SELECT cell_id FROM kept_cells WHERE whole)',
  )

/** An export reads the rows, and never the copies. */
function expectTrueColumns(store: Store) {
  for (const sweep of listSweeps(store)) {
    const { family, pages } = episodeRows(store, sweep)
    const names = family.metrics.map(({ name }) => name)
    const exported = [...pages]
      .flat()
      .map((row) => ['episode', 'seed', 'status', ...names].map((name) => row[name]))
    withDataset(store, [sweep.id], (data) => {
      const played = [...data.status.keys()].filter((row) => data.status[row] !== UNPLAYED)
      const rows = played.map((row) => [
        data.episodeKey(row),
        data.seeds[data.seedIndex[row]],
        STATUSES[data.status[row]],
        ...names.map((name) => data.column(name)[row]).map((value) => (Number.isNaN(value) ? null : value)),
      ])
      expect([data.status.length, rows]).toEqual([sweep.planned, exported])
    })
  }
}

test('a run keeps its columns, and they are what a chart reads', async () => {
  const { store } = await storeWith(SPEC, opened(), failingSeedOne)
  expect(unkept(store)).toBe(0)
  inStore(store.path, expectTrueColumns)
  store.run(
    `UPDATE kept_columns SET numbers = ? WHERE name = 'welfare'`,
    Buffer.from(Float64Array.of(42).buffer),
  )
  expect(withDataset(store, [1], (data) => new Set(data.column('welfare')))).toEqual(new Set([42]))
})

const packFor = async (store: Store, spec: object) => {
  const lines = linesOf(await storeWith(spec))
  lines[0].createdAt = getSweep(store, 1).createdAt
  return packOf(lines)
}

const CHANGES: Record<string, (store: Store) => unknown> = {
  'a resumed run mends failures': (store) => storeWith(SPEC, store),
  'another sweep mends failures': (store) => storeWith({ ...SPEC, name: 'other' }, store),
  'more seeds are planned': (store) => savePlan(store, plan({ ...SPEC, games: [games('a', [3, 9])] })),
  'more repeats are played': (store) => storeWith({ ...SPEC, repeats: 3 }, store, failingSeedOne),
  'episodes move to another label': (store) =>
    savePlan(store, plan({ ...SPEC, games: [games('b', [0, 2])] })),
  'an import adds and mends': async (store) =>
    importPack(store, await packFor(store, { ...SPEC, games: [games('a', [1, 4])] })),
  'its cells pass to a new sweep': (store) => {
    deleteSweep(store, 1)
    savePlan(store, plan({ ...SPEC, rounds: 2 }))
  },
}

test.each(Object.keys(CHANGES))('they stay true when %s, in another process', async (change) => {
  const { store } = await storeWith(SPEC, opened(), failingSeedOne)
  expectTrueColumns(store)
  await CHANGES[change](opened(store.path))
  expectTrueColumns(store)
  inStore(store.path, expectTrueColumns)
  for (const { id } of listSweeps(store)) await keepColumns(store, id)
  expect(unkept(store)).toBe(0)
  inStore(store.path, expectTrueColumns)
})

test('they stay true when unplayed episodes are played, by a run that keeps nothing', async () => {
  const store = opened()
  await keepColumns(store, savePlan(store, plan(SPEC)))
  expect(unkept(store)).toBe(0)
  const other = opened(store.path)
  vi.spyOn(other, 'writeIfAble').mockReturnValue(undefined)
  await storeWith(SPEC, other)
  inStore(store.path, expectTrueColumns)
})

test('they stay true when another tool edits a metric, with foreign keys off', async () => {
  const { store } = await storeWith(SPEC, opened())
  connect(store.path, {})
    .exec('PRAGMA foreign_keys = OFF; UPDATE metrics SET welfare = 9 WHERE episode_id = 3')
    .close()
  inStore(store.path, expectTrueColumns)
})

test('half a copy is not read, and is not finished from rows that have changed since', async () => {
  const { store } = await storeWith(SPEC, opened())
  store.run('DELETE FROM kept_cells')
  const keeping = keepColumns(store, 1)
  await new Promise(setImmediate)
  expect(store.rows('SELECT size, whole FROM kept_cells')).toEqual([{ size: 3, whole: 0 }])
  inStore(store.path, expectTrueColumns)
  opened(store.path).run('UPDATE metrics SET welfare = welfare + 1')
  await keeping
  expect(unkept(store)).toBe(0)
  inStore(store.path, expectTrueColumns)
})

test('a part is not kept if another process changes its rows while it is read', async () => {
  const { store } = await storeWith(SPEC, opened())
  store.run('DELETE FROM kept_cells')
  const lists = store.lists.bind(store)
  vi.spyOn(store, 'lists').mockImplementationOnce((...query) => {
    const rows = lists(...query)
    opened(store.path).run('UPDATE metrics SET welfare = welfare + 1')
    return rows
  })
  await keepColumns(store, 1)
  expect(unkept(store)).toBe(0)
  inStore(store.path, expectTrueColumns)
})

test('a measure that is answered later is charted with them', async () => {
  const stored = await talked()
  expect(unkept(stored.store)).toBe(0)
  await measure(stored, WARMTH)
  expect(ranking(stored)).toEqual({ hard: 2, warm: 5 })
})

test.each([
  ['locked', (store: Store) => opened(store.path).run('BEGIN IMMEDIATE')],
  ['read-only', (store: Store) => store.run('PRAGMA query_only = ON')],
])('a store that is %s is read without them', async (_, hinder) => {
  const { store } = await storeWith(SPEC, opened())
  store.run('DELETE FROM kept_cells')
  hinder(store)
  await keepColumns(store, 1)
  expect(unkept(store)).toBe(2)
  expectTrueColumns(store)
})

test('the window keeps those of a store of the first release, once it has looked', async () => {
  const path = scratchStorePath()
  writeFileSync(path, gunzipSync(readFileSync('test/fixtures/released/0.1.0/store.db.gz')))
  const store = opened(path)
  // Copies that were made before the newer metrics must not hide that these are lacking.
  for (const { id } of listSweeps(store)) await keepColumns(store, id)
  for (const { id } of listSweeps(store)) await completeMetrics(store, id)
  expect(unkept(store)).toBeGreaterThan(0)
  for (const { id } of listSweeps(store)) await results.resultOutline.handle({ sweeps: [id] }, { store })
  await vi.waitUntil(() => unkept(store) === 0, { timeout: 200_000 })
  inStore(path, expectTrueColumns)
})
