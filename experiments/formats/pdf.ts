import type { TextItem } from 'pdfjs-dist/types/src/display/api'
import { InputError, messageOf } from '../../engine/input/errors'

/** As a share of the font's size. It is pdf.js's own figure for text that runs left to right. */
const NARROWEST_SPACE = 0.1

/** pdf.js takes a gap for a space only if the text moves to the right, which Arabic and Hebrew do not. */
function isWordToTheLeft(before: TextItem, item: TextItem): boolean {
  if (before.hasEOL || !/\S$/.test(before.str) || !/^\S/.test(item.str)) return false
  const [a, b, , , x, y] = before.transform as number[]
  const [, , , , nextX, nextY] = item.transform as number[]
  // Measured along the line, since a page may be turned.
  const back = ((x - nextX) * a + (y - nextY) * b) / Math.hypot(a, b)
  return back - item.width > NARROWEST_SPACE * item.height
}

const textOf = (items: TextItem[]): string =>
  items
    .map(
      (item, i) =>
        (i > 0 && isWordToTheLeft(items[i - 1], item) ? ' ' : '') + item.str + (item.hasEOL ? '\n' : ''),
    )
    .join('')

/** The text of each page. */
export async function pdfPages(bytes: Uint8Array): Promise<string[]> {
  // unpdf is held at 1.4, which runs on Node 20. A failure to load it must not be blamed on the file.
  const { getDocumentProxy, getResolvedPDFJS } = await import('unpdf')
  const { CMapReaderFactory } = await import('./cmaps')
  await getResolvedPDFJS()
  try {
    // Without `stopAtErrors` a damaged page would silently give part of its text.
    const options = { stopAtErrors: true, verbosity: 0, CMapReaderFactory }
    const pdf = await getDocumentProxy(new Uint8Array(bytes), options)
    const pages = Array.from({ length: pdf.numPages }, async (_, index) => {
      const { items } = await (await pdf.getPage(index + 1)).getTextContent()
      return textOf(items.filter((item) => 'str' in item))
    })
    return await Promise.all(pages).finally(() => pdf.loadingTask.destroy())
  } catch (error) {
    throw new InputError(
      (error as Error).name === 'PasswordException'
        ? 'The PDF is encrypted. Save a copy without the password.'
        : `The file is damaged, or is not a PDF (${messageOf(error).replace(/\.$/, '')}). Export it again.`,
    )
  }
}
