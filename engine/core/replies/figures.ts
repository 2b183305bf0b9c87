// Numbers, as models write them.

const WORDS: Record<string, number> = { thousand: 1e3, million: 1e6, billion: 1e9 }
const MULTIPLIERS: Record<string, number> = {
  ...WORDS,
  ...{ k: 1e3, grand: 1e3, m: 1e6, mm: 1e6, mn: 1e6, mil: 1e6, mio: 1e6, b: 1e9, bn: 1e9 },
}
/** These are also metres, minutes or the letter of a clause. */
const ALSO_A_UNIT = /^(m|mm|b)$/i
const DIGITS = String.raw`\d{1,3}(?<gap>[,'’ \u00a0\u202f])\d{3}(?:\k<gap>\d{3})*(?!,?\d)(?:\.\d+)?|\d{1,3}(?:\.\d{3}){2,}(?!\d)|\d+(?:[.,]\d+)*|\.\d+`
const FIGURE = new RegExp(
  String.raw`(?<![\p{L}\d.])(?<minus>(?<![\d,] ?)[-−])?(?<mark>(?:US)?[$€£]|USD|EUR)? ?(?<digits>${DIGITS})` +
    String.raw`(?:[ \u00a0\u202f-]?(?<times>${Object.keys(MULTIPLIERS).join('|')})(?:(?<=${Object.keys(WORDS).join('|')})s)?(?![\p{L}\d²^]))?` +
    String.raw`(?<unit> ?(?:[$€£](?!\d)|USD|EUR|dollars?|euros?))?`,
  'giu',
)

interface Figure {
  /** As a sum of money. NaN where it can be read in more ways than one. */
  value: number
  /** As a count of something else: more than one where its suffix may be a unit. */
  counts: number[]
  start: number
  end: number
}

function valueOf(digits: string): number {
  if (/^\d{1,3}(\.\d{3}){2,}$/.test(digits)) return Number(digits.replaceAll('.', ''))
  return /^\d{1,3}([,'’\s]\d{3})+(\.\d+)?$/.test(digits)
    ? Number(digits.replace(/[^\d.]/g, ''))
    : Number(digits)
}

function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].map(({ 0: whole, index, groups }) => {
    const { minus, mark, digits, times, unit } = groups as Record<string, string | undefined>
    const plain = valueOf(digits!) * (minus ? -1 : 1)
    const scaled = times ? Number((plain * MULTIPLIERS[times.toLowerCase()]).toPrecision(15)) : plain
    const marked = Boolean(mark ?? unit)
    // “40.500” is forty thousand to much of Europe. In “$750,000k” the multiplier may only repeat the zeros.
    const twoWays = times ? Math.abs(plain) >= 10_000 : /^[1-9]\d{0,2}\.\d{3}$/.test(digits!)
    return {
      value: twoWays ? NaN : scaled,
      counts:
        marked && twoWays ? [] : times && !marked && ALSO_A_UNIT.test(times) ? [plain, scaled] : [scaled],
      start: index,
      end: index + whole.length,
    }
  })
}

/** All that the numbers in a text can mean. */
export const countsIn = (text: string): number[] => figuresIn(text).flatMap(({ counts }) => counts)

/** Words that carry a number on, so that its digits are not all of it. */
const GOES_ON =
  /^([,.]?[x?_]+(?!\p{L})|e[-+]?\d|\s?[\^千万萬亿億]|\s(hundred|lakhs?|crores?|trillion|thousand|million|and a half)\b)/iu

function onlyFigure(field: string): Figure | undefined {
  const text = field.replace(/(?<=\d) ?(sq\.? ?)?m(2|\^2)/i, '')
  const figure = figuresIn(text).at(0)
  if (!figure || /[<>[\]…]|\.\.\./.test(text) || GOES_ON.test(text.slice(figure.end))) return undefined
  return /\d/.test(text.slice(0, figure.start) + text.slice(figure.end)) ? undefined : figure
}

/** What a field such as 4, "4 days" or "100 m" can mean: nothing unless it holds one number, and at most two things. */
export function countsOf(field: unknown): number[] {
  const counts = typeof field === 'string' ? (onlyFigure(field)?.counts ?? []) : [field]
  return counts.filter((count): count is number => Number.isFinite(count))
}

/** The same for a sum of money, such as "€40,800" or "1.2 m", which means at most one thing. */
export const sumsOf = (field: unknown): number[] =>
  countsOf(typeof field === 'string' ? !field.includes('%') && onlyFigure(field)?.value : field)

const LONGEST_SUM = 60

/** The sum of money that is all of this line, but for emphasis and a full stop. */
export function sumAlone(line: string): number | undefined {
  if (line.length > LONGEST_SUM) return undefined
  const text = line.replace(/^[*_`]+|[\s*_`]*\.?[\s*_`]*$/g, '').replace(/^\\\$/, '$')
  const figure = figuresIn(text).at(0)
  return figure?.start === 0 && figure.end === text.length && figure.value >= 0 ? figure.value : undefined
}
