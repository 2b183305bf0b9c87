import { expect, test } from 'vitest'
import { sum } from '../../../engine/input/numbers'
import { backlogOf, type Job } from '../../../experiments/run/backlog'
import { Store } from '../../../experiments/store/database'
import { savePlan } from '../../../experiments/store/sweeps'
import { plan } from './helpers'

function jobsFor(spec: object): Job[] {
  const store = Store.open(':memory:')
  const backlog = backlogOf(store, savePlan(store, plan(spec)))
  const jobs = Array.from({ [Symbol.iterator]: () => backlog.computed.jobs })
  const episodes = jobs.flatMap(({ batch, cells }) =>
    batch.games.flatMap(({ seed, episodes }) =>
      episodes.map(({ setup, repeat }) => `${cells[setup].key} ${seed} ${repeat}`),
    ),
  )
  expect([episodes.length, new Set(episodes).size]).toEqual([backlog.episodes, backlog.episodes])
  expect(sum(jobs.map((job) => job.seconds))).toBeCloseTo(backlog.seconds)
  return jobs
}

const episodesPerGame = (jobs: Job[]) =>
  jobs.flatMap(({ batch }) => batch.games.map((game) => game.episodes.length))

test('the lenses of a game stay in one batch, so that they share its exact solve', () => {
  const jobs = jobsFor({ games: { generate: { players: 8, actions: 2 } }, seeds: 20 })
  expect(jobs.length).toBeGreaterThan(1)
  expect(episodesPerGame(jobs)).toEqual(Array(20).fill(3))
})

test('long episodes of a single game are spread over batches, so that every worker has some', () => {
  const agents = { use: 'lower', simulations: [60_000, 80_000, 100_000] }
  expect(episodesPerGame(jobsFor({ games: { generate: { players: 40 } }, agents }))).toEqual([1, 1, 1])
})
