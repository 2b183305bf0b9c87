// Results as floating tables. A float cannot break across pages, so a long table is cut into several that share one
// number. Unlike longtable, that also works in two columns, and lets a wide table be scaled to the line.
import { chunk } from 'es-toolkit'
import type { Section, TextTable } from '../analysis/tables'
import { notesOf, type Result } from '../analysis/view'
import { CHARACTER_MACRO, escapeLatex } from './latex-text'

/** What fits beside a table's head on a page of the class `article` at 12 points, and on a line of one of two columns. */
const PAGE = { lines: 32, letters: 45 }
const FEWEST_ROWS = 4

/** LaTeX stops with an error once too many floats wait for a page. */
const MOST_WAITING = 16

function float(caption: string, { columns, rows }: TextTable): string {
  const line = (cells: readonly string[]): string => `    ${cells.join(' & ')} \\\\`
  const typeset = (cell: string, i: number): string =>
    columns[i].numeric ? escapeLatex(cell.replace(/-(?=\d)/g, '−')) : escapeLatex(cell)
  return [
    '\\begin{table}',
    '  \\centering',
    `  ${caption}`,
    '  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `  \\begin{tabular}{${columns.map(({ numeric }) => (numeric ? 'r' : 'l')).join('')}}`,
    '    \\toprule',
    line(columns.map(({ title }) => escapeLatex(title))),
    '    \\midrule',
    ...rows.map(({ cells }) => line(cells.map(typeset))),
    '    \\bottomrule',
    '  \\end{tabular}}',
    '\\end{table}',
    '',
  ].join('\n')
}

const roomBeneath = (caption: string): number =>
  Math.max(FEWEST_ROWS, PAGE.lines - Math.ceil(caption.length / PAGE.letters))

function floatsOf(result: Result, { title, table: { columns, rows } }: Section): string[] {
  const heading = [result.title, title].filter(Boolean).join(': ')
  const [caption, continued] = [`${heading}. ${notesOf(result)}`, `${heading} (continued).`]
  const room = roomBeneath(caption)
  return [
    float(`\\caption{${escapeLatex(caption)}}`, { columns, rows: rows.slice(0, room) }),
    ...chunk(rows.slice(room), roomBeneath(continued)).map((rows) =>
      float(`\\addtocounter{table}{-1}\\caption[]{${escapeLatex(continued)}}`, { columns, rows }),
    ),
  ]
}

export function resultsLatex(results: readonly Result[]): string {
  const floats = results.flatMap((result) => result.sections.flatMap((section) => floatsOf(result, section)))
  const body = chunk(floats, MOST_WAITING)
    .map((some) => some.join('\n'))
    .join('\\clearpage\n\n')
  const macro = body.includes('\\parleychar')
    ? ['% A character that this document has no font for is printed as its code point.', CHARACTER_MACRO]
    : []
  return ['% Needs \\usepackage{booktabs,graphicx}', ...macro, body].join('\n')
}
