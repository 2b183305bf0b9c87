// The expected figures are SciPy 1.10's, from the calls named beside them.
import { describe, expect, test } from 'vitest'
import { range } from '../../../engine/input/numbers'
import { holm } from '../../../experiments/analysis/statistics'
import { summarise } from '../../../experiments/analysis/summary'
import { comparePair } from '../../../experiments/analysis/views/paired'
import { ask, madeUp, type MadeUpCell } from './made-up'

const A = [12.1, 9.4, 15.2, 8.8, 11.5, 14.9, 10.2, 13.3]
const B = [10.0, 9.9, 12.1, 8.1, 11.9, 12.0, 9.0, 11.4]
const skewed = (count: number) => range(count).map((i) => ((i * 37) % 101) ** 2 / 100)

const meanOf = (...cells: MadeUpCell[]) => summarise(madeUp(cells), ask()).points[0]
const differenceOf = (a: MadeUpCell['values'], b: MadeUpCell['values'], gameHash?: string) =>
  comparePair(
    madeUp([
      { agent: 'myopic', values: a, gameHash },
      { agent: 'upper', values: b, gameHash },
    ]),
    ask(),
  ).overall
const near = (value: number) => expect.closeTo(value, 8)

describe('intervals', () => {
  test('few seeds get the t interval', () => {
    // t.interval(0.95, 7, mean(A), sem(A))
    expect(meanOf({ values: A })).toMatchObject({
      interval: 't',
      low: near(9.906765645),
      high: near(13.943234355),
      n: 8,
      seeds: 8,
    })
  })

  test('very many seeds get the t interval', () => {
    expect(meanOf({ values: skewed(600) })).toMatchObject({
      interval: 't',
      low: near(31.035459253),
      high: near(35.872140747),
    })
  })

  test('the bootstrap agrees with a million resamples, within the error of two thousand', () => {
    // bootstrap((x,), mean, n_resamples=10**6, method='percentile'). One standard error of an end is 0.23.
    const { interval, mean, low, high } = meanOf({ values: skewed(60) })
    expect([interval, mean]).toEqual(['bootstrap', near(33.0155)])
    expect(Math.abs(low! - 25.599)).toBeLessThan(0.6)
    expect(Math.abs(high! - 40.73)).toBeLessThan(0.6)
  })

  test('an interval does not depend on what was computed before', () => {
    const first = meanOf({ values: skewed(40) })
    meanOf({ values: skewed(500) })
    expect(meanOf({ values: skewed(40) })).toEqual({ ...first, listRows: expect.any(Function) })
  })

  test('agents that played the same seeds get the same resamples', () => {
    const values = skewed(50)
    const cells = [{ values }, { agent: 'upper', values: values.map((value) => value + 100) }]
    const [first, second] = summarise(madeUp(cells), ask()).points
    expect([second.low, second.high]).toEqual([near(first.low! + 100), near(first.high! + 100)])
  })

  test.each([8, 60])(
    'with %i seeds, neither repeats nor games that share a seed narrow an interval',
    (seeds) => {
      const values = skewed(seeds)
      const { low, high } = meanOf({ values })
      const expected = { low: near(low!), high: near(high!), seeds, n: 2 * seeds }
      expect(meanOf({ values: values.map((value) => [value, value]) })).toMatchObject(expected)
      expect(meanOf({ zipf: 2, values }, { zipf: 3, values })).toMatchObject(expected)
    },
  )

  test('seeds with unequal numbers of episodes give the mean of the episodes, with a clustered error', () => {
    // The mean is 4, the seeds' residuals are −4, 1 and 3, and t.ppf(0.975, 2) is 4.30265273.
    const reach = (4.30265273 * Math.sqrt((26 * 3) / 2)) / 4
    expect(meanOf({ values: [[1, 3], 5, 7] })).toMatchObject({ mean: 4, high: expect.closeTo(4 + reach, 6) })
  })

  test.each([
    { values: [[3, 5]], expected: { interval: 'one seed', mean: 4 } },
    { values: [0.3, 0.1 + 0.2, 0.3], expected: { interval: 'equal values', mean: near(0.3) } },
    {
      values: ['failed', 'failed', 'unplayed'],
      expected: { interval: 'no values', mean: null, failed: 2, unplayed: 1 },
    },
  ])('$expected.interval shows as such', ({ values, expected }) => {
    expect(meanOf({ values } as MadeUpCell)).toMatchObject({ ...expected, low: null, high: null })
  })

  test('percentiles are those of NumPy', () => {
    const { spread } = summarise(madeUp([{ values: skewed(60) }]), ask(), true).points[0]
    expect(Object.values(spread!)).toEqual([0, 0.242, 6.01, 24.505, 55.51, 88.55, 100].map(near))
  })
})

describe('tests', () => {
  test('a paired difference gets the paired t test', () => {
    // ttest_rel(A, B), and its confidence_interval()
    expect(differenceOf(A, B)).toMatchObject({
      p: near(0.025544086),
      low: near(0.224575845),
      high: near(2.525424155),
      wins: 6,
      ties: 0,
      losses: 2,
    })
  })

  test('the same gap on every generated game gets a sign test', () => {
    // binomtest(8, 8)
    expect(differenceOf(Array(8).fill(1), Array(8).fill(0))).toMatchObject({
      interval: 'equal values',
      p: 0.0078125,
    })
  })

  test('one game that always comes out the same is no evidence, however many seeds it is given', () => {
    expect(differenceOf(Array(50).fill(1), Array(50).fill(0), 'g1')).toMatchObject({
      mean: 1,
      low: null,
      p: null,
    })
  })

  test('rounding noise is a tie', () => {
    expect(differenceOf([0.1 + 0.2, 0.7], [0.3, 0.7 - 1e-15])).toMatchObject({ mean: 0, ties: 2, p: null })
  })

  test("Holm's adjustment steps down, never falls, stops at 1 and skips what was not tested", () => {
    expect(holm([0.01, 0.04, null, 0.03, 0.005])).toEqual([
      near(0.03),
      near(0.06),
      null,
      near(0.06),
      near(0.02),
    ])
    expect(holm([0.6, 0.9])).toEqual([1, 1])
  })
})
