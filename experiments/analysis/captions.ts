// The words that go with a result wherever it is shown.
import { plural } from '../../engine/input/words'
import type { Axis } from '../spec/axes'
import type { Context } from './context'
import { ALPHA, describeIntervals, describeSize } from './estimate'
import { isTabulation } from './frontier/views'
import type { PairedComparison } from './paired'
import type { Result } from './question'
import type { RegimeMap } from './regime-map'
import type { Summary } from './summary'
import { isTournament } from './tournament/views'
import { describeTournament, tournamentTitle } from './tournament/wording'

const CLAIM_METHOD =
  `Each check is a two-sided paired t test by seed at the ${ALPHA * 100}% level, Holm-adjusted within its claim ` +
  'and rule set. A claim is held if all its checks hold, reversed if any is significant the other way, and ' +
  'otherwise inconclusive.'

const splitBy = (axes: readonly Axis[]): string =>
  axes.length > 0 ? ` by ${axes.map(({ label }) => label).join(' × ')}` : ''

export function titleOf(result: Result): string {
  switch (result.view) {
    case 'means':
      return `${result.metric.label}${splitBy(result.by)}`
    case 'distribution':
      return `Distribution of ${result.metric.label}${splitBy(result.by)}`
    case 'map':
      return `${result.metric.better ? 'Best' : 'Highest'} agent on ${result.metric.label}${splitBy(result.by)}`
    case 'paired':
      return `${result.metric.label}: ${result.a.label} against ${result.b.label}`
    case 'claims':
      return "The paper's claims"
    case 'deviation':
    case 'targets':
      return result.title
    default:
      return tournamentTitle(result)
  }
}

/** Such as "L1 error (lower is better)". */
export const metricTitle = ({ metric }: Context): string =>
  metric.better ? `${metric.label} (${metric.better} is better)` : metric.label

function describeSummary({ view, points, by, ownScales }: Summary): string[] {
  if (!points.some(({ n }) => n > 0)) return []
  const size = describeSize(points, 'episode')
  const method =
    view === 'means'
      ? [`Means, each of ${size}.`, ...describeIntervals(points)]
      : [`Boxes show the median and quartiles, and whiskers the 5th and 95th percentiles, each of ${size}.`]
  return ownScales && by.length > 1 ? [...method, 'Each panel has its own scale.'] : method
}

function describeMap({ regimes }: RegimeMap): string[] {
  const margins = regimes.flatMap(({ lead }) => lead?.margin ?? [])
  if (margins.length === 0) return []
  return [
    `A margin is the mean lead over the runner-up on the same games, ${describeSize(margins, 'game')}.`,
    `A lead is significant if it holds against every rival by a paired t test by seed at the ${ALPHA * 100}% level, ` +
      `Holm-adjusted over the map.`,
    ...describeIntervals(margins),
  ]
}

function describePaired({ a, b, overall, parts, games, metric }: PairedComparison): string[] {
  if (overall.n === 0) return ['They have no game in common.']
  return [
    `Differences are ${a.label} minus ${b.label} on the same games, ${describeSize([overall], 'game')}.`,
    `A win is a game on which ${a.label} is ${metric.better ?? 'higher'}.`,
    `p is from a two-sided paired t test by seed${parts.length > 1 ? ', Holm-adjusted among the parts' : ''}.`,
    ...describeIntervals([overall, ...parts]),
    ...(games.length < overall.n
      ? [`The plot shows a fixed sample of ${plural(games.length, 'game')}.`]
      : []),
  ]
}

/** The method, the n and the scope. Caveats are kept apart. */
export function captionOf(result: Result): string {
  if (result.view === 'claims') {
    const checks = result.claims.flatMap((claim) => claim.judgements.flatMap((judgement) => judgement.checks))
    return [CLAIM_METHOD, ...describeIntervals(checks)].join(' ')
  }
  if (isTabulation(result)) return result.caption
  if (isTournament(result)) return [...describeTournament(result), ...result.scope].join(' ')
  const method =
    result.view === 'map'
      ? describeMap(result)
      : result.view === 'paired'
        ? describePaired(result)
        : describeSummary(result)
  return [...method, ...result.scope].join(' ')
}

/** All that must travel with an exported figure or table. */
export const notesOf = (result: Result): string => [captionOf(result), ...result.caveats].join(' ')
