// Results as flat rows for programs to read, unrounded. The column names are a promise: see docs/comparing.md.
import type { Level } from '../spec/axes'
import type { Context } from './context'
import type { Estimate, Lacking } from './estimate'
import type { Result } from './question'
import { tournamentRecords } from './tournament/records'

export type FlatRecord = Record<string, Level>

/** The metric, and the axes that the filters fix. */
const scopeOf = ({ metric, filters }: Context): FlatRecord => ({
  metric: metric.name,
  ...Object.fromEntries(
    Object.entries(filters).flatMap(([axis, kept]) => (kept.length === 1 ? [[axis, kept[0]]] : [])),
  ),
})

const NO_ESTIMATE: Estimate = { mean: null, low: null, high: null, interval: 'no values', n: 0, seeds: 0 }

function figuresOf(name: string, estimate: Estimate, { failed, unplayed }: Lacking): FlatRecord {
  const { mean, low, high, interval, n, seeds } = estimate
  return { [name]: mean, low, high, interval, n, seeds, failed, unplayed }
}

export function recordsOf(result: Result): FlatRecord[] {
  switch (result.view) {
    case 'means':
    case 'distribution':
      return result.points.map((point) => ({
        ...scopeOf(result),
        ...point.levels,
        ...figuresOf('mean', point, point),
        ...point.spread,
      }))
    case 'map':
      return result.regimes.map(({ levels, lead, outcome, ...lacking }) => ({
        ...scopeOf(result),
        ...levels,
        leader: lead && result.series[lead.leader].label,
        runner_up: lead && result.series[lead.runnerUp].label,
        ...figuresOf('margin', lead?.margin ?? NO_ESTIMATE, lacking),
        p: lead?.p ?? null,
        outcome,
      }))
    case 'paired':
      return [result.overall, ...result.parts].map((row) => ({
        ...scopeOf(result),
        ...Object.fromEntries(result.by.map(({ name }) => [name, row.levels[name] ?? null])),
        a: result.a.label,
        b: result.b.label,
        mean_a: row.meanA,
        mean_b: row.meanB,
        ...figuresOf('difference', row, row),
        p: row.p,
        wins: row.wins,
        ties: row.ties,
        losses: row.losses,
      }))
    case 'deviation':
    case 'targets':
      return result.records
    case 'claims':
      return result.claims.flatMap(({ text, judgements }) =>
        judgements.flatMap(({ condition, verdict, checks }) =>
          checks.map((check) => ({
            claim: text,
            condition,
            claim_verdict: verdict,
            games: check.games,
            metric: check.metric.name,
            a: check.a,
            b: check.b,
            expected_sign: check.expected,
            ...figuresOf('difference', check, check),
            p: check.p,
            verdict: check.verdict,
          })),
        ),
      )
    default:
      return tournamentRecords(result)
  }
}
