import { expect, test } from 'vitest'
import { Pace } from '../../../experiments/run/pace'

/** The figures after results of one unit of work each, at these times. */
const figures = (pace: Pace, times: number[], atOnce = 2) => times.map((time) => pace.add(1, atOnce, time))

test('a slow start is not counted as work, and no figure comes before a fair sample', () => {
  expect(figures(new Pace(100), [60, 61, 62, 63, 64, 65])).toEqual([null, null, null, null, 95, 94])
})

test('batches that end together are no sample', () => {
  const burst = [300, 301, 302, 303, 304, 305, 306, 307]
  expect(figures(new Pace(16), burst, 8)).toEqual(burst.map(() => null))
})

test('a very long sweep gets a figure long before a share of it is done', () => {
  expect(figures(new Pace(1e6), [0, 5, 10, 15, 20]).at(-1)).toBe(5 * (1e6 - 5))
})

test('a wait for workers is not counted as work', () => {
  const pace = new Pace(100)
  figures(pace, [0, 1, 2, 3, 4])
  pace.restart()
  expect(figures(pace, [900, 901, 902, 903, 904])).toEqual([null, null, null, null, 90])
})
