// Looks for a quotation in its paper, forgiving only what typesetting does to a text.
import type { Quotation } from '../../../engine/games/commitment/rules/quotation'
import { PAGE_BREAK, type Paper } from '../../formats/paper'

/** Fewer characters than this are found almost anywhere, and show nothing. */
const SHORTEST = 10

/** Ligatures, and the look-alike Chinese and Arabic characters that PDFs give in place of the usual ones. */
const PRESENTATION_FORM = /[\u0132\u0133\u2026\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/g
/** Emphasis, code, escapes, footnote marks and the sign of a block quotation. */
const MARKDOWN = /(?<!\d)[*_`]+|[*_`]+(?!\d)|\\(?=[^\p{L}\d\s])|\[\^\w{1,20}\]|^ {0,8}>[> ]*/gmu
const LINK = /\[([^[\]]{1,500})\]\([^()\s]{0,2000}\)/g

const plain = (text: string): string =>
  text
    .normalize()
    .replace(PRESENTATION_FORM, (form) => form.normalize('NFKC'))
    .replace(LINK, '$1')
    .replace(MARKDOWN, '')
    .replace(/[‘’‚‛‹›ʼ]/g, "'")
    .replace(/[“”„‟«»]/g, '"')
    .replace(/[\u2012-\u2015−]|--+/g, '–')
    .replace(/[\u2010\u2011]|\u00ad(?=[ \t]*\n)/g, '-')
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, '')

/** Equal for quotations that differ only in what is forgiven. */
export const squeezed = (quotation: string): string =>
  plain(quotation).replace(/\s/g, '').replaceAll('–', '-')

/** White space, or a hyphen that breaks a word at the end of a line. */
const SKIPPED = /\s|(?<=\p{L})-(?=[ \t]*\n\s*\p{L})/uy
/** Inside a word or a number, where "able to pay" would be found in "unable to pay", or "by 1" in "by 1.5". */
const INSIDE =
  /(?<=[\p{LC}\d])[\p{LC}\d]|(?<=\d)[.,]\d|(?<=\d[.,])\d|(?<=\p{L}-(?:[ \t]*\n\s*)?)\p{L}|(?<=\p{L})-\s*\n\s*\p{L}|(?<=n)'t/uy
/** What a writer puts around an excerpt: quotation marks, an ellipsis, or a full stop where the sentence goes on. */
const WRAPPING = /^[\s"'“‘„«.…]+|(?<![\s"'”’“».…])[\s"'”’“».…]+$/g

function holdsAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at
  return pattern.test(text)
}

function standsAt(text: string, start: number, wanted: string): boolean {
  let at = start
  for (let index = 0; index < wanted.length; at++) {
    if (text[at] === wanted[index] || (text[at] === '–' && wanted[index] === '-')) index++
    else if (!holdsAt(SKIPPED, text, at)) return false
  }
  return !holdsAt(INSIDE, text, start) && !holdsAt(INSIDE, text, at)
}

const inOneLine = (text: string): string => text.replace(/\s+/g, ' ').trim()

export const isTooShort = (quotation: string): boolean => squeezed(quotation).length < SHORTEST

export function quotationChecker(paper: Paper): (quotation: string) => Quotation {
  const text = plain(paper.text)
  function placeOf(quotation: string): number {
    const wanted = squeezed(quotation)
    let at = isTooShort(quotation) ? -1 : text.indexOf(wanted[0])
    while (at >= 0 && !standsAt(text, at, wanted)) at = text.indexOf(wanted[0], at + 1)
    return at
  }
  return (given) => {
    for (const quotation of new Set([given, given.replace(WRAPPING, '')])) {
      const at = placeOf(quotation)
      const page = at >= 0 && text.includes(PAGE_BREAK) && text.slice(0, at).split(PAGE_BREAK).length
      if (at >= 0)
        return { text: inOneLine(quotation), source: paper.source, ...(page && { page }), found: true }
    }
    return { text: inOneLine(given), source: paper.source, found: false }
  }
}
