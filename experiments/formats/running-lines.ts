// A PDF's running heads, page numbers and scanners' stamps, which would break every sentence that crosses a page.
import { rollup } from 'd3-array'

/** Lines at each end of a page that can be running ones. */
const MARGIN = 3
const LONGEST = 150
/** Less than half, since odd and even pages may differ. */
const SHARE = 0.4
/** A line that counts with the pages needs no more than this, so a chapter's own head is found too. */
const COUNTED = 3

/** A line recurs as it stands, or with one number that goes up with the page. */
function formsOf(line: string, page: number): string[] {
  if (line.length > LONGEST) return []
  const numbered = [...line.matchAll(/\d+/g)].map(
    ({ 0: digits, index }) =>
      `${line.slice(0, index)}\n${+digits - page}\n${line.slice(index + digits.length)}`,
  )
  return [line, ...numbered]
}

export function withoutRunningLines(texts: readonly string[]): string[] {
  const pages = texts.map((text) => (text ? text.split('\n') : []))
  const atEdges = pages.flatMap((lines, page) => [
    ...new Set([...lines.slice(0, MARGIN), ...lines.slice(-MARGIN)].flatMap((line) => formsOf(line, page))),
  ])
  const counts = rollup(
    atEdges,
    ({ length }) => length,
    (form) => form,
  )
  const least = Math.max(2, SHARE * pages.length)
  return pages.map((lines, page) => {
    const isRunning = (line?: string): boolean =>
      line !== undefined &&
      formsOf(line, page).some(
        (form) => counts.get(form)! >= (form === line ? least : Math.min(least, COUNTED)),
      )
    for (let n = 0; n < MARGIN && isRunning(lines.at(0)); n++) lines.shift()
    for (let n = 0; n < MARGIN && isRunning(lines.at(-1)); n++) lines.pop()
    return lines.join('\n')
  })
}
