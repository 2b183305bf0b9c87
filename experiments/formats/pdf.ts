import type { TextItem } from 'pdfjs-dist/types/src/display/api'
import { InputError, messageOf } from '../../engine/input/errors'
import { lineOf } from './reading-order'

function textOf(items: TextItem[]): string {
  const lines: TextItem[][] = [[]]
  for (const item of items) {
    lines.at(-1)!.push(item)
    if (item.hasEOL) lines.push([])
  }
  return lines.map(lineOf).join('\n')
}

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
