// One page that needs no network and runs no script.
import { InputError } from '../../engine/input/errors'
import { formatCount } from '../../engine/input/words'
import { chartOf, PRINT } from '../analysis/charts'
import { escapeHtml } from '../analysis/charts/figure'
import type { TextTable } from '../analysis/tables'
import type { Result, ShownClaim } from '../analysis/view'
import { writeYaml } from '../formats/spec-text'
import { portableSpec } from '../run/combine'
import type { Store } from '../store/database'
import { specsOf, type Sweep } from '../store/sweeps'
import { figureSvg } from './svg'

const ROWS_UNFOLDED = 12

const STYLE = `
body { max-width: ${PRINT.width}px; margin: 40px auto; padding: 0 16px; background: #fff; color: ${PRINT.ink.text};
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h2 { margin-top: 44px; font-size: 18px }
h3 { margin: 24px 0 4px; font-size: 15px }
svg { max-width: 100%; height: auto }
table { width: 100%; margin: 12px 0; border-collapse: collapse; font-size: 12.5px; overflow-wrap: normal }
th, td { padding: 4px 8px; border-bottom: 1px solid ${PRINT.ink.grid}; text-align: left }
th { border-color: ${PRINT.ink.axis} }
pre { max-height: 40em; overflow: auto; padding: 12px; background: ${PRINT.ink.neutral}; font-size: 12px; white-space: pre-wrap }
summary { cursor: pointer }
.numeric { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
.note { color: ${PRINT.ink.muted}; font-size: 13px }
.scrolls { overflow-x: auto }`

const lines = (text: string): string => text.split(/\r?\n/).map(escapeHtml).join('\n')
const note = (text: string): string => `<p class="note">${escapeHtml(text)}</p>`

function tableHtml({ columns, rows }: TextTable): string {
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell, i) => `<${tag}${columns[i].numeric ? ' class="numeric"' : ''}>${escapeHtml(cell)}</${tag}>`).join('')}</tr>`
  const head = row(
    'th',
    columns.map(({ title }) => title),
  )
  const body = rows.map(({ cells }) => row('td', cells)).join('\n')
  return `<div class="scrolls"><table><thead>${head}</thead><tbody>\n${body}\n</tbody></table></div>`
}

/** A result too large to draw still has its table. */
function chartHtml(result: Result): string {
  try {
    return `<div role="img" aria-label="${escapeHtml(result.title)}">${figureSvg(chartOf(result, PRINT))}</div>`
  } catch (error) {
    if (error instanceof InputError) return note(error.message)
    throw error
  }
}

function claimHtml({ text, needs, test, judgements }: ShownClaim): string[] {
  return [
    `<h3>${escapeHtml(text)}</h3>`,
    note(test ?? `Not tested: it needs ${needs}.`),
    ...judgements.map(
      ({ condition, verdict, tally, table }) =>
        `<details><summary>${escapeHtml(condition)}: <strong>${verdict}</strong> (${tally})</summary>` +
        `${tableHtml(table)}</details>`,
    ),
  ]
}

function resultHtml(result: Result): string[] {
  const heading = `<h2>${escapeHtml(result.title)}</h2>`
  const notes = [result.caption, ...result.caveats].map(note)
  if (result.claims) return [heading, ...notes, ...result.claims.flatMap(claimHtml)]
  const tables = result.sections.map(({ title = 'Table', table }) => {
    const open = table.rows.length <= ROWS_UNFOLDED ? ' open' : ''
    return `<details${open}><summary>${escapeHtml(title)}</summary>${tableHtml(table)}</details>`
  })
  return [heading, ...(result.chart ? [chartHtml(result)] : []), ...notes, ...tables]
}

function specHtml(store: Store, sweep: Sweep): string[] {
  const spec = portableSpec(store, sweep)
  if (!spec) return []
  const versions = [...new Set(specsOf(store, sweep).map(({ productVersion }) => productVersion))]
  return [
    `<h2>Reproducing ${escapeHtml(sweep.name)}</h2>`,
    note(
      `It was run with Parley ${versions.join(' and ')}. Save this spec as a file, and give it to "parley run".`,
    ),
    `<pre>${lines(writeYaml(spec))}</pre>`,
  ]
}

export function htmlReport(store: Store, sweeps: readonly Sweep[], results: readonly Result[]): string {
  const title = escapeHtml(sweeps.map(({ name }) => name).join(' and '))
  const about = sweeps.flatMap(({ name, done, planned, failed, notes }) => [
    note(
      `${name}: ${formatCount(done)} of ${formatCount(planned)} episodes done, ${formatCount(failed)} failed.`,
    ),
    ...(notes ? [`<p style="white-space: pre-line">${lines(notes)}</p>`] : []),
  ])
  return [
    '<!doctype html>',
    '<html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${title} · Parley report</title><style>${STYLE}</style></head><body>`,
    `<h1>${title}</h1>`,
    ...about,
    ...results.flatMap(resultHtml),
    ...sweeps.flatMap((sweep) => specHtml(store, sweep)),
    '</body></html>\n',
  ].join('\n')
}
