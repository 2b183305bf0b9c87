// Quantities and sums of money, as models write them.
import { UnreadableReply, type Reply } from './reply'

const MULTIPLIERS: Record<string, number> = {
  ...{ k: 1e3, thousand: 1e3, grand: 1e3 },
  ...{ m: 1e6, mm: 1e6, mn: 1e6, mil: 1e6, million: 1e6 },
  ...{ b: 1e9, bn: 1e9, billion: 1e9 },
}
const DIGITS = String.raw`\d{1,3}(?:[,'’ \u00a0\u202f]\d{3})+(?!\d)(?:\.\d+)?|\d{1,3}(?:\.\d{3}){2,}(?!\d)|\d+(?:[.,]\d+)*|\.\d+`
const FIGURE = new RegExp(
  String.raw`(?<![\p{L}\d.])(?<minus>(?<![\d,] ?)[-−])?(?<mark>(?:US)?[$€£]|USD|EUR)? ?(?<digits>${DIGITS})` +
    String.raw`(?:[ -]?(?<times>${Object.keys(MULTIPLIERS).join('|')})s?(?![\p{L}\d²]))?(?<unit> ?(?:[$€£](?!\d)|USD|EUR|dollars?|euros?))?`,
  'giu',
)

interface Figure {
  /** NaN where the digits can be read in more ways than one. */
  value: number
  start: number
  end: number
  isMoney: boolean
}

function valueOf(digits: string): number {
  if (/^\d{1,3}(\.\d{3}){2,}$/.test(digits)) return Number(digits.replaceAll('.', ''))
  return Number(digits.replace(/[,'’\s](?=\d{3}(?!\d))/g, ''))
}

function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].map(({ 0: whole, index, groups }) => {
    const { minus, mark, digits, times, unit } = groups as Record<string, string | undefined>
    // “€40.500” is forty thousand to much of Europe, and forty and a half to the rest.
    const twoWays = (mark ?? unit) && !times && /^[1-9]\d{0,2}\.\d{3}$/.test(digits!)
    const size = twoWays ? NaN : valueOf(digits!) * (times ? MULTIPLIERS[times.toLowerCase()] : 1)
    const value = Number(size.toPrecision(15)) * (minus ? -1 : 1)
    return { value, start: index, end: index + whole.length, isMoney: Boolean(mark ?? times ?? unit) }
  })
}

/** The number in a field, such as 40800, "€40,800" or "4 days". Undefined unless it holds exactly one. */
export function quantityOf(value: unknown): number | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined
  if (typeof value !== 'string' || /[<>[\]…]|\.\.\.|\d[,.]?[x?_]+(?!\p{L})/iu.test(value)) return undefined
  const text = value.replace(/(?<=\d) ?(m2|m\^2)/i, '')
  const figure = figuresIn(text).at(0)
  if (!figure || /\d/.test(text.slice(0, figure.start) + text.slice(figure.end))) return undefined
  return Number.isFinite(figure.value) ? figure.value : undefined
}

const LABEL = /(\b(round|clause|section|article|turn|step|option|paragraph|item|of)|[§#])\W{0,2}$/i
const NOT_MONEY = /^ ?(%|percent|x\b|×|(months?|years?|days?|rounds?|times)\b)/i
const RANGE = /^\s*([-–—~]|to|or)\s*$/i
const OWN =
  /\b(I|we)(['’](d|ll|m|re)| (can|could|will|would|must|shall|am|are|now|hereby))* (propos|offer|counter|need|requir|request|ask|want|demand|insist|seek|suggest|do\b|go\b|com(e|ing)|mov|settl|meet|hold|prepared|willing)|\b(my|our) (\w+ ){0,2}(counter|offer|proposal|figure|number|demand|position|ask|price)|\b(counter(-?offer|-?proposal)?|final (answer|offer)|how about|let['’]s|make it|and propose|reject)\b/gi
const NOT_OWN =
  /\b(your?|their|they|vendor['’]s|buyer['’]s|(cannot|can['’]t|won['’]t|not) (accept|agree|go)|(I|we) reject(?= *$)|reject (the|this|that)|(up|down) from|from|than|instead of|previous(ly)?|earlier|walk-?away|ideal)\b/gi

/** Said of a figure that the speaker turns down. */
const DISMISSED = /^ (is|was|seems) (\w+ ){0,2}(too|unacceptable|excessive|insufficient|unreasonable)\b/i

const lastIndexOf = (pattern: RegExp, text: string): number =>
  [...text.matchAll(pattern)].reduce((_, { index, 0: match }) => index + match.length, -1)

/** Whose figure it is, by the nearest cue before it in its sentence: 1 the speaker's, −1 another's, 0 unknown. */
function ownership(lead: string): number {
  const sentence = lead.split(/[.!?]\s/).at(-1)!
  const [own, others] = [lastIndexOf(OWN, sentence), lastIndexOf(NOT_OWN, sentence)]
  return own > others ? 1 : others < 0 ? 0 : -1
}

/** The sum that the speaker puts forward, in prose. Undefined if there is none. */
export function amountIn({ text: given, cutOff }: Reply): number | undefined {
  const text = given.replace(/[*_`]|\\(?=\$)/g, '')
  const before = ({ start }: Figure): string => text.slice(Math.max(0, start - 200), start)
  const figures = figuresIn(text).filter(
    (figure) =>
      !NOT_MONEY.test(text.slice(figure.end, figure.end + 10)) &&
      (figure.isMoney || figure.value >= 10_000 || !LABEL.test(before(figure))),
  )
  const between = (i: number): string => text.slice(figures[i].end, figures[i + 1].start)
  const joined = (i: number): boolean =>
    i >= 0 &&
    i + 1 < figures.length &&
    ((RANGE.test(between(i)) && !/\bfrom\s*$/i.test(before(figures[i]))) ||
      (/^\s*and\s*$/i.test(between(i)) && /\bbetween\s*$/i.test(before(figures[i]))))
  const standsAlone = figures.length === 1 && !/\p{L}/u.test(text)
  const sums = figures
    .map((figure, i) => ({ ...figure, inRange: joined(i - 1) || joined(i) }))
    .filter(({ isMoney, value }) => isMoney || standsAlone || !(value < 1000))
  const marked = sums.some(({ isMoney }) => isMoney) ? sums.filter(({ isMoney }) => isMoney) : sums
  const owned = marked.map((figure, i) => {
    const from = Math.max(marked[i - 1]?.end ?? 0, figure.start - 200)
    const dismissed = DISMISSED.test(text.slice(figure.end, figure.end + 60))
    return { ...figure, whose: dismissed ? -1 : ownership(text.slice(from, figure.start)) }
  })
  const likeliest = owned.filter(({ whose }) => whose === +owned.some((other) => other.whose > 0))
  if (likeliest.length === 0) return undefined
  const [{ value, end, inRange }] = likeliest
  if (inRange || likeliest.some((other) => other.value !== value))
    throw new UnreadableReply('It names no single amount. Give exactly one.')
  if (
    /^[,.]?[x?_]+(?!\p{L})/iu.test(text.slice(end).replace(/\?\s*$/, '')) ||
    (cutOff && !/\s\S+\s/.test(text.slice(end)))
  )
    throw new UnreadableReply('Its amount is incomplete.')
  // In prose a dash before a sum is punctuation.
  return Math.abs(value)
}
