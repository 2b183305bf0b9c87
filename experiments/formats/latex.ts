import { notesOf, titleOf } from '../analysis/captions'
import type { Result } from '../analysis/question'
import { tableOf } from '../analysis/tables'
import { printable } from '../analysis/text'

const COMMANDS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '×': '$\\times$',
  '·': '$\\cdot$',
  '−': '$-$',
  '–': '--',
}

/** At the start of a row, a bracket or a star would be read as an argument of the line break before it. */
export const escapeLatex = (text: string): string =>
  printable(text)
    .replace(/[\\~^<>|×·−–&%$#_{}]/g, (character) => COMMANDS[character] ?? `\\${character}`)
    .replace(/^\s*[[*]/, '{}$&')

export function resultLatex(result: Result): string {
  const { columns, rows } = tableOf(result)
  const line = (cells: readonly string[]): string => `    ${cells.join(' & ')} \\\\`
  const typeset = (cell: string, i: number): string =>
    columns[i].numeric ? escapeLatex(cell.replace(/-(?=\d)/g, '−')) : escapeLatex(cell)
  return [
    '% Needs \\usepackage{booktabs,graphicx}',
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escapeLatex(`${titleOf(result)}. ${notesOf(result)}`)}}`,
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
