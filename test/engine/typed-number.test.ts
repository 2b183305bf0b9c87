import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatExactly, readNumber, readTypedNumber } from '../../engine/input/typed-number'

test.each([
  ['750,000', 750_000],
  ['$750000', 750_000],
  [' $750,000.50 ', 750_000.5],
  ['750k', 750_000],
  ['1.1M', 1_100_000],
  ['750\u202f000', 750_000],
  ['−5', -5],
  ['−$1,200', -1200],
  ['0,5', 0.5],
  ['1.234', 1.234],
  ['0.000', 0],
  ['1e-3', 0.001],
])('%j is read as %d', (text, number) => expect(readNumber(text)).toBe(number))

test.each(['', 'k', '$', '750.000', '75,00,0', '750kk', '750 dollars', '5\t200', '0x10', '1e999', '5%'])(
  '%j is refused',
  (text) => expect(readNumber(text)).toHaveProperty('fault'),
)

test('a tab or a line end never groups digits', () => {
  for (const text of ['5\t200', '5\n200']) expect(readTypedNumber(text, '.')).toHaveProperty('fault')
})

test('whatever a field shows is read back as the same number', () => {
  const numbers = fc.oneof(
    fc.integer(),
    fc.integer().map((number) => number / 1000),
    fc.double({ min: 1e-12, max: 1e15, noNaN: true }),
  )
  fc.assert(
    fc.property(numbers, (number) => readNumber(formatExactly(number)) === number),
    { seed: 1, numRuns: 2000 },
  )
})
