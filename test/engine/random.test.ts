import fc from 'fast-check'
import { random, type NDArray } from 'numpy-ts'
import { MersenneTwister19937 } from 'random-js'
import { expect, test } from 'vitest'
import { loadNumpyRandom } from '../../engine/core/random/numpy-random'
import { Twister } from '../../engine/core/random/twister'
import { range } from '../../engine/input/numbers'
import { fuzz } from './arbitraries'

const seeds = fc.integer({ min: 0, max: 2 ** 32 - 1 })
const listed = (drawn: unknown): number[] => [...((drawn as NDArray<'float64'>).data as Float64Array)]

test("the twister gives a library's draws for any key, through several twists", () => {
  const property = fc.property(fc.array(seeds, { minLength: 1, maxLength: 5 }), (key) => {
    const [ours, theirs] = [new Twister(key), MersenneTwister19937.seedWithArray(key)]
    expect(range(1400).filter(() => ours.next() !== theirs.next())).toEqual([])
  })
  fc.assert(property, fuzz())
})

test("NumPy's stream gives the draws of the library's public generator", async () => {
  const streamOf = await loadNumpyRandom()
  const sizes = fc.tuple(fc.integer({ min: 1, max: 10 }), fc.constantFrom(0, 1, 40, 4990))
  const property = fc.property(seeds, fc.array(sizes, { maxLength: 5 }), (seed, choices) => {
    const draws = (ours = streamOf(seed)) =>
      choices.map(([count, spare]) => [
        [...ours.normal(1, 0.3, 20 * count)],
        ours.choose(count + spare, count),
        ours.random(count),
        ours.integer(2, 4),
        ours.uniform(-26, -20),
      ])
    const found = draws()
    const theirs = random.default_rng(seed)
    expect(found).toEqual(
      choices.map(([count, spare]) => [
        listed(theirs.normal(1, 0.3, 20 * count)),
        listed(theirs.choice(count + spare, count, false)),
        listed(theirs.random(count)),
        theirs.integers(2, 4),
        theirs.uniform(-26, -20),
      ]),
    )
  })
  fc.assert(property, fuzz())
})

test('a stream refuses to draw once a later one has taken its place', async () => {
  const streamOf = await loadNumpyRandom()
  const earlier = streamOf(1)
  streamOf(2)
  expect(() => earlier.random(1)).toThrow('later stream')
})
