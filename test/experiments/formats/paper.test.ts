import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { InputError } from '../../../engine/input/errors'
import { parsePaper } from '../../../experiments/formats/paper'
import { DELTA, pdfDrawing, pdfInEncoding, pdfOf } from '../../support/papers'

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

/** Every letter is 6 points wide. The codes a to e are Arabic letters, and f is the joined shape of one. */
const ARABIC = `/Subtype /Type1 /BaseFont /Plain /FirstChar 48 /LastChar 102 /Widths [${'500 '.repeat(55)}]
  /FontDescriptor << /FontName /Plain /Flags 32 >>
  /Encoding << /Differences [97 /uni0646 /uni0647 /uni0631 /uni0633 /uni062F /uniFEB3] >>`

test.each<[string, string, string]>([
  ['a word at a time, from the right', '500 ed, 484 ba, 478 c', 'سد نهر'],
  ['a letter at a time, from the left', '478 c, 484 b, 490 a, 500 e, 506 f', 'سد نهر'],
  ['around a number', '462 cba, 484 2, 490 5, 500 ed', 'سد 25 نهر'],
  ['inside an English line', '440 THE, 462 c, 468 b, 474 a, 484 DAM', 'THE نهر DAM'],
])('Arabic that is drawn %s is read in order, with its spaces', async (_, pieces, text) => {
  const drawn = pieces.replace(/(\d+) (\w+),?/g, '/Span BMC BT /F1 12 Tf $1 720 Td ($2) Tj ET EMC')
  expect((await parsePaper('River.pdf', pdfDrawing([drawn], ARABIC))).text).toBe(`${text}\n\f`)
})

test.each([
  ['GBK-EUC-H', 'GB1', 'bad3cbae', '河水'],
  ['ETen-B5-H', 'CNS1', 'aa65a4f4', '河水'],
  ['90ms-RKSJ-H', 'Japan1', '90ec82cc9085', '川の水'],
  ['UniJIS-UCS2-V', 'Japan1', '5ddd306e6c34', '川の水'],
  ['KSCms-UHC-H', 'Korea1', 'b0adb9b0', '강물'],
])('a PDF in the predefined encoding %s is read', async (encoding, ordering, hex, text) => {
  expect((await parsePaper('River.pdf', pdfInEncoding(encoding, ordering, hex))).text).toBe(`${text}\n\f`)
})

test.each(['Delta.html', 'Delta.txt'])('a web page named %s gives its words as written', async (name) => {
  const page = `<!DOCTYPE html><html><head><title>Home</title><style>p { color: red }</style></head><body>
    <script>let visits</script><h1>Our terms</h1>
    <p>We pay <em>half</em> of <a href="https://example.org">the weirs</a> &amp;
    sluices.<img src="map.png"></p>
    <table><tr><th>Year</th><td>2030</td><td>5</td></tr></table></body></html>`
  expect(await parsePaper(name, bytes(page))).toMatchObject({
    text: 'Our terms\n\nWe pay half of the weirs & sluices.\n\nYear 2030 5',
    notices: [expect.stringContaining('1 picture')],
  })
})

test('a Word document is read with its footnotes, and with its tracked changes accepted', async () => {
  const { text } = await parsePaper('Delta.DOCX', readFileSync('test/fixtures/paper.docx'))
  expect(text).toMatch(/^We will pay for half of the weirs\.\[1\]\s+1\. From 2030\./)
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
  ['paper.docx', bytes('PK'), 'damaged'],
  ['paper.odt', bytes('PK'), 'Export this as PDF'],
  ['script.html', bytes('<script>show("We ask.")</script>'), 'empty'],
  ['scan.html', bytes('<img src="page.png">'), 'only pictures'],
  ['deep.html', bytes(`${'<div>'.repeat(20_000)}We ask.`), 'nested too deeply'],
  ['long.txt', bytes('word '.repeat(400_001)), 'at most 2,000,000'],
])('%s is refused with the cause', async (name, content, cause) => {
  const error = await parsePaper(name, content).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(InputError)
  expect(error.message).toMatch(new RegExp(`^${name}: .*${cause}`))
})
