import { readFileSync, writeFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { Matcher } from '../../../experiments/analysis/pairs'
import { summarise } from '../../../experiments/analysis/summary'
import { switchingIn } from '../../../experiments/analysis/switches'
import { Tournament } from '../../../experiments/analysis/tournament/arena'
import { comparePair } from '../../../experiments/analysis/views/paired'
import { playBatch, type Executor } from '../../../experiments/run/batch'
import { withDataset } from '../../../experiments/store/columns'
import { Store } from '../../../experiments/store/database'
import { episodeRows } from '../../../experiments/store/episode-rows'
import { loadEpisode } from '../../../experiments/store/episodes'
import { importPack } from '../../../experiments/store/packs/import'
import { connect } from '../../../experiments/store/sqlite'
import { deleteSweep, getSweep, listSweeps } from '../../../experiments/store/sweeps'
import { scratchStorePath } from '../../support/folder'
import { linesOf, packOf } from '../../support/packs'
import { inProcess, storeWith } from '../../support/store'

type Run = { store: Store; sweepId: number }

const rowsOf = ({ store, sweepId }: Run) => [...episodeRows(store, getSweep(store, sweepId)).pages].flat()
const labelled = (run: Run) => rowsOf(run).map(({ game, seed }) => `${game} ${seed}`)
const entry = (label: string, seeds: number[]) => ({ generate: { players: 3, actions: 1 }, label, seeds })
const spec = (...games: object[]) => ({ games, agents: ['myopic'] })
const twoGroups = spec(
  { game: 'poison-pill', group: 'traps' },
  { game: 'costly-setup', group: 'traps' },
  { game: 'poison-pill', group: 'small' },
  { game: 'credible-threat', group: 'small' },
)
const means = ({ store, sweepId }: Run, by: string[]) =>
  withDataset(store, [sweepId], (data) => summarise(data, { metric: 'welfare', by, filters: {} }).points)

test('two labels on one generator each keep their own seeds, in rows and in replays', async () => {
  const run = await storeWith(spec(entry('train', [0, 1]), entry('test', [100, 101])))
  expect(labelled(run)).toEqual(['train 0', 'train 1', 'test 100', 'test 101'])
  expect(loadEpisode(run.store, String(rowsOf(run)[2].episode)).label).toBe('test')
})

test('a game in two groups is in both, is played once, and counts once in a mean over both', async () => {
  let played = 0
  const counting: Executor = {
    ...inProcess,
    run: (batch) => ((played += batch.games.flatMap(({ episodes }) => episodes).length), playBatch(batch)),
  }
  const run = await storeWith(twoGroups, undefined, counting)
  expect([played, getSweep(run.store, run.sweepId).state]).toEqual([3, 'complete'])
  const [pill, setup, again, threat] = rowsOf(run)
  expect(again).toEqual({ ...pill, group: 'small' })
  expect(means(run, ['group']).map(({ n }) => n)).toEqual([2, 2])
  const [pooled] = means(run, [])
  expect(pooled.n).toBe(3)
  expect(pooled.mean).toBeCloseTo((+pill.welfare! + +setup.welfare! + +threat.welfare!) / 3)
})

test('pairs and switches under overlapping labels are those of the seeds under one', async () => {
  const figures = async (...games: object[]) => {
    const { store, sweepId } = await storeWith({ games, agents: ['myopic', 'upper'], seating: 'deviation' })
    return withDataset(store, [sweepId], (data) => {
      const [a, b] = ['myopic', 'upper'].map((use) => data.cells.filter(({ axes }) => axes.agent === use))
      const switches = data.cells.filter(({ axes }) => 'deviator' in axes)
      return [new Matcher(data, 'welfare').contrast(a, b), switchingIn(data)(switches).gains]
    })
  }
  expect(await figures(entry('a', [0, 2, 3]), entry('b', [1, 2, 4]))).toEqual(
    await figures(entry('all', [0, 1, 2, 3, 4])),
  )
})

test('Paired names each game by its own label, when another game lies between two labels of one', async () => {
  const other = { generate: { players: 2, actions: 1 }, label: 'other', seeds: [5] }
  const games = [entry('train', [0]), other, entry('test', [9])]
  const { store, sweepId } = await storeWith({ games, agents: ['myopic', 'upper'] })
  const paired = withDataset(store, [sweepId], (data) =>
    comparePair(data, { metric: 'welfare', by: [], filters: {} }),
  )
  expect(paired.games.map(({ label }) => /Game: (\w+)/.exec(label)![1])).toEqual(['train', 'other', 'test'])
})

test('a tournament ranks each group of a game on its own episodes', async () => {
  const ranked = async (...groups: string[]) => {
    const games = groups.map((group) => ({ game: 'company_car', group }))
    const { store, sweepId } = await storeWith({ games, agents: ['boulware', 'conceder'], seeds: 3 })
    return withDataset(store, [sweepId], (data) => {
      const tournament = new Tournament(data)
      const [score] = tournament.contest.scores
      return tournament.arenas({}).map(({ entrants }) => tournament.mean(score, entrants.get('boulware')!))
    })
  }
  const [alone] = await ranked('a')
  expect(await ranked('a', 'b')).toEqual([alone, alone])
})

test('a changed label applies on the next run, to the seeds that it names', async () => {
  const run = await storeWith(spec(entry('train', [0, 1, 2])))
  const games = () => means(run, ['game']).map(({ levels, n }) => `${levels.game}: ${n}`)
  expect(games()).toEqual(['train: 3'])
  await storeWith(spec(entry('fit', [0, 1, 2])), run.store)
  expect(games()).toEqual(['fit: 3'])
  await storeWith(spec(entry('test', [2, 3])), run.store)
  expect(labelled(run)).toEqual(['fit 0', 'fit 1', 'test 2', 'test 3'])
  expect(getSweep(run.store, run.sweepId)).toMatchObject({ planned: 4, done: 4 })
})

test('a pack carries both groups, and an older pack does not bring an old label back', async () => {
  const run = await storeWith(twoGroups)
  const store = Store.open(':memory:')
  for (const added of [4, 0]) expect(await importPack(store, packOf(linesOf(run)))).toMatchObject({ added })
  expect(rowsOf({ store, sweepId: 1 })).toEqual(rowsOf(run))

  const renamed = await storeWith(spec(entry('old', [0])))
  const pack = packOf(linesOf(renamed))
  await storeWith(spec(entry('new', [0])), renamed.store)
  await importPack(renamed.store, pack)
  expect(labelled(renamed)).toEqual(['new 0'])
})

test('the released store keeps every cell and slot, and then takes a game in two groups', async () => {
  const path = scratchStorePath()
  writeFileSync(path, gunzipSync(readFileSync('test/fixtures/released/0.1.0/store.db.gz')))
  const tables = ['SELECT * FROM cells ORDER BY id', 'SELECT * FROM slots ORDER BY 1, 2, 3']
  const released = connect(path, {})
  const before = tables.map((sql) => released.prepare(sql).all())
  released.close()
  const store = Store.open(path)
  expect(tables.map((sql) => store.rows(sql))).toEqual(before)
  expect(store.rows('PRAGMA foreign_key_check')).toEqual([])
  expect(rowsOf(await storeWith(twoGroups, store))).toHaveLength(4)
  for (const { id } of listSweeps(store)) deleteSweep(store, id)
  expect(tables.map((sql) => store.rows(sql))).toEqual([[], []])
  store.close()
})

test('entries of one setup each keep their own seeds and repeats', async () => {
  const repeated = (label: string, seeds: number[], repeats: number) => ({ ...entry(label, seeds), repeats })
  const run = await storeWith({
    games: [repeated('a', [0, 1], 1), repeated('a', [1, 2], 2), repeated('b', [3], 3)],
    agents: { use: 'myopic', partner: 'random' },
  })
  expect(labelled(run)).toEqual(['a 0', 'a 1', 'a 1', 'a 2', 'a 2', 'b 3', 'b 3', 'b 3'])
})
