// Splits a long paper into parts that a model can take in.

/** Best first: a heading, a paragraph or page, a sentence, a line, a word. */
const BOUNDARIES = [/\n(?=#{1,6} )/g, /\n\s*\n|\f/g, /[.!?]["'”’)]?\s+|[。！？]/g, /\n/g, /\s/g]

/** The share of a part, at most, that the next one repeats. */
const OVERLAP = 0.1

/** The places in a stretch that follow a boundary of the best kind that it has. */
function breaksIn(text: string, from: number, to: number): number[] {
  for (const boundary of BOUNDARIES) {
    const found = [...text.slice(from, to).matchAll(boundary)]
    if (found.length > 0) return found.map((match) => from + match.index + match[0].length)
  }
  return []
}

const wholeCharacter = (text: string, at: number): number => (/[\udc00-\udfff]/.test(text[at]) ? at - 1 : at)

/** Every character is in some part, and no part is longer than `size`. */
export function splitText(text: string, size: number): string[] {
  const parts: string[] = []
  const overlap = Math.floor(size * OVERLAP)
  let start = 0
  while (text.length - start > size) {
    const limit = start + size
    const end = breaksIn(text, limit - Math.floor(size / 3), limit).at(-1) ?? wholeCharacter(text, limit)
    parts.push(text.slice(start, end))
    start =
      breaksIn(text, end - overlap, end - Math.floor(overlap / 2)).at(0) ??
      wholeCharacter(text, end - overlap)
  }
  return [...parts, text.slice(start)]
}
