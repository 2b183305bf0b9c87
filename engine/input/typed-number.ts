// Numbers as people and spreadsheets write them, in any country.
import { numberFormat, quote } from './words'

export type DecimalMark = '.' | ','

const MARKS = ['.', ','] as const
const PATTERNS: Record<DecimalMark, RegExp> = {
  '.': /^[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?(e[-+]?\d+)?$/i,
  ',': /^[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?(e[-+]?\d+)?$/i,
}
const LONGEST = 64

function readWith(mark: DecimalMark, typed: string): number | undefined {
  if (typed.length > LONGEST) return undefined
  // Any space may group digits. A tab or a line end parts two numbers.
  const text = typed
    .trim()
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[−–]/g, '-')
    .replace(/^\((.*)\)$/, '-$1')
  if (!PATTERNS[mark].test(text)) return undefined
  const digits = text.replace(mark === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.')
  // Adding zero turns −0 into 0.
  return Number(digits) + 0
}

/** The decimal mark that these numbers show: `usual` if none tells, and null if they disagree. */
export function decimalMarkOf(numbers: Iterable<string>, usual: DecimalMark | null): DecimalMark | null {
  const shown = new Set<DecimalMark>()
  for (const text of numbers) {
    const fitting = MARKS.filter((mark) => readWith(mark, text) !== undefined)
    if (fitting.length === 1) shown.add(fitting[0])
  }
  return shown.size > 1 ? null : ([...shown][0] ?? usual)
}

/** A number such as 1,234 reads two ways. It counts as a fraction if it has the known `mark`, and is otherwise refused. */
export function readTypedNumber(text: string, mark: DecimalMark | null): number | { fault: string } {
  const [withPoint, withComma] = MARKS.map((each) => readWith(each, text))
  if (withPoint === undefined || withComma === undefined || withPoint === withComma) {
    return withPoint ?? withComma ?? { fault: `Expected a number, but found ${quote(text)}.` }
  }
  if (mark && text.includes(mark)) return mark === '.' ? withPoint : withComma
  const [fraction, whole] = text.includes('.') ? [withPoint, withComma] : [withComma, withPoint]
  return {
    fault: `${quote(text)} could mean ${fraction} or ${whole}. Write ${fraction.toFixed(4)} or ${whole}.`,
  }
}

/** With every digit, and in a form that `readNumber` takes back. */
export const formatExactly: (value: number) => string = numberFormat({ maximumSignificantDigits: 21 })

const POWERS: Record<string, number> = { k: 3, K: 3, M: 6 }

/** A number that stands alone, as Parley prints it or as people shorten it: 750,000, $750000 or 750k. */
export function readNumber(text: string): number | { fault: string; readings?: number[] } {
  const bare = text.trim().replace(/^([-+−–]?)\$ ?/, '$1')
  const power = POWERS[bare.slice(-1)] ?? 0
  const digits = power ? bare.slice(0, -1) : bare
  const [withPoint, withComma] = MARKS.map((mark) => readWith(mark, digits))
  const scaled = (number: number): number => (power ? Number((number * 10 ** power).toPrecision(15)) : number)
  // Whoever types 750.000 is unlikely to mean 750.
  if (Number.isInteger(withPoint) && Math.abs(withComma ?? 0) > Math.abs(withPoint!)) {
    const readings = [withPoint!, withComma!].map(scaled)
    return { fault: `${quote(text)} could mean ${readings.join(' or ')}. Write one of those.`, readings }
  }
  const number = scaled(withPoint ?? withComma ?? NaN)
  return Number.isFinite(number) ? number : { fault: `Expected a number, but found ${quote(text)}.` }
}
