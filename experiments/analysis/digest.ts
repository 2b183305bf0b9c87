// What a report holds when it is not told everything.
import type { Dataset } from '../store/dataset'
import { judgeClaims } from './claims'
import { tabulations } from './frontier'
import { headlineFor, outlineOf, regimesOf } from './outline'
import type { Result } from './question'
import { mapRegimes } from './regime-map'
import { summarise, type Breakdown } from './summary'
import { tournamentReport } from './tournament'

/**
 * The family's headlines fill in what is not given. Their filters apply only along with their axes, and only
 * where no filters are given, so that nothing narrows a question that was asked in full.
 */
export function breakdownsFor(data: Dataset, { metric, by, filters }: Partial<Breakdown>): Breakdown[] {
  const { headlines } = outlineOf(data)
  const metrics = metric ? [metric] : [...new Set(headlines.map((headline) => headline.metric))]
  return metrics.flatMap((name) => {
    const base = headlineFor(headlines, name)
    if (by || filters) return { ...base, by: by ?? base.by, filters: filters ?? {} }
    return [base, ...headlines.filter((other) => other.metric === name && other !== base)]
  })
}

/** Empty if the results bear on none of them. */
export function testedClaims(data: Dataset): Result[] {
  const judged = judgeClaims(data)
  return judged.claims.some(({ judgements }) => judgements.length > 0) ? [judged] : []
}

/** Each chart with the map of its regimes where agents compete, and then the claims. */
export function fullReport(data: Dataset, breakdowns: readonly Breakdown[]): Result[] {
  const { contest } = data.family
  const tournament = contest ? tournamentReport(data, contest, breakdowns[0].filters) : []
  const charts = breakdowns.flatMap((breakdown): Result[] => {
    const map = mapRegimes(data, regimesOf(breakdown))
    return [summarise(data, breakdown), ...(map.regimes.some(({ lead }) => lead) ? [map] : [])]
  })
  return [...tournament, ...charts, ...tabulations(data), ...testedClaims(data)]
}
