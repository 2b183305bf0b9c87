import { expect, test } from 'vitest'
import { formatAmount } from '../../engine/games/bargaining/terms'
import { formatNumber, formatSigned } from '../../engine/input/words'
import { digitsFor } from '../../experiments/analysis/estimate'
import { planSweep } from '../../experiments/spec/plan'
import { parseSpec } from '../../experiments/spec/spec'

test.each([
  [3e-6, '0.000003'],
  [-7e-6 / 3, '-0.00000233'],
  [0.009999, '0.01'],
  [0.004, '0.004'],
  [0.014, '0.01'],
  [12.345678, '12.35'],
  [0.3 - 0.1 - 0.2, '0.00'],
])('%d is printed as %s', (value, text) => {
  expect(formatNumber(value)).toBe(text)
})

test('a tiny gain, amount or mean is not printed as nothing', () => {
  expect([formatSigned(1e-6), formatAmount(-0.0025), formatAmount(-1e-12)]).toEqual([
    '+0.000001',
    '-0.0025',
    '0',
  ])
  expect(formatNumber(4e-7, digitsFor([4e-7, 1e-7]))).toBe('0.000000400')
})

function noticesAt(utility: number, agent: object = {}): string {
  const players = [
    { name: 'A', actions: ['a'] },
    { name: 'B', actions: ['b'] },
  ]
  const game = { players, goals: [{ name: 'g', requires: { A: ['a'] }, utilities: { B: utility } }] }
  const spec = parseSpec({ games: { game }, agents: { use: 'myopic', ...agent } })
  return planSweep('scale', spec, { folder: '.' }).notices.join()
}

test('utilities far from the scale that exploration suits bring a notice, whose advice ends it', () => {
  expect(noticesAt(-4e-6)).toContain('Set exploration to about 0.000002,')
  expect(noticesAt(40_000)).toContain('Set exploration to about 20,000,')
  const quiet = [noticesAt(1), noticesAt(4e-6, { exploration: 2e-6 }), noticesAt(4e-6, { partner: 'greedy' })]
  expect(quiet).toEqual(['', '', ''])
})
