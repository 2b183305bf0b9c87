// The short cuts for millions of values, against the plain ways.
import { quantileSorted } from 'd3-array'
import { expect, test } from 'vitest'
import { PythonRandom } from '../../../engine/core/random/python-random'
import { range } from '../../../engine/input/numbers'
import { percentilesOf } from '../../../experiments/analysis/percentiles'
import { comparePair } from '../../../experiments/analysis/views/paired'
import { ask, madeUp } from './made-up'

const random = new PythonRandom([0])

test.each<[string, (place: number) => number]>([
  ['spread evenly', () => random.below(1e9) / 7 - 1e8],
  ['mostly equal', () => (random.below(10) < 8 ? 0 : random.below(5) - 2)],
  ['all equal', () => 3],
  ['far apart about the median', (place) => (place % 2) * 1e6 + place],
  ['beside an outlier', (place) => (place === 9 ? 1e300 : random.below(1000))],
  ['beside infinity', (place) => (place === 9 ? Infinity : random.below(1000))],
  ['very close', () => random.below(3) * Number.MIN_VALUE],
])('percentiles of values that are %s are those of the sorted list', (_, valueAt) => {
  const shares = [0, 0.05, 0.25, 0.5, 0.75, 0.95, 1]
  for (const count of [300, 2000, 20_001]) {
    const values = range(count).map(valueAt)
    const sorted = values.toSorted((a, b) => a - b)
    expect(percentilesOf(Float64Array.from(values), shares)).toEqual(
      shares.map((share) => quantileSorted(sorted, share)),
    )
  }
})

test('a plot of many games has a sample of them in order, with the ten largest differences', () => {
  const gaps = range(20_000).map((seed) => (seed % 1000 === 7 ? 5 + +(seed > 15_000) : seed / 1e5))
  const { games, overall } = comparePair(
    madeUp([
      { agent: 'myopic', values: gaps.map((gap) => 1 + gap) },
      { agent: 'upper', values: gaps.map(() => 1) },
    ]),
    ask(),
  )
  const seeds = games.map(({ episodeA }) => Number(episodeA.slice(1)))
  expect([overall.n, overall.meanB, new Set(seeds).size]).toEqual([20_000, 1, 2000])
  expect(seeds).toEqual(seeds.toSorted((a, b) => a - b))
  expect(seeds).toEqual(expect.arrayContaining([0, 1, 2, 3, 4, 15, 16, 17, 18, 19].map((k) => 1000 * k + 7)))
  expect(games).toMatchObject(
    seeds.map((seed) => ({ a: 1 + gaps[seed], b: 1, episodeB: `k${20_000 + seed}` })),
  )
})
