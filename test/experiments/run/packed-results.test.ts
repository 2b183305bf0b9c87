import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { BatchResult } from '../../../experiments/run/batch'
import { packResults, unpackResults } from '../../../experiments/run/packed-results'
import { fuzz } from '../../engine/arbitraries'

const figure = fc.oneof(fc.double(), fc.constantFrom(null, NaN, -0, Infinity, 3))
const metrics = fc
  .tuple(fc.constantFrom('abc', 'abc', 'abc', 'ab', 'abcd', 'cba', ''), fc.array(figure, { minLength: 4 }))
  .map(([names, figures]) => Object.fromEntries([...names].map((name, i) => [name, figures[i]])))
const played = { moves: fc.string(), payoffs: fc.array(fc.double(), { maxLength: 3 }), metrics }
const plain = { noNullPrototype: true }
const episode = fc.oneof(
  { weight: 4, arbitrary: fc.record(played, plain) },
  fc.record({ ...played, messages: fc.string() }, plain),
  fc.record({ error: fc.string() }, plain),
)
const game = fc.option(fc.record({ hash: fc.string(), content: fc.uint8Array() }, plain), { nil: undefined })

test('results come back from a thread as they were, whatever their figures and failures', () => {
  const batches = fc.array(fc.record({ game, episodes: fc.array(episode) }, plain))
  const property = fc.property(batches, (results: BatchResult) => {
    expect(unpackResults(structuredClone(packResults(results)))).toStrictEqual(results)
  })
  fc.assert(property, fuzz())
})
