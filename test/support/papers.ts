// Two invented position papers, a PDF writer, and a scripted model that drafts a game from them.
import type { Received } from './scripted-server'

export const UPLAND =
  'We depend on power. We will limit new dams to two.\n\nWe will also share our flow data.'
export const DELTA = ['Our farms need a steady flow.', 'We are ready to pay for the up-\nkeep of the weirs.']

const HELVETICA = '/Subtype /Type1 /BaseFont /Helvetica'

/** One text for each page. An empty one has only a drawing, as a scan has. */
export const pdfOf = (pages: string[], trailer = '') =>
  pdfDrawing(
    pages.map((page) => {
      const lines = page.split('\n').map((line) => `(${line}) Tj T*`)
      return page ? `BT /F1 12 Tf 14 TL 72 720 Td ${lines.join(' ')} ET` : '0 0 99 99 re f'
    }),
    HELVETICA,
    trailer,
  )

/** One stream of operators for each page, which know the font as F1. */
export function pdfDrawing(streams: string[], font: string, trailer = '') {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${streams.length} /Kids [${streams.map((_, i) => `${4 + 2 * i} 0 R`).join(' ')}] >>`,
    `<< /Type /Font ${font} >>`,
    ...streams.flatMap((stream, i) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + 2 * i} 0 R >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    ]),
  ]
  let body = '%PDF-1.4\n'
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`
  objects.forEach((object, i) => {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`
    body += `${i + 1} 0 obj\n${object}\nendobj\n`
  })
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${body.length}\n%%EOF\n`
  return Buffer.from(body + table + end, 'latin1')
}

/** A font that only names its encoding, as many Chinese, Japanese and Korean PDFs have. */
export const pdfInEncoding = (encoding: string, ordering: string, hex: string) =>
  pdfDrawing(
    [`BT /F1 12 Tf 72 720 Td <${hex}> Tj ET`],
    `/Subtype /Type0 /BaseFont /Plain /Encoding /${encoding} /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0
     /BaseFont /Plain /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 2 >>
     /FontDescriptor << /Type /FontDescriptor /FontName /Plain /Flags 6 >> >>]`,
  )

/** A request's stage and material, and which attempt it is. */
export const asked = ({ body }: Received) => ({
  stage: body.response_format.json_schema.schema.required[0] as string,
  attempt: body.messages.length / 2,
  ...JSON.parse(body.messages[1].content),
})

export const OFFERS = {
  upland: [
    { name: 'limit dams', quotation: 'We will limit new dams to two.' },
    { name: 'share data', quotation: 'We will also share our flow data.' },
  ],
  delta: [{ name: 'pay for upkeep', quotation: 'We are ready to pay for the upkeep of the weirs.' }],
}

/** `instead` may give the answer to some questions. */
export const drafter =
  (instead: (question: any) => unknown = () => undefined) =>
  (request: Received) => {
    const question = asked(request)
    const isUpland = question.party.toLowerCase() === 'upland'
    const usual: Record<string, unknown> = {
      actions: isUpland ? OFFERS.upland : OFFERS.delta,
      goals: [{ name: 'Steady flow', kind: 'all-or-nothing', requires: [isUpland ? 'A1' : 'A3'] }],
      utilities: { G1: isUpland ? -2 : 10 },
    }
    return JSON.stringify({ [question.stage]: instead(question) ?? usual[question.stage] })
  }
