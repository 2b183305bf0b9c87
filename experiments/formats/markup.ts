// The text of a web page or a Word document.
import type { SelectorDefinition } from 'html-to-text'
import { InputError } from '../../engine/input/errors'

/** Quotations are looked for in the text, so the words must stay as they were written, with nothing put between. */
const AS_WRITTEN: SelectorDefinition[] = [
  { selector: 'a', format: 'inline' },
  { selector: 'blockquote', format: 'block' },
  { selector: 'tr', format: 'block', options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
  ...['td', 'th'].map((selector) => ({ selector, format: 'inlineSurround', options: { suffix: ' ' } })),
  ...['dt', 'dd', 'figcaption', 'caption', 'summary'].map((selector) => ({ selector, format: 'block' })),
  ...['img', 'svg', 'template', 'del'].map((selector) => ({ selector, format: 'skip' })),
  ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, format: 'paragraph' })),
]

export async function htmlText(html: string): Promise<string> {
  const { convert } = await import('html-to-text')
  try {
    return convert(html, { wordwrap: false, selectors: AS_WRITTEN, limits: { maxInputLength: Infinity } })
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    throw new InputError('The page is nested too deeply. Save it as text, or print it as PDF.')
  }
}

/** By way of HTML, since mammoth's plain text lacks footnotes and the numbers of lists. */
export async function docxHtml(bytes: Uint8Array): Promise<string> {
  const { default: mammoth } = await import('mammoth')
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }))
  try {
    return (await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, { convertImage })).value
  } catch {
    throw new InputError('The file is damaged, encrypted or not a Word document. Export this as PDF.')
  }
}
