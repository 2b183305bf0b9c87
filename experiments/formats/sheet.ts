// A CSV file as a spreadsheet shows it: rows of text under a header.
import { CsvError, parse, type Options } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { InputError } from '../../engine/input/errors'
import { formatCount } from '../../engine/input/words'

const DELIMITERS = [',', ';', '\t']
const MAX_TITLE_ROWS = 100
/** How much of a file is searched for its header. */
const TOP_CHARACTERS = 500_000
const MAX_LINES = 100_000
const SEPARATOR_LINE = /^"?sep=([,;\t|:^~])"?[,;\t ]*(\r\n|\n|\r)/i
const OPTIONS: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
}
/** For text such as `"No" means no`, which only begins with a quotation. */
const LOOSE_QUOTES: Options = { trim: false, ltrim: true }

export interface SheetRow {
  /** Counted from 1, as a spreadsheet does. */
  number: number
  cells: string[]
}

export interface Sheet {
  delimiter: string
  header: SheetRow
  /** The rows below the header, without blank ones and repeats of the header. */
  rows: SheetRow[]
}

// An apostrophe keeps a spreadsheet from running a name as a formula. A name that already looks guarded gets
// one more, so that taking one off always gives the name back.
const FORMULA = /^'*[=+\-@＝＋－＠]/
const guard = (text: string): string => (FORMULA.test(text) ? `'${text}` : text)
const unguard = (text: string): string => (text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text)

export const columnLetters = (index: number): string =>
  (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))

function records(text: string, options: Options): string[][] {
  try {
    return parse(text, { ...OPTIONS, ...options }).map((cells) => cells.map((cell) => unguard(cell.trim())))
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    if (error.code === 'CSV_NON_TRIMABLE_CHAR_AFTER_CLOSING_QUOTE')
      return records(text, { ...options, ...LOOSE_QUOTES })
    const place = `row ${Number(error.records) + 1}, column ${columnLetters(Number(error.index))}`
    const message = 'A quotation mark opens this cell and does not close it. Close it, or remove it.'
    throw new InputError([{ path: [place], message }])
  }
}

export const hasTooManyLines = (text: string): boolean =>
  text.trimEnd().split(/\r\n|\n|\r/, MAX_LINES + 1).length > MAX_LINES

/** A spreadsheet can save a million empty rows below a table. */
function withoutEmptyEnd(text: string): string {
  let end = text.length
  while (end > 0 && ',;\t \r\n'.includes(text[end - 1])) end--
  const rest = text.slice(end).search(/[\r\n]/)
  return rest < 0 ? text : text.slice(0, end + rest)
}

/** Null if no row near the top is a header, whatever the delimiter. */
export function readSheet(given: string, isHeader: (cells: string[]) => boolean): Sheet | null {
  const withoutMark = given.replace(/^\uFEFF/, '')
  const declared = SEPARATOR_LINE.exec(withoutMark)
  const text = withoutEmptyEnd(withoutMark.slice(declared?.[0].length))
  for (const delimiter of declared ? [declared[1], ...DELIMITERS] : DELIMITERS) {
    const search = { delimiter, to: MAX_TITLE_ROWS, skip_records_with_error: true }
    const finds = (options: Options): boolean =>
      records(text.slice(0, TOP_CHARACTERS), options).some(isHeader)
    if (!finds(search) && !finds({ ...search, ...LOOSE_QUOTES })) continue
    if (hasTooManyLines(text))
      throw new InputError(
        `A table has at most ${formatCount(MAX_LINES)} lines. Remove some, or use a game file.`,
      )
    const all = records(text, { delimiter }).map((cells, index) => ({ number: index + 1, cells }))
    const at = all.findIndex(({ cells }) => isHeader(cells))
    const headings = all[at].cells.join('\0')
    const rows = all.slice(at + 1).filter(({ cells }) => cells.some(Boolean) && cells.join('\0') !== headings)
    return { delimiter, header: all[at], rows }
  }
  return null
}

/** The byte order mark makes Excel read the file as UTF-8. */
export const writeSheet = (rows: (string | number)[][]): string =>
  stringify(rows, { bom: true, quoted_match: /[;\t\r]/, cast: { string: guard } })
