// A line of a PDF, from the pieces in which it is drawn. pdf.js puts each piece in reading order, and leaves the
// pieces in the order of drawing. For Arabic and Hebrew that will not do: some programs draw the words from the
// right with no spaces between, and browsers draw the letters from the left. So such a line is read by position.
import type { TextItem } from 'pdfjs-dist/types/src/display/api'
import { sum } from '../../engine/input/numbers'

/** As a share of the font's size. It is pdf.js's own figure for text that runs left to right. */
const NARROWEST_SPACE = 0.1

/** The joined shapes of Arabic letters, which stand for the letters themselves. */
const SHAPED = /[\ufb50-\ufdff\ufe70-\ufefc]/g

interface Piece {
  text: string
  /** Absent for spaces and punctuation, which go with what is around them. */
  direction?: 'ltr' | 'rtl'
}

/** Measured along the line, since a page may be turned. */
function startOf({ transform }: TextItem): number {
  const [a, b, , , x, y] = transform as number[]
  return (x * a + y * b) / Math.hypot(a, b)
}

function fromTheLeft(items: TextItem[]): Piece[] {
  const pieces: Piece[] = []
  let end = -Infinity
  for (const item of items.filter(({ str }) => str.trim()).sort((a, b) => startOf(a) - startOf(b))) {
    if (startOf(item) - end > NARROWEST_SPACE * item.height) pieces.push({ text: ' ' })
    end = Math.max(end, startOf(item) + item.width)
    const direction = item.dir === 'rtl' ? 'rtl' : /[\p{L}\p{N}]/u.test(item.str) ? 'ltr' : undefined
    pieces.push({ text: item.str, direction })
  }
  return pieces
}

/** Turns round each stretch that runs against the line, such as a number or a foreign name. */
function withStretchesTurned(pieces: Piece[], against: Piece['direction']): Piece[] {
  const turned: Piece[] = []
  const [stretch, between]: Piece[][] = [[], []]
  for (const piece of pieces) {
    if (piece.direction === against) stretch.push(...between.splice(0), piece)
    else if (!piece.direction && stretch.length > 0) between.push(piece)
    else turned.push(...stretch.splice(0).reverse(), ...between.splice(0), piece)
  }
  return [...turned, ...stretch.reverse(), ...between]
}

export function lineOf(items: TextItem[]): string {
  if (!items.some(({ dir }) => dir === 'rtl')) return items.map(({ str }) => str).join('')
  const pieces = fromTheLeft(items)
  const letters = (way: Piece['direction']): number =>
    sum(pieces.map(({ text, direction }) => (direction === way ? (text.match(/\p{L}/gu)?.length ?? 0) : 0)))
  const ordered =
    letters('rtl') >= letters('ltr')
      ? withStretchesTurned(pieces.reverse(), 'ltr')
      : withStretchesTurned(pieces, 'rtl')
  const line = ordered.map(({ text }) => text).join('')
  return line.trim().replace(SHAPED, (shape) => shape.normalize('NFKC'))
}
