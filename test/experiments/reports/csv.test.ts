import fc from 'fast-check'
import { expect, test } from 'vitest'
import { episodesCsv, recordsCsv } from '../../../experiments/reports/result-csv'

const text = fc.string({ unit: fc.constantFrom(...'ab1_ .,+-[]=@;"\'\t\r\n＝é'), maxLength: 4 })
const field = fc.oneof(text, text, fc.double(), fc.boolean(), fc.constant(null))

test('episodes are written as the CSV library writes any other records', () => {
  const rows = fc.array(fc.record({ a: field, b: field, c: fc.constantFrom(null, 0, '0', 'x,y') }), {
    minLength: 1,
  })
  fc.assert(
    fc.property(rows, (page) => {
      const written = episodesCsv({ columns: ['a', 'b', 'c'], pages: [page, page] })
      expect([...written].join('')).toBe(recordsCsv([...page, ...page]))
    }),
    { seed: 1, numRuns: 1000 },
  )
})
