import { atField, InputError } from '../../engine/input/errors'
import { choice } from '../../engine/input/schema'
import { foldCase } from '../../engine/input/words'
import { findAxis, parseFilters } from '../../experiments/analysis/axes'
import { breakdownsFor, fullReport, testedClaims } from '../../experiments/analysis/digest'
import { tabulate, tabulatedViews, tabulations } from '../../experiments/analysis/frontier'
import { TABULATED_VIEWS } from '../../experiments/analysis/frontier/views'
import { selectCells } from '../../experiments/analysis/groups'
import { findMetric } from '../../experiments/analysis/metrics'
import { regimesOf } from '../../experiments/analysis/outline'
import type { Result } from '../../experiments/analysis/question'
import { countMeans, summarise, type Breakdown } from '../../experiments/analysis/summary'
import { answerTournament, tournamentReport } from '../../experiments/analysis/tournament'
import { contestMetrics, contestOf } from '../../experiments/analysis/tournament/arena'
import { TOURNAMENT_VIEWS, usualMetric } from '../../experiments/analysis/tournament/views'
import { REPORT_FORMATS, REPORT_WRITERS, type ReportFormat } from '../../experiments/reports/report'
import { resultText } from '../../experiments/reports/terminal'
import { withDataset } from '../../experiments/store/columns'
import type { Store } from '../../experiments/store/database'
import type { Dataset } from '../../experiments/store/dataset'
import { sweepNamed } from '../../experiments/store/sweeps'
import { notify, parseFlag, withStore, type StoreOption } from './inputs'

interface ReportFlags extends StoreOption {
  view?: string
  metric?: string
  by?: string
  where?: string[]
  format?: string
}

/** Longer than this, a summary would scroll the run's own messages away. */
const SHORT_SUMMARY = 60

function readFlags(data: Dataset, { metric, by, where }: ReportFlags): Partial<Breakdown> {
  const axisNames = (list: string): string[] =>
    list.split(',').flatMap((name) => (name.trim() ? findAxis(data.axes, name).name : []))
  const filters = where && atField(['--where'], () => parseFilters(data.axes, where))
  if (filters && selectCells(data.cells, filters).length === 0) {
    throw new InputError([{ path: ['--where'], message: 'No episode meets all these conditions. Drop one.' }])
  }
  return {
    metric: metric === undefined ? metric : atField(['--metric'], () => findMetric(data.family, metric).name),
    by: by === undefined ? by : atField(['--by'], () => axisNames(by)),
    filters,
  }
}

function resultsFor(data: Dataset, asked: Partial<Breakdown>, format: ReportFormat): Result[] {
  const breakdowns = breakdownsFor(data, asked)
  if (format === 'html') return fullReport(data, breakdowns)
  const summaries = breakdowns.map((breakdown) => summarise(data, breakdown))
  // Filters can leave a headline nothing to measure, as with L1 error on games that were not solved.
  const measured = summaries.filter(({ applies }) => applies)
  const everything = format === 'table' && Object.values(asked).every((given) => given === undefined)
  return [
    ...(measured.length > 0 ? measured : summaries),
    ...(everything ? [...tabulations(data), ...testedClaims(data)] : []),
  ]
}

const NEEDED = {
  deviation: 'No seat switches agent in this sweep. Run one with "seating: deviation".',
  targets: 'This sweep lacks agents that the targets are about. Run the preset "frontier".',
}

/** Null unless the flags ask for a view that is a table alone. */
function tabulationFor(data: Dataset, flags: ReportFlags): Result[] | null {
  const byMetric = foldCase(flags.metric ?? '') === 'deviation_gain'
  const asked = flags.view ?? (byMetric ? 'deviation' : undefined)
  if (asked === undefined || data.family.contest) return null
  const view = parseFlag('--view', choice(TABULATED_VIEWS), asked)
  if (!tabulatedViews(data).includes(view)) throw new InputError(NEEDED[view])
  const { metric, by, filters } = readFlags(data, { ...flags, metric: byMetric ? undefined : flags.metric })
  if (metric !== undefined) throw new InputError('--metric: This view has its own measures. Leave it out.')
  if (view === 'targets' && (by ?? filters))
    throw new InputError('The targets choose their own games. Leave out --by and --where.')
  return [tabulate(data, view, { by: by ?? [], filters: filters ?? {} })]
}

/** A two-sided sweep is reported as a tournament, unless the flags ask for means by some axes. Null if they do. */
function tournamentFor(
  data: Dataset,
  { view, metric, by, where }: ReportFlags,
  format: ReportFormat,
): Result[] | null {
  const ranked = data.family.contest && contestMetrics(data.family.contest).map(({ name }) => name)
  if (
    view === undefined &&
    (!ranked || by !== undefined || format === 'html' || (metric && !ranked.includes(foldCase(metric))))
  )
    return null
  const contest = atField(['--view'], () => contestOf(data.family))
  if (by !== undefined) throw new InputError('--by: A tournament is always split by game. Leave it out.')
  const { filters = {} } = readFlags(data, { where })
  const all =
    view === undefined && metric === undefined && format === 'table'
      ? tournamentReport(data, contest, filters)
      : []
  if (all.length > 0) return all
  const chosen = parseFlag('--view', choice(TOURNAMENT_VIEWS), view ?? TOURNAMENT_VIEWS[0])
  const result = answerTournament(data, chosen, {
    metric: metric ?? usualMetric(contest, chosen),
    by: [],
    filters,
  })
  if (!result.applies) notify([`No episode here has what the ${chosen} of ${result.metric.name} needs.`])
  return [result]
}

export async function report(name: string, flags: ReportFlags): Promise<void> {
  const format = parseFlag('--format', choice(REPORT_FORMATS), flags.format ?? 'table')
  await withStore(flags, async (store) => {
    const sweep = sweepNamed(store, name)
    const results = withDataset(
      store,
      [sweep.id],
      (data) =>
        tabulationFor(data, flags) ??
        tournamentFor(data, flags, format) ??
        resultsFor(data, readFlags(data, flags), format),
    )
    // A CSV file has no room for them.
    if (format === 'csv')
      notify([...new Set(results.flatMap((r) => [...('scope' in r ? r.scope : []), ...r.caveats]))])
    process.stdout.write(await REPORT_WRITERS[format]({ store, sweeps: [sweep], results }))
  })
}

/** The headline tables, for the end of a run. */
export function printSummary(store: Store, sweepId: number): void {
  const tables = withDataset(store, [sweepId], (data) => {
    const { contest } = data.family
    if (contest) {
      if (data.cells.length > SHORT_SUMMARY ** 2) return []
      return [
        resultText(answerTournament(data, 'leaderboard', { metric: contest.scores[0], by: [], filters: {} })),
      ]
    }
    const means = breakdownsFor(data, {}).flatMap((headline) => {
      const short = [regimesOf(headline), { ...headline, by: [] }].find(
        (b) => countMeans(data, b) <= SHORT_SUMMARY,
      )
      return short ? resultText(summarise(data, short)) : []
    })
    return data.cells.length > SHORT_SUMMARY ** 2 ? means : [...means, ...tabulations(data).map(resultText)]
  })
  process.stdout.write(
    tables.join('\n') || 'There are too many variants to list here. See "parley report".\n',
  )
}
