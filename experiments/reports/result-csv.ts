import { stringify, type Options } from 'csv-stringify/sync'
import type { FlatRecord } from '../analysis/records'
import type { EpisodeRows, Field } from '../store/episode-rows'

/**
 * Text that a spreadsheet would run as a formula gains an apostrophe. Negative numbers stay as they are. Where a
 * spreadsheet splits rows at semicolons or tabs, one outside quotation marks would begin a cell, which could be a formula.
 */
const CSV: Options = { escape_formulas: true, quoted_match: /[;\t\r]/, cast: { boolean: String } }

export function recordsCsv(records: readonly FlatRecord[]): string {
  const columns: string[] = []
  // A column that only some records have goes after the one that precedes it there.
  for (const names of new Set(records.map((record) => JSON.stringify(Object.keys(record))))) {
    ;(JSON.parse(names) as string[]).forEach((name, i, all) => {
      if (!columns.includes(name)) columns.splice(columns.indexOf(all[i - 1]) + 1, 0, name)
    })
  }
  return stringify([...records], { ...CSV, columns, header: true })
}

/** Such as a key, a name or a list of numbers. It needs no apostrophe, and quotation marks only for a comma. */
const PLAIN = /^[\w[][\w .,+\-[\]]*$/

/** The library takes ten times as long over a field, so it is given only those that may need its rules. */
function csvField(value: Field | undefined): string {
  if (typeof value === 'number') return String(value)
  if (value === null || value === undefined) return ''
  if (typeof value === 'string' && PLAIN.test(value)) return value.includes(',') ? `"${value}"` : value
  return stringify([[value]], { ...CSV, eof: false })
}

/** The rows of a table. `lists` spares the making of an object for each. */
export type CsvRows = Pick<EpisodeRows, 'columns' | 'pages'> & Partial<Pick<EpisodeRows, 'lists'>>

function* listsOf({ columns, pages }: CsvRows): Iterable<Field[][]> {
  for (const page of pages) yield page.map((row) => columns.map((name) => row[name]))
}

/** `prose` is what people and models wrote. It gets a byte order mark, which makes Excel read it as UTF-8. */
export function* episodesCsv(rows: CsvRows, { prose = false } = {}): Iterable<string> {
  yield stringify([rows.columns], { ...CSV, bom: prose })
  // Most fields are the same as in the row above.
  const fields = rows.columns.map(() => '')
  let above: Field[] = []
  for (const page of rows.lists ?? listsOf(rows)) {
    let text = ''
    for (const row of page) {
      for (let at = 0; at < fields.length; at++) if (row[at] !== above[at]) fields[at] = csvField(row[at])
      text += `${fields.join()}\n`
      above = row
    }
    yield text
  }
}
