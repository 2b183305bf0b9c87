// Finds a phrase that a person typed. It is plain text, and letter case, spacing and the forms of a character do not count.
import { bisector } from 'd3-array'
import { range } from './numbers'

/** Lower case alone would keep ς from σ, and ß from ss. Turkish İ comes out as I and a dot. */
export const foldText = (text: string): string =>
  text.normalize('NFKC').toLowerCase().toUpperCase().replaceAll('I\u0307', 'I').replace(/\s+/g, ' ')

export interface Excerpt {
  before: string
  match: string
  after: string
}

/** The least number up to `most` for which a test holds that also holds for all larger ones. */
const leastWith = (most: number, holds: (count: number) => boolean): number =>
  bisector((count: number) => +holds(count)).left(range(most), 1)

/** The first place where a text has a folded phrase, with up to `context` characters on each side. */
export function excerptOf(text: string, phrase: string, context: number): Excerpt {
  // Folding changes lengths, so a place in the folded text is no place in the original.
  const characters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
  const part = (start: number, end: number): string => characters.slice(Math.max(0, start), end).join('')
  const end = leastWith(characters.length, (count) => foldText(part(0, count)).includes(phrase))
  const start = end - leastWith(end, (count) => foldText(part(end - count, end)).includes(phrase))
  return {
    before: (start > context ? '…' : '') + part(start - context, start),
    match: part(start, end),
    after: part(end, end + context) + (end + context < characters.length ? '…' : ''),
  }
}
