// Every format in which results can be written. Those that draw load ECharts only when asked for.
import { notesOf, type Result } from '../analysis/view'
import type { Store } from '../store/database'
import type { Sweep } from '../store/sweeps'
import { resultsLatex } from './latex'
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
    rows: results.flatMap(({ records }) => records),
    notes: results.map((result) => `${result.title}. ${notesOf(result)}`),
  }
  return `${JSON.stringify(report, null, 2)}\n`
}

async function svg({ results: [first] }: Report): Promise<string> {
  const [{ figureSvg }, { printedChart }] = await Promise.all([import('./svg'), import('../analysis/charts')])
  return figureSvg(printedChart(first))
}

export const REPORT_WRITERS = {
  table: ({ results }) => results.map(resultText).join('\n'),
  csv: ({ results }) => recordsCsv(results.flatMap(({ records }) => records)),
  json,
  latex: ({ results }) => resultsLatex(results),
  svg,
  html: async ({ store, sweeps, results }) =>
    (await import('./html-report')).htmlReport(store, sweeps, results),
} satisfies Record<string, (report: Report) => string | Promise<string>>

export type ReportFormat = keyof typeof REPORT_WRITERS
export const REPORT_FORMATS = Object.keys(REPORT_WRITERS) as ReportFormat[]
