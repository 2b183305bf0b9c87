// Every format in which results can be written. Those that draw load ECharts only when asked for.
import { InputError } from '../../engine/input/errors'
import { notesOf, titleOf } from '../analysis/captions'
import { isTabulation } from '../analysis/frontier/views'
import type { Result } from '../analysis/question'
import { recordsOf } from '../analysis/records'
import type { Store } from '../store/database'
import type { Sweep } from '../store/sweeps'
import { resultLatex } from './latex'
import { recordsCsv } from './result-csv'
import { resultText } from './terminal'

export interface Report {
  store: Store
  sweeps: Sweep[]
  results: Result[]
}

function json({ sweeps, results }: Report): string {
  const report = {
    version: 1,
    sweeps: sweeps.map(({ name }) => name),
    rows: results.flatMap(recordsOf),
    notes: results.map((result) => `${titleOf(result)}. ${notesOf(result)}`),
  }
  return `${JSON.stringify(report, null, 2)}\n`
}

async function svg({ results: [first] }: Report): Promise<string> {
  if (first.view === 'claims') throw new InputError('Claims have no chart. Export them as a table.')
  if (isTabulation(first)) throw new InputError('This view has no chart. Export it as a table.')
  if (first.view === 'bias') throw new InputError('The bias report has no chart. Export it as a table.')
  const [{ figureSvg }, { printedChart }] = await Promise.all([import('./svg'), import('../analysis/charts')])
  return figureSvg(printedChart(first))
}

export const REPORT_WRITERS = {
  table: ({ results }) => results.map(resultText).join('\n'),
  csv: ({ results }) => recordsCsv(results.flatMap(recordsOf)),
  json,
  latex: ({ results }) => results.map(resultLatex).join('\n'),
  svg,
  html: async ({ store, sweeps, results }) =>
    (await import('./html-report')).htmlReport(store, sweeps, results),
} satisfies Record<string, (report: Report) => string | Promise<string>>

export type ReportFormat = keyof typeof REPORT_WRITERS
export const REPORT_FORMATS = Object.keys(REPORT_WRITERS) as ReportFormat[]
