import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readingsOf, readNumberList } from '../../engine/input/typed-list'
import { formatExactly } from '../../engine/input/typed-number'
import { parseData } from '../../experiments/formats/document'

test.each([
  ['42,000', [42_000]],
  ['42 000', [42_000]],
  ['$42,000, 43k; 1,000,000', [42_000, 43_000, 1_000_000]],
  ['42, 500', [42, 500]],
  ['1,2,3', [1, 2, 3]],
  ['0.1,0.25', [0.1, 0.25]],
  ['[3 5]', [3, 5]],
  ['5\t200', [5, 200]],
  ['0,05', [0.05]],
  ['4, ', [4]],
  ['', []],
])('%j is the list %j', (text, values) => expect(readNumberList(text, false)).toEqual(values))

test.each([
  ['42,500', [[42_500], [42, 500]]],
  ['50 200', [[50_200], [50, 200]]],
  ['0,5', [[0.5], [0, 5]]],
  ['42.000', [[42], [42_000]]],
  ['42,000,43,000', []],
  ['many', []],
])('%j is kept as typed, since it reads as %j', (word, readings) => {
  expect(readNumberList(`7, ${word}`, false)).toEqual([7, word])
  expect(readingsOf(word, false)).toEqual(readings)
})

test('whole numbers have no decimal comma', () => expect(readNumberList('4,6', true)).toEqual([4, 6]))

test('a list as the page prints it is read back or asked about, and never taken for another', () => {
  const numbers = fc.array(
    fc.oneof(
      fc.integer(),
      fc.nat(99_999),
      fc.integer().map((n) => n / 100),
    ),
  )
  fc.assert(
    fc.property(numbers, (values) => {
      expect(readNumberList(values.join(', '), false)).toEqual(values)
      const read = readNumberList(values.map(formatExactly).join(', '), false)
      expect(read.map((one) => (typeof one === 'string' ? readingsOf(one, false)[0][0] : one))).toEqual(
        values,
      )
    }),
    { seed: 1, numRuns: 1000 },
  )
})

test('a YAML list whose commas cut a number in two is refused, with its line', () => {
  expect(() => parseData('name: x\nbatna: [42,000]')).toThrow(/Line 2: .*Write 42000/)
  expect(() => parseData('batna: [42,500, 43,500]')).toThrow('Write 42500')
  expect(parseData('a: [50,200]\nb: [1,0]\nc: ["1,000"]')).toEqual({ a: [50, 200], b: [1, 0], c: ['1,000'] })
})
