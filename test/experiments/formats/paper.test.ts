import { expect, test } from 'vitest'
import { InputError } from '../../../engine/input/errors'
import { parsePaper } from '../../../experiments/formats/paper'
import { DELTA, pdfOf } from '../../support/papers'

const bytes = (text: string) => Buffer.from(text)
const LOCK = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >> /ID [<01> <01>]`

test('a text file is read alike with a BOM and any line ends, and names its party', async () => {
  expect(await parsePaper('in/Small_Islands.md', bytes('\uFEFF# Us\r\n\rWe ask.\fNo more.\n'))).toEqual({
    party: 'Small Islands',
    source: 'Small_Islands.md',
    text: '# Us\n\nWe ask.\nNo more.',
    notices: [],
  })
})

test('a PDF is read page by page under any name, and its pages without text are reported', async () => {
  const { text, notices } = await parsePaper('Delta', pdfOf([DELTA[0], '', DELTA[1]]))
  expect(text).toBe(`${DELTA[0]}\n\f\n\f${DELTA[1]}\n\f`)
  expect(notices).toEqual(['There is no text on page 2. Scans and pictures are not read.'])
})

test('running heads and page numbers are left out, and lines that only look alike are not', async () => {
  const bodies = [
    'We offer 5 million.\nWe will pay for',
    'the weirs.\nWe offer 9 million.',
    'We offer 2 million.',
  ]
  const pages = bodies.map((body, page) => `SBI/2026/4\n${body}\nPage ${page + 7} of 9`)
  expect((await parsePaper('Delta.pdf', pdfOf(pages))).text).toBe(`${bodies.join('\n\f')}\n\f`)
})

test("a chapter's own running head is left out", async () => {
  const pages = [...'abcdefghij'].map((word, page) =>
    page < 3 ? `Chapter 1: Water ${page + 1}\n${word}` : word,
  )
  expect((await parsePaper('Delta.pdf', pdfOf(pages))).text).toMatch(/^a\n\fb\n\fc\n\fd/)
})

test('the bytes of a picture in Markdown are left out', async () => {
  const paper = await parsePaper(
    'Us.md',
    bytes(`We ask. ![map](data:image/png;base64,${'Ab+/'.repeat(2e6)})`),
  )
  expect(paper).toMatchObject({ text: 'We ask. ![map]()', notices: [expect.stringContaining('1 picture')] })
})

test.each([
  ['stamped.pdf', pdfOf(['Scanned with an app\n1', 'Scanned with an app\n2']), 'may be a scan'],
  ['scan.pdf', pdfOf(['', '']), 'may be a scan'],
  ['locked.pdf', pdfOf(DELTA, LOCK), 'encrypted'],
  ['cut.pdf', pdfOf(DELTA).subarray(0, 300), 'damaged'],
  ['page.pdf', bytes('<html>Not found</html>'), 'not a PDF'],
  ['empty.pdf', bytes(''), 'empty'],
  ['blank.txt', bytes(' \r\n'), 'empty'],
  ['wide.txt', Buffer.from('We ask.', 'utf16le'), 'UTF-8'],
  ['paper.docx', bytes('PK'), 'Export this as PDF'],
  ['long.txt', bytes('word '.repeat(400_001)), 'at most 2,000,000'],
])('%s is refused with the cause', async (name, content, cause) => {
  const error = await parsePaper(name, content).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(InputError)
  expect(error.message).toMatch(new RegExp(`^${name}: .*${cause}`))
})
