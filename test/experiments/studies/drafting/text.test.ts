import fc from 'fast-check'
import { expect, test } from 'vitest'
import { splitText } from '../../../../experiments/studies/drafting/parts'
import { quotationChecker } from '../../../../experiments/studies/drafting/quotations'

const check = (text: string, quotation: string) =>
  quotationChecker({ party: 'P', source: 'p.pdf', text, notices: [] })(quotation)

test.each([
  ['We  will\n\tpay\u00a0in full.', 'We will pay in full.'],
  ['We will nego-\n  tiate in good faith', 'We will negotiate in good faith'],
  ['a long-\nterm fund for all', 'a long-term fund for all'],
  ['We will ﬁnance the eﬀort', 'We will finance the effort'],
  ['the “loss fund” isn’t ours', 'the "loss fund" isn\'t ours'],
  ['我们承诺在二〇三〇年前\n减少排放量', '承诺在二〇三〇年前减少排放'],
  [
    'We will **double** the [fund](https://example.org/a_b)[^1] by 2030\\.',
    'We will double the fund by 2030.',
  ],
  ['We will **double** the fund', 'We will **double** the fund'],
  ['> We will phase out\n> coal by 2035', 'We will phase out coal by 2035'],
  ['in 2030–2035 -- at the latest…', 'in 2030-2035 — at the latest...'],
  ['one demand—\nwe keep the river', 'we keep the river'],
  ['我们承诺使\u2f64清洁能源发电', '我们承诺使用清洁能源发电'],
])('typesetting is forgiven in %j', (text, quotation) => expect(check(text, quotation).found).toBe(true))

test.each([
  ['We will not pay in full.', 'We will pay in full.'],
  ['We will pay in full.', 'we will pay in full.'],
  ['We will, in time, pay in full.', 'We will … pay in full.'],
  ['We are unable to pay in full', 'able to pay in full'],
  ['We are un-\nable to pay in full', 'able to pay in full'],
  ['We will cut it by 1.5 tonnes', 'We will cut it by 1'],
  ['We will pay 10-\n15 million', 'We will pay 1015 million'],
  ['We will re-sign the treaty', 'We will resign the treaty'],
  ['We seek non-binding targets for all', 'binding targets for all'],
  ['We believe that we can’t.', 'We believe that we can'],
  ['The plan is quite use-\nless', 'The plan is quite use'],
  ['We will pay 2*3 million', 'We will pay 23 million'],
  ['We will ~~not~~ pay in full', 'We will pay in full'],
  ['We will pay.', 'We will'],
  ['We will pay.', ''],
])('%j does not verify %j', (text, quotation) => expect(check(text, quotation).found).toBe(false))

test.each(['“We will pay in full.”', '… We will pay in full ...', 'We will pay in full.'])(
  'what is put around an excerpt is dropped from %j',
  (quotation) =>
    expect(check('We will pay in full, and soon.', quotation)).toMatchObject({
      text: 'We will pay in full',
      found: true,
    }),
)

test('a quotation has the page on which it begins', () => {
  expect(check('One.\n\fWe will pay\n\fin full.\n\f', 'We will pay in full.').page).toBe(2)
})

test('parts are within the size, overlap, and leave nothing out', () => {
  const gaps = fc.array(fc.constantFrom(' ', '. ', '\n', '\n\n', '\n# ', '', '😀'), {
    maxLength: 400,
    size: 'max',
  })
  fc.assert(
    fc.property(gaps, fc.integer({ min: 200, max: 500 }), (between, size) => {
      const text = between.map((gap, i) => `w${i}x${gap}`).join('')
      const parts = splitText(text, size)
      let covered = 0
      for (const part of parts) {
        const start = text.indexOf(part)
        expect(part.length).toBeLessThanOrEqual(size)
        expect(part).not.toMatch(/\p{Surrogate}/u)
        expect(start).toBeLessThan(Math.max(covered, 1))
        covered = start + part.length
      }
      expect(covered).toBe(text.length)
    }),
  )
})

test('a part ends with a paragraph where it can', () => {
  const parts = splitText(`${'We ask for much. '.repeat(10)}Done.\n\n`.repeat(30), 1000)
  expect(parts.length).toBeGreaterThan(5)
  for (const part of parts) expect(part).toMatch(/^We ask[^]*Done\.\n\n$/)
})
