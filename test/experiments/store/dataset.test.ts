import { expect, test } from 'vitest'
import { range } from '../../../engine/input/numbers'
import { summarise } from '../../../experiments/analysis/summary'
import { playBatch, type Executor } from '../../../experiments/run/batch'
import { withDataset } from '../../../experiments/store/columns'
import type { Store } from '../../../experiments/store/database'
import { episodeRows } from '../../../experiments/store/episode-rows'
import { getSweep } from '../../../experiments/store/sweeps'
import { inProcess, storeWith } from '../../support/store'
import { ask } from '../analysis/made-up'

const gift = (worth: number) => ({
  name: 'gift',
  players: [
    { name: 'A', actions: ['give'] },
    { name: 'B', actions: ['thank'] },
  ],
  goals: [{ name: 'joy', requires: { A: ['give'] }, utilities: { A: worth } }],
})
const spec = { games: { game: gift(1) }, agents: 'myopic', rounds: 1, seeds: 3 }

const pointsOf = (store: Store, sweeps: number[], by: string[] = []) =>
  withDataset(store, sweeps, (data) => summarise(data, ask(by)).points)
const exported = (store: Store, id: number) => [...episodeRows(store, getSweep(store, id)).pages].flat()

const failingSeedOne: Executor = {
  ...inProcess,
  run: async (batch) =>
    (await playBatch(batch)).map((game, i) =>
      batch.games[i].seed === 1 ? { episodes: game.episodes.map(() => ({ error: 'It broke.' })) } : game,
    ),
}

test('a loaded sweep is kept until its results change', async () => {
  const { store, sweepId } = await storeWith(spec)
  const loaded = () => withDataset(store, [sweepId], (data) => data)
  expect(loaded()).toBe(loaded())
  await storeWith({ ...spec, seeds: 5 }, store)
  expect(pointsOf(store, [sweepId])).toMatchObject([{ n: 5 }])
})

test('failed episodes are counted, and exported with their reason', async () => {
  const { store, sweepId } = await storeWith(spec, undefined, failingSeedOne)
  expect(pointsOf(store, [sweepId])).toMatchObject([{ n: 2, failed: 1, mean: 1 }])
  expect(exported(store, sweepId)[1]).toMatchObject({
    status: 'failed',
    error: 'It broke.',
    welfare: null,
    payoffs: null,
  })
})

test('a loaded sweep takes in the episodes that are played or mended later', async () => {
  const { store, sweepId } = await storeWith(spec, undefined, failingSeedOne)
  expect(pointsOf(store, [sweepId])).toMatchObject([{ n: 2, failed: 1 }])
  await storeWith(spec, store)
  expect(pointsOf(store, [sweepId])).toMatchObject([{ n: 3, failed: 0, mean: 1 }])
})

test('different games that share a label are told apart', async () => {
  const { store, sweepId } = await storeWith({ ...spec, games: { game: [gift(1), gift(2)] } })
  const points = pointsOf(store, [sweepId], ['game'])
  expect(points.map(({ levels, mean }) => [levels.game, mean])).toEqual(
    [1, 2].map((mean) => [expect.stringMatching(/^gift \(g\w+\)$/), mean]),
  )
  expect(new Set(exported(store, sweepId).map(({ game }) => game))).toEqual(
    new Set(points.map(({ levels }) => levels.game)),
  )
})

test('two sweeps stay apart, though they share episodes', async () => {
  const { store, sweepId } = await storeWith({ ...spec, name: 'few' })
  const other = await storeWith({ ...spec, name: 'more', seeds: 4 }, store)
  expect(pointsOf(store, [other.sweepId, sweepId]).map(({ levels, n }) => [levels.sweep, n])).toEqual([
    ['more', 4],
    ['few', 3],
  ])
})

test('an export longer than a page has every episode once, in order', async () => {
  const { store, sweepId } = await storeWith({
    ...spec,
    agents: { use: 'myopic', partner: 'random' },
    seeds: 350,
    repeats: 3,
  })
  expect(exported(store, sweepId).map(({ seed, repeat }) => 3 * Number(seed) + Number(repeat))).toEqual(
    range(1050),
  )
})
