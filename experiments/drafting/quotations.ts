// Looks for a quotation in its paper, forgiving only what typesetting does to a text.
import type { Quotation } from '../../engine/commitment/quotation'
import { PAGE_BREAK, type Paper } from '../formats/paper'

/** Fewer characters than this are found almost anywhere, and show nothing. */
const SHORTEST = 10

const plain = (text: string): string =>
  text
    .normalize()
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/[‘’‚‛‹›]/g, "'")
    .replace(/[“”„‟«»]/g, '"')
    .replace(/[\u2010\u2011]|\u00ad(?=[ \t]*\n)/g, '-')
    .replace(/[\u00ad\u200b]/g, '')

/** Equal for quotations that differ only in what is forgiven. */
export const squeezed = (quotation: string): string => plain(quotation).replace(/\s/g, '')

/** White space, or a hyphen that breaks a word at the end of a line. */
const SKIPPED = /\s|(?<=\p{L})-(?=[ \t]*\n\s*\p{L})/uy
/** Inside a word or a number, where "able to pay" would be found in "unable to pay", or "by 1" in "by 1.5". */
const INSIDE = /(?<=[\p{LC}\d])[\p{LC}\d]|(?<=\d)[.,]\d|(?<=\d[.,])\d|(?<=\p{L}-[ \t]*\n\s*)\p{L}/uy

function holdsAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at
  return pattern.test(text)
}

function standsAt(text: string, start: number, wanted: string): boolean {
  let at = start
  for (let index = 0; index < wanted.length; at++) {
    if (text[at] === wanted[index]) index++
    else if (!holdsAt(SKIPPED, text, at)) return false
  }
  return !holdsAt(INSIDE, text, start) && !holdsAt(INSIDE, text, at)
}

export const isTooShort = (quotation: string): boolean => squeezed(quotation).length < SHORTEST

export function quotationChecker(paper: Paper): (quotation: string) => Quotation {
  const text = plain(paper.text)
  return (quotation) => {
    const wanted = squeezed(quotation)
    let at = isTooShort(quotation) ? -1 : text.indexOf(wanted[0])
    while (at >= 0 && !standsAt(text, at, wanted)) at = text.indexOf(wanted[0], at + 1)
    const page = at >= 0 && text.includes(PAGE_BREAK) && text.slice(0, at).split(PAGE_BREAK).length
    return {
      text: quotation.replace(/\s+/g, ' ').trim(),
      source: paper.source,
      ...(page && { page }),
      found: at >= 0,
    }
  }
}
