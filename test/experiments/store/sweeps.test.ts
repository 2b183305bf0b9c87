import { expect, test } from 'vitest'
import { playBatch, type Batch } from '../../../experiments/run/batch'
import { planSweep } from '../../../experiments/spec/plan'
import { parseSpec } from '../../../experiments/spec/spec'
import { Store } from '../../../experiments/store/database'
import { loadEpisode } from '../../../experiments/store/episodes'
import {
  deleteSweep,
  getSweep,
  renameSweep,
  savePlan,
  specsOf,
  sweepNamed,
} from '../../../experiments/store/sweeps'
import { version } from '../../../package.json'
import { river } from '../../engine/river'
import { refusal } from '../../support/refusal'
import { inProcess, storeWith } from '../../support/store'
import { recorder, rowsOf, TINY_GAMES } from '../run/helpers'

const FIRST = { name: 'first', games: [...TINY_GAMES, { game: river() }], agents: 'myopic', seeds: [0, 1] }
const SECOND = { ...FIRST, name: 'second', seeds: [1, 2] }

test('sweeps share episodes, each under its own labels', async () => {
  const { store } = await storeWith(FIRST)
  const executor = recorder()
  await storeWith({ ...SECOND, games: { game: river(), label: 'renamed' } }, store, executor)
  expect(executor.played).toEqual(['myopic/2'])
  const shared = rowsOf(store, 'second').find((row) => row.seed === 1)
  expect(shared.game).toBe('renamed')
  expect(rowsOf(store, 'first')).toContainEqual({ ...shared, game: 'River treaty' })
})

test('deleting a sweep deletes only what no other uses, and the last leaves the store empty', async () => {
  const { store, sweepId: first } = await storeWith(FIRST)
  const { sweepId: second } = await storeWith(SECOND, store)
  const kept = rowsOf(store, 'second')
  expect(deleteSweep(store, first)).toBe(2)
  expect(rowsOf(store, 'second')).toEqual(kept)

  expect(deleteSweep(store, second)).toBe(4)
  const tables = store.column<string>(
    `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
  )
  expect(tables.filter((table) => store.value(`SELECT count(*) FROM ${table}`))).toEqual([])
})

test('a run that wakes to find its sweep deleted writes nothing into the sweep that came after', async () => {
  const store = Store.open(':memory:')
  const later = { ...FIRST, name: 'later', agents: 'lower' }
  let slept: Promise<unknown> | undefined
  const sleep = () => {
    store.run('UPDATE leases SET expires_at = 0')
    deleteSweep(store, 1)
    savePlan(store, planSweep('later', parseSpec(later, { folder: '.' }), { folder: '.' }))
  }
  const run = (batch: Batch) => (slept ??= Promise.resolve().then(sleep)).then(() => playBatch(batch))
  await expect(storeWith(FIRST, store, { ...inProcess, run })).rejects.toThrow('The sweep has been deleted.')
  await storeWith(later, store)
  expect(rowsOf(store, 'later')).toEqual(rowsOf((await storeWith(later)).store, 'later'))
})

test("a sweep records each resolved spec once, with the product's version", async () => {
  const { store, sweepId } = await storeWith(FIRST)
  await storeWith(FIRST, store)
  await storeWith({ ...FIRST, seeds: 3 }, store)
  expect(specsOf(store, getSweep(store, sweepId))).toMatchObject([
    {
      productVersion: version,
      spec: { rounds: 5, rules: 'standard', agents: [{ simulations: 50 }], seeds: [0, 1] },
    },
    { productVersion: version, spec: { seeds: 3 } },
  ])
})

test('a recorded spec runs again without the game files that it named', async () => {
  const { store, sweepId } = await storeWith(FIRST)
  const [{ spec }] = specsOf(store, getSweep(store, sweepId))
  await storeWith({ ...spec, name: 'again' }, store)
  expect(rowsOf(store, 'again')).toEqual(rowsOf(store, 'first'))
})

test('an episode is found by the start of its key, with its game and moves', async () => {
  const { store } = await storeWith(FIRST)
  const { key, seed, moves, welfare } = rowsOf(store, 'first').find((row) => row.game === 'River treaty')
  expect(loadEpisode(store, key.slice(0, 8))).toMatchObject({
    key,
    seed,
    game: river(),
    moves: JSON.parse(moves),
    metrics: { welfare },
  })
  expect(refusal(() => loadEpisode(store, 'kzzzz'))).toContain('There is no episode "kzzzz".')
})

test('a name that is unknown or taken is refused with the cure', async () => {
  expect(refusal(() => sweepNamed(Store.open(':memory:'), 'first'))).toContain('The store is empty')
  const { store, sweepId } = await storeWith(FIRST)
  await storeWith(SECOND, store)
  expect(refusal(() => sweepNamed(store, 'frist'))).toContain('Did you mean "first"?')
  expect(refusal(() => renameSweep(store, sweepId, 'second'))).toContain('Choose another name.')
})
