import { uniq } from 'es-toolkit'
import { InputError } from '../../engine/input/errors'
import { choice } from '../../engine/input/schema'
import { foldCase } from '../../engine/input/words'
import { axesFor } from '../../experiments/analysis/headlines'
import { countMeans } from '../../experiments/analysis/summary'
import type { Result, ResultView } from '../../experiments/analysis/view'
import { MEANS } from '../../experiments/analysis/views/means'
import {
  answerOrRefusal,
  fullReport,
  questionsFor,
  reportPart,
  viewsIn,
} from '../../experiments/reports/digest'
import { REPORT_FORMATS, REPORT_WRITERS, type ReportFormat } from '../../experiments/reports/report'
import { resultText } from '../../experiments/reports/terminal'
import { answer, VIEW_NAMES, viewNamed, VIEWS } from '../../experiments/reports/views'
import type { Axis } from '../../experiments/spec/axes'
import { withDataset } from '../../experiments/store/columns'
import type { Store } from '../../experiments/store/database'
import type { Dataset } from '../../experiments/store/dataset'
import { notify, parseFlag, sweepWithMetrics, withStore } from './inputs'
import { print } from './output'
import {
  checkAxes,
  checkFlags,
  detectionIn,
  pairFor,
  readFlags,
  tableViewFor,
  type ReportFlags,
} from './report-flags'

/** Longer than this, a summary would scroll the run's own messages away. */
const SHORT_SUMMARY = 60
const MOST_TABLES = 24

function resultsOf(data: Dataset, view: ResultView, flags: ReportFlags): Result[] {
  const reason = view.unavailable?.(data)
  if (reason) throw new InputError(reason)
  const form = view.form(data)
  const metric = view.measure && view.measure === foldCase(flags.metric ?? '') ? undefined : flags.metric
  checkFlags(view, form, { ...flags, metric })
  const asked = readFlags(data, view, { ...flags, metric })
  if (form.axes && asked.by) checkAxes(view, form, asked.by)
  const [questions, detect] = [questionsFor(data, view, asked), detectionIn(flags)]
  if (detect && questions.some(({ metric }) => metric !== questions[0].metric))
    throw new InputError('--detect: A difference is in the units of one metric. Name it with --metric.')
  const results = questions.map((question) =>
    answer(data, { ...question, detect, ...pairFor(data, question, flags) }),
  )
  // Filters can leave a headline nothing to measure, as with L1 error on games that were not solved.
  const measured = results.filter(({ nothing }) => !nothing)
  if (measured.length > 0) return measured
  notify(results.map(({ nothing }) => nothing!))
  return results
}

/** Without --view: an overview or the rankings, where there are any and the flags suit them, and otherwise the means. */
function usualResults(data: Dataset, flags: ReportFlags, format: ReportFormat): Result[] {
  const ofTable = tableViewFor(data, flags)
  if (ofTable) return resultsOf(data, ofTable, flags)
  checkFlags(MEANS, MEANS.form(data), flags)
  if (format === 'html') return fullReport(data, readFlags(data, MEANS, flags))
  const { metric, by, where } = flags
  const whole = format === 'table' && metric === undefined && by === undefined
  const takesFlags = (view: ResultView): boolean =>
    by === undefined &&
    (metric === undefined || !!view.form(data).metrics?.some(({ name }) => name === foldCase(metric)))
  const overviews = viewsIn(data, 'overview').filter(takesFlags)
  if (overviews.length > 0 && metric !== undefined) return resultsOf(data, overviews[0], flags)
  const overview =
    overviews.length > 0 ? reportPart(data, 'overview', readFlags(data, overviews[0], flags).filters) : []
  if (overview.length > 0) return whole && !where ? [...overview, ...reportPart(data, 'tables')] : overview
  const ranking = viewsIn(data, 'rankings').at(0)
  if (ranking && takesFlags(ranking)) {
    const rankings = whole ? reportPart(data, 'rankings', readFlags(data, ranking, flags).filters) : []
    return rankings.length > 0 ? rankings : resultsOf(data, ranking, flags)
  }
  const means = resultsOf(data, MEANS, flags)
  return whole && !where ? [...means, ...reportPart(data, 'tables'), ...reportPart(data, 'claims')] : means
}

export const report = (name: string, flags: ReportFlags): Promise<void> =>
  writeReport(name, flags, (text) => print(text, flags))

export async function writeReport(
  name: string,
  flags: ReportFlags,
  write: (text: string, axes: readonly Axis[]) => unknown,
): Promise<void> {
  const format = parseFlag('--format', choice(REPORT_FORMATS), flags.format ?? 'table')
  const view =
    flags.view === undefined
      ? VIEWS.find(({ measure }) => measure === foldCase(flags.metric ?? ''))
      : viewNamed(parseFlag('--view', choice(VIEW_NAMES), flags.view))
  await withStore(flags, async (store) => {
    const sweep = await sweepWithMetrics(store, name)
    const { results, axes } = withDataset(store, [sweep.id], (data) => ({
      results: view ? resultsOf(data, view, flags) : usualResults(data, flags, format),
      axes: data.axes,
    }))
    for (const { text, extendTo } of results.flatMap(({ seedPlan }) => seedPlan ?? [])) {
      const extend =
        extendTo && sweep.hasSpec ? ` To extend it, run the sweep again with --seeds ${extendTo}.` : ''
      notify([text + extend])
    }
    // A CSV file has no room for them.
    if (format === 'csv') notify(uniq(results.flatMap(({ scope, caveats }) => [...scope, ...caveats])))
    await write(await REPORT_WRITERS[format]({ store, sweeps: [sweep], results }), axes)
  })
}

/** Any overview, the first ranking, or else the headline means, as far as they are short. */
function shortResults(data: Dataset): Result[] {
  const isSmall = data.cells.length <= SHORT_SUMMARY ** 2
  const ranking = viewsIn(data, 'rankings').at(0)
  if (ranking) {
    const result = answerOrRefusal(
      data,
      questionsFor(data, viewsIn(data, 'overview').at(0) ?? ranking, {})[0],
    )
    return result.sections.length > 0 && result.sections.length <= MOST_TABLES ? [result] : []
  }
  const overview = isSmall ? reportPart(data, 'overview') : []
  if (overview.length > 0) return overview
  const means = questionsFor(data, MEANS, {}).flatMap((headline) => {
    const by = [axesFor('grid', headline), []].find(
      (by) => countMeans(data, { ...headline, by }) <= SHORT_SUMMARY,
    )
    return by ? answer(data, { ...headline, by }) : []
  })
  return isSmall ? [...means, ...reportPart(data, 'tables')] : means
}

/** For the end of a run. */
export function printSummary(store: Store, sweepId: number): Promise<void> {
  const tables = withDataset(store, [sweepId], shortResults).map(resultText)
  return print(tables.join('\n') || 'There are too many variants to list here. See "parley report".\n')
}
