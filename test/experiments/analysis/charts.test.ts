import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { range } from '../../../engine/input/numbers'
import { chartOf, PRINT } from '../../../experiments/analysis/charts'
import { legendOf } from '../../../experiments/analysis/charts/figure'
import { lookOf } from '../../../experiments/analysis/charts/marks'
import { scaleOver } from '../../../experiments/analysis/charts/scales'
import { figureSvg } from '../../../experiments/reports/svg'
import { answer } from '../../../experiments/reports/views'
import { ask, madeUp, type MadeUpCell } from './made-up'

describe('a scale', () => {
  test('gives an interval that dips below zero only the room that it takes', () => {
    expect(scaleOver([-27, 380])).toEqual({ min: -37, max: 400, interval: 100 })
    expect(scaleOver([12, 96])).toEqual({ min: 0, max: 100, interval: 20 })
  })

  test('holds all its values, and at least two ticks, with little to spare', () => {
    const size = fc.double({ min: 1e-3, max: 1e9, noNaN: true })
    fc.assert(
      fc.property(size, size, (below, above) => {
        const { min, max, interval } = scaleOver([-below, above])
        for (const spare of [-below - min, max - above]) {
          expect(spare / interval).toBeGreaterThan(-1e-6)
          expect(spare / (max - min)).toBeLessThan(0.1)
        }
        expect(Math.floor(max / interval) - Math.ceil(min / interval)).toBeGreaterThan(0)
      }),
      { seed: 0 },
    )
  })

  test('does not magnify rounding noise', () => {
    expect(scaleOver([4.3, 4.299999999999999])).toMatchObject({ min: 0, interval: 1 })
    expect(scaleOver([0, 1e-15])).toMatchObject({ min: 0, max: 1 })
  })
})

test.each([1, 2, 3, 6])('with %i agents, no two variants of one have the same marker', (agents) => {
  const series = range(agents).flatMap((agent) =>
    range(12).map(() => ({ agent: `a${agent}`, label: '', levels: {} })),
  )
  expect(new Set(range(12).map((place) => lookOf(series, place, 'red').symbol)).size).toBe(12)
})

describe('a legend', () => {
  test('shows the end of a long label, which is what tells it from the next', () => {
    const name = 'lower partner=mcts simulations=200 · published yardstick=actual'
    const { formatter } = legendOf([name], PRINT).legend
    expect((formatter as (name: string) => string)(name)).toBe(name)
  })

  test('takes no more rows than it fills', () => {
    const names = ['myopic', 'upper', 'lower'].flatMap((lens) => [
      `${lens} · standard`,
      `${lens} · published`,
    ])
    const heightAt = (width: number) => legendOf(names, { ...PRINT, width }).height
    expect(heightAt(940)).toBe(legendOf(['myopic'], PRINT).height)
    expect(heightAt(600)).toBeGreaterThan(heightAt(940))
  })
})

test('neighbours that failed share one word, where two would print over each other', () => {
  const wordsWith = (levels: number) => {
    const cells = range(levels).flatMap((zipf): MadeUpCell[] => [
      { zipf, agent: 'myopic', values: [1, 2] },
      { zipf, agent: 'upper', values: ['failed', 'failed'] },
      { zipf, agent: 'lower', values: ['failed', 'failed'] },
    ])
    return figureSvg(chartOf(answer(madeUp(cells), { ...ask(['zipf']), view: 'means' }), PRINT)).match(
      />failed</g,
    )!.length
  }
  expect([wordsWith(2), wordsWith(12)]).toEqual([4, 12])
})
