import { printable } from '../../engine/input/words'
import type { Section } from '../analysis/tables'
import { notesOf, type Result } from '../analysis/view'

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
  χ: '$\\chi$',
  '²': '$^2$',
  '±': '$\\pm$',
  '½': '$\\frac{1}{2}$',
}

/** At the start of a row, a bracket or a star would be read as an argument of the line break before it. */
export const escapeLatex = (text: string): string =>
  printable(text)
    .replace(/[\\~^<>|×·−–χ²±½&%$#_{}]/g, (character) => COMMANDS[character] ?? `\\${character}`)
    .replace(/^\s*[[*]/, '{}$&')

function sectionLatex(result: Result, { title, table: { columns, rows } }: Section): string {
  const heading = [result.title, title].filter(Boolean).join(': ')
  const line = (cells: readonly string[]): string => `    ${cells.join(' & ')} \\\\`
  const typeset = (cell: string, i: number): string =>
    columns[i].numeric ? escapeLatex(cell.replace(/-(?=\d)/g, '−')) : escapeLatex(cell)
  return [
    '% Needs \\usepackage{booktabs,graphicx}',
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escapeLatex(`${heading}. ${notesOf(result)}`)}}`,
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

export const resultLatex = (result: Result): string =>
  result.sections.map((section) => sectionLatex(result, section)).join('\n')
