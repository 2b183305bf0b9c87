// A party's position paper, from text, Markdown, PDF, HTML or DOCX.
import { parse as parsePath } from 'node:path'
import { InputError } from '../../engine/input/errors'
import { MAX_FILE_BYTES, TOO_LARGE } from '../../engine/input/limits'
import { formatCount, plural, shorten } from '../../engine/input/words'
import { decodeText } from './document'
import { docxHtml, htmlText } from './markup'
import { pdfPages } from './pdf'
import { withoutRunningLines } from './running-lines'

export const MAX_PAPER_CHARACTERS = 2_000_000
export const PAGE_BREAK = '\f'

export interface Paper {
  party: string
  /** The file's name, without its folder. */
  source: string
  /** A PDF's pages each end in `PAGE_BREAK`, which no other paper holds. */
  text: string
  /** What the file may hold and the text does not. */
  notices: string[]
}

const TOO_LONG = `A paper has at most ${formatCount(MAX_PAPER_CHARACTERS)} characters. Keep the part that states the position.`
const OFFICE_FILE = /^\.(doc|odt|rtf|pages|pptx?|xlsx?)$/i
/** Word processors export a picture to Markdown as its bytes, which can be a hundred times the text. */
const PICTURE = /data:image\/[\w.+-]{1,20};base64,[\w+/=]*/g

const hasWords = (text: string): boolean => /\p{L}/u.test(text)
const tidy = (text: string): string => text.replace(/\r\n?|[\f\v]/g, '\n').trim()

type Contents = Pick<Paper, 'text' | 'notices'>

async function readPdf(bytes: Uint8Array): Promise<Contents> {
  const pages = withoutRunningLines((await pdfPages(bytes)).map(tidy))
  const blank = pages.flatMap((page, index) => (hasWords(page) ? [] : [index + 1]))
  if (blank.length === pages.length)
    throw new InputError('The PDF has no text, so it may be a scan. Run text recognition (OCR) on it first.')
  const which = `${blank.length === 1 ? 'page' : 'pages'} ${shorten(blank.join(', '), 80)}`
  return {
    text: pages.map((page) => `${page}\n${PAGE_BREAK}`).join(''),
    notices: blank.length > 0 ? [`There is no text on ${which}. Scans and pictures are not read.`] : [],
  }
}

function checked(text: string, pictures: number): Contents {
  if (text.includes('\0')) throw new InputError('The file is not UTF-8 text. Save it as that, or as PDF.')
  if (!hasWords(text) && pictures > 0)
    throw new InputError('The file has only pictures. Run text recognition (OCR) on them first.')
  if (!hasWords(text)) throw new InputError(text ? 'The file has no words in it.' : 'The file is empty.')
  return {
    text,
    notices: pictures > 0 ? [`It holds ${plural(pictures, 'picture')}. Pictures are not read.`] : [],
  }
}

const readHtml = async (html: string): Promise<Contents> =>
  checked(tidy(await htmlText(html)), html.match(/<img\b/gi)?.length ?? 0)

async function readContents(ending: string, bytes: Uint8Array): Promise<Contents> {
  if (bytes.length === 0) throw new InputError('The file is empty.')
  if (ending === '.pdf' || Buffer.from(bytes.subarray(0, 5)).toString() === '%PDF-') return readPdf(bytes)
  if (ending === '.docx') return readHtml(await docxHtml(bytes))
  const written = tidy(decodeText(bytes))
  if (/^\.x?html?$/.test(ending) || /^<(!doctype html|html)\b/i.test(written)) return readHtml(written)
  return checked(written.replace(PICTURE, ''), written.match(PICTURE)?.length ?? 0)
}

/** The party takes the file's name. */
export async function parsePaper(path: string, bytes: Uint8Array): Promise<Paper> {
  const { base, name, ext } = parsePath(path)
  try {
    if (OFFICE_FILE.test(ext))
      throw new InputError('Parley reads text, Markdown, PDF, HTML and DOCX. Export this as PDF.')
    if (bytes.length > MAX_FILE_BYTES) throw new InputError(TOO_LARGE)
    const read = await readContents(ext.toLowerCase(), bytes)
    if (read.text.length > MAX_PAPER_CHARACTERS) throw new InputError(TOO_LONG)
    return { party: name.replace(/[\s_]+/g, ' ').trim() || base, source: base, ...read }
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems, path) : error
  }
}
