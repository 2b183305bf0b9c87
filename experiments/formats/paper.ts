// A party's position paper, from text, Markdown or PDF.
import { parse as parsePath } from 'node:path'
import { InputError, messageOf } from '../../engine/input/errors'
import { MAX_FILE_BYTES, TOO_LARGE } from '../../engine/input/limits'
import { formatCount, plural, shorten } from '../../engine/input/words'
import { decodeText } from './document'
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
const OFFICE_FILE = /^\.(docx?|odt|rtf|pages|pptx?|xlsx?)$/i
/** Word processors export a picture to Markdown as its bytes, which can be a hundred times the text. */
const PICTURE = /data:image\/[\w.+-]{1,20};base64,[\w+/=]*/g

const hasWords = (text: string): boolean => /\p{L}/u.test(text)
const tidy = (text: string): string => text.replace(/\r\n?|[\f\v]/g, '\n').trim()

async function pdfPages(bytes: Uint8Array): Promise<string[]> {
  // unpdf is held at 1.4, which runs on Node 20. A failure to load it must not be blamed on the file.
  const { extractText, getDocumentProxy, getResolvedPDFJS } = await import('unpdf')
  await getResolvedPDFJS()
  try {
    // Without `stopAtErrors` a damaged page would silently give part of its text.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { stopAtErrors: true, verbosity: 0 })
    const { text } = await extractText(pdf).finally(() => pdf.loadingTask.destroy())
    return text.map(tidy)
  } catch (error) {
    throw new InputError(
      (error as Error).name === 'PasswordException'
        ? 'The PDF is encrypted. Save a copy without the password.'
        : `The file is damaged, or is not a PDF (${messageOf(error).replace(/\.$/, '')}). Export it again.`,
    )
  }
}

async function readPdf(bytes: Uint8Array): Promise<Pick<Paper, 'text' | 'notices'>> {
  const pages = withoutRunningLines(await pdfPages(bytes))
  const blank = pages.flatMap((page, index) => (hasWords(page) ? [] : [index + 1]))
  if (blank.length === pages.length)
    throw new InputError('The PDF has no text, so it may be a scan. Run text recognition (OCR) on it first.')
  const which = `${blank.length === 1 ? 'page' : 'pages'} ${shorten(blank.join(', '), 80)}`
  return {
    text: pages.map((page) => `${page}\n${PAGE_BREAK}`).join(''),
    notices: blank.length > 0 ? [`There is no text on ${which}. Scans and pictures are not read.`] : [],
  }
}

function readPlain(bytes: Uint8Array): Pick<Paper, 'text' | 'notices'> {
  const written = tidy(decodeText(bytes))
  const pictures = written.match(PICTURE)?.length ?? 0
  const text = written.replace(PICTURE, '')
  if (text.includes('\0')) throw new InputError('The file is not UTF-8 text. Save it as that, or as PDF.')
  if (!hasWords(text)) throw new InputError(text ? 'The file has no words in it.' : 'The file is empty.')
  return {
    text,
    notices: pictures > 0 ? [`It holds ${plural(pictures, 'picture')}. Pictures are not read.`] : [],
  }
}

/** The party takes the file's name. */
export async function parsePaper(path: string, bytes: Uint8Array): Promise<Paper> {
  const { base, name, ext } = parsePath(path)
  try {
    if (OFFICE_FILE.test(ext))
      throw new InputError('Parley reads text, Markdown and PDF. Export this as PDF.')
    if (bytes.length > MAX_FILE_BYTES) throw new InputError(TOO_LARGE)
    const isPdf = ext.toLowerCase() === '.pdf' || Buffer.from(bytes.subarray(0, 5)).toString() === '%PDF-'
    const read = isPdf && bytes.length > 0 ? await readPdf(bytes) : readPlain(bytes)
    if (read.text.length > MAX_PAPER_CHARACTERS) throw new InputError(TOO_LONG)
    return { party: name.replace(/[\s_]+/g, ' ').trim() || base, source: base, ...read }
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems, path) : error
  }
}
