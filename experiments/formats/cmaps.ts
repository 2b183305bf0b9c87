// Many Chinese, Japanese and Korean PDFs only name their encoding. pdf.js then needs that table, and without it
// silently finds no text. The tables are bundled, so that every kind of install has them.
const TABLES = import.meta.glob<string>('../../node_modules/pdfjs-dist/cmaps/*.bcmap', {
  exhaustive: true,
  eager: true,
  query: '?inline',
  import: 'default',
})

export class CMapReaderFactory {
  fetch({ name }: { name: string }): Promise<{ cMapData: Uint8Array; isCompressed: true }> {
    const dataUrl = TABLES[`../../node_modules/pdfjs-dist/cmaps/${name}.bcmap`] as string | undefined
    if (!dataUrl) return Promise.reject(new Error(`Unknown encoding ${name}`))
    const cMapData = new Uint8Array(Buffer.from(dataUrl.split(',')[1], 'base64'))
    return Promise.resolve({ cMapData, isCompressed: true })
  }
}
