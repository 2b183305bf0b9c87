import { greatest, least, max } from 'd3-array'
import { uniq } from 'es-toolkit'
import { TOLERANCE } from '../../../engine/input/numbers'
import { listed } from '../../../engine/input/words'
import type { Axis } from '../../spec/axes'
import type { Dataset } from '../../store/dataset'
import { narrow, type Levels } from '../axes'
import { contextOf, hasValues, type Context } from '../context'
import {
  ALPHA,
  describeIntervals,
  describeSize,
  digitsFor,
  formatP,
  isSignificant,
  NO_ESTIMATE,
  withLacking,
  type Estimate,
} from '../estimate'
import {
  agentAxes,
  conditionAxes,
  groupCells,
  restrictAxes,
  selectCells,
  seriesOf,
  type Group,
  type Series,
} from '../groups'
import { headlineForm } from '../headlines'
import { directionOf, findMetric } from '../metrics'
import { Matcher, type Contrast } from '../pairs'
import { estimateFields, scopeFields, type FlatRecord } from '../records'
import { basisIn, basisOfMean, lackingIn, sourceOf, type Basis, type Link } from '../sources'
import { estimate, holm, meanOf } from '../statistics'
import { findAxes, refuseTooMany, type Breakdown } from '../summary'
import { splitBy, TableBuilder, type TextTable } from '../tables'
import type { ResultView } from '../view'

export interface Lead {
  /** Places in the map's series. */
  leader: number
  runnerUp: number
  /** The rivals that are level with the leader. */
  level: number[]
  /** The leader's advantage over the runner-up, on the games that both played. */
  margin: Estimate
  /** The largest of its p-values against each rival, Holm-adjusted over the map. */
  p: number | null
}

export interface Regime extends Basis {
  levels: Levels
  outcome: 'significant' | 'not significant' | 'not tested' | 'tie' | 'no rival' | 'no values'
  lead: Lead | null
  /** Why there is no test, where the outcome does not say so itself. */
  untested: string | null
  /** To its episodes, in a map that is put together from several. */
  link?: Link
}

export interface RegimeMap extends Context {
  /** Across, then down. */
  by: Axis[]
  /** Protocols, rule sets and sweeps each get a panel, since only agents compete. */
  panelAxes: Axis[]
  series: Series[]
  regimes: Regime[]
  /** Its chart breaks long names into lines, where others cut them short. */
  wrapsNames?: true
}

const MOST_REGIMES = 1000

const isMappable = ({ name }: Axis): boolean => name !== 'agent'

interface Match {
  rival: Group
  contrast: Contrast
  /** NaN if they have no game in common. */
  advantage: number
}

/** The contender whose worst match is best. If all played the same games, it is the one with the best mean. */
function findLeader(
  matcher: Matcher,
  contenders: readonly Group[],
  direction: number,
): { leader: Group; closest: Match; matches: Match[] } | undefined {
  const records = contenders.map((leader) => ({ leader, matches: [] as Match[] }))
  records.forEach((first, i) => {
    for (const second of records.slice(i + 1)) {
      const contrast = matcher.contrast(first.leader.cells, second.leader.cells)
      const advantage = direction * meanOf(contrast.differences)
      first.matches.push({ rival: second.leader, contrast, advantage })
      second.matches.push({ rival: first.leader, contrast, advantage: -advantage })
    }
  })
  const played = records.flatMap((record) => {
    const closest = least(record.matches, (match) => match.advantage)
    return closest ? { ...record, closest } : []
  })
  return greatest(played, ({ closest }) => closest.advantage)
}

/** A leader must beat every rival, so one that cannot be compared with it leaves the lead untested. */
function whyUntested(matches: readonly Match[], describeAbsent: (rival: Group) => string): string | null {
  const absent = matches.filter(({ advantage }) => Number.isNaN(advantage))
  if (absent.length > 0)
    return `no game in common with ${listed(absent.map(({ rival }) => describeAbsent(rival)))}`
  if (matches.some(({ advantage }) => advantage < -TOLERANCE)) return 'no agent leads all the others'
  const untestable = matches.find(({ contrast, advantage }) => contrast.p === null && advantage > TOLERANCE)
  if (!untestable) return null
  return untestable.contrast.differences.sums.length < 2
    ? 'only one seed in common with a rival'
    : 'every seed gives the same lead over a rival'
}

function absenceCaveats(
  series: readonly Series[],
  matches: readonly Match[],
  placeOf: (rival: Group) => number,
): string[] {
  const absent = matches.filter(({ advantage }) => Number.isNaN(advantage))
  const names = listed(uniq(absent.map(({ rival }) => series[placeOf(rival)].label)))
  return names
    ? [
        `A lead must hold against every rival, so it is not tested where the leader has no measured game in common with ${names}. To test the rest, filter out the agents that lack episodes.`,
      ]
    : []
}

/** Which agent leads in each combination of up to two axes, and whether it beats every rival. */
export function mapRegimes(data: Dataset, breakdown: Breakdown): RegimeMap {
  const metric = findMetric(data.family, breakdown.metric)
  const by = findAxes(data, breakdown.by).filter(isMappable).slice(0, 2)
  const cells = selectCells(data.cells, breakdown.filters)
  const panelAxes = conditionAxes(data, groupCells(cells, by), by)
  const groups = groupCells(cells, [...panelAxes, ...by])
  refuseTooMany(groups.length, MOST_REGIMES, 'regimes')
  const telling = agentAxes(data, groups)
  const series = groupCells(cells, telling).map(({ levels }) => seriesOf(telling, levels))
  const placeOf = ({ levels }: Group): number => {
    const { label } = seriesOf(telling, levels)
    return series.findIndex((known) => known.label === label)
  }
  const column = data.column(metric.name)
  const matcher = new Matcher(data, metric.name)
  const direction = directionOf(metric)

  const describeAbsent = (rival: Group): string =>
    withLacking(series[placeOf(rival)].label, lackingIn(data, rival.cells, column))

  const contests = groups.map(({ cells }) => findLeader(matcher, groupCells(cells, telling), direction))
  const leads = contests.map((found): Lead | null => {
    if (!found) return null
    const { leader, closest, matches } = found
    const ps = matches.map(({ contrast, advantage }) => (advantage > 0 ? contrast.p : null))
    const [higher, lower] = direction > 0 ? [leader, closest.rival] : [closest.rival, leader]
    return {
      leader: placeOf(leader),
      runnerUp: placeOf(closest.rival),
      level: matches
        .filter(({ advantage }) => Math.abs(advantage) <= TOLERANCE)
        .map(({ rival }) => placeOf(rival)),
      margin: estimate(matcher.contrast(higher.cells, lower.cells).differences),
      p: ps.includes(null) ? null : max(ps, (p) => p)!,
    }
  })
  const adjusted = holm(leads.map((lead) => lead?.p ?? null))
  const regimes = groups.map(({ levels, cells }, i): Regime => {
    const found = contests[i]
    const basis = found
      ? basisIn(data, cells, column, () =>
          found.matches.flatMap(({ rival }) => matcher.basis(found.leader.cells, rival.cells).listRows()),
        )
      : basisOfMean(data, column, cells)
    const common = { levels, ...basis, untested: null }
    const lead = leads[i] && { ...leads[i], p: adjusted[i] }
    if (!lead)
      return { ...common, lead, outcome: cells.some((c) => hasValues(column, c)) ? 'no rival' : 'no values' }
    if (Math.abs(lead.margin.mean!) <= TOLERANCE) return { ...common, lead, outcome: 'tie' }
    if (lead.p === null)
      return { ...common, lead, outcome: 'not tested', untested: whyUntested(found!.matches, describeAbsent) }
    return { ...common, lead, outcome: isSignificant(lead.p) ? 'significant' : 'not significant' }
  })
  const context = contextOf(data, metric, breakdown.filters, groups)
  return {
    ...context,
    caveats: [
      ...context.caveats,
      ...absenceCaveats(
        series,
        contests.flatMap((found) => found?.matches ?? []),
        placeOf,
      ),
    ],
    by: restrictAxes(by, cells),
    panelAxes: restrictAxes(panelAxes, cells),
    series,
    regimes,
  }
}

export function describeMap({ regimes }: Pick<RegimeMap, 'regimes'>): string[] {
  const margins = regimes.flatMap(({ lead }) => lead?.margin ?? [])
  if (margins.length === 0) return []
  return [
    `A margin is the mean lead over the runner-up on the same games, ${describeSize(margins, 'game')}.`,
    `A lead is significant if it holds against every rival by a paired t test by seed at the ${ALPHA * 100}% level, ` +
      `Holm-adjusted over the map.`,
    ...describeIntervals(margins),
  ]
}

function mapTable({ by, panelAxes, series, regimes, filters }: RegimeMap): TextTable {
  const digits = digitsFor(regimes.map(({ lead }) => lead?.margin.mean ?? null))
  return new TableBuilder(regimes)
    .levels([...panelAxes, ...by])
    .text('Leader', ({ lead }) => lead && series[lead.leader].label)
    .text('Runner-up', ({ lead }) => lead && series[lead.runnerUp].label)
    .estimate('Margin', digits, ({ lead }) => lead?.margin)
    .figures('p (Holm)', ({ lead }) => formatP(lead?.p ?? null))
    .text('Lead', ({ outcome, untested }) => (untested ? `${outcome}: ${untested}` : outcome))
    .sizes(({ lead }) => lead?.margin)
    .lacking()
    .build((regime) => sourceOf(narrow(filters, regime.levels), '', [regime]))
}

export const mapRecords = (map: RegimeMap): FlatRecord[] =>
  map.regimes.map(({ levels, lead, outcome, untested, ...lacking }) => ({
    ...scopeFields(map),
    ...levels,
    leader: lead && map.series[lead.leader].label,
    runner_up: lead && map.series[lead.runnerUp].label,
    ...estimateFields('margin', lead?.margin ?? NO_ESTIMATE, lacking),
    p: lead?.p ?? null,
    outcome,
    untested,
  }))

export const REGIME_MAP: ResultView = {
  name: 'map',
  label: 'Regime map',
  part: 'charts',
  form: (data) => headlineForm(data, { layout: 'grid', slots: ['Across', 'Down'] }, isMappable),
  answer(data, question) {
    const map = mapRegimes(data, question)
    return {
      ...map,
      title: `${map.metric.better ? 'Best' : 'Highest'} agent on ${map.metric.label}${splitBy(map.by)}`,
      method: describeMap(map),
      chart: 'map',
      sections: [{ table: mapTable(map) }],
      records: mapRecords(map),
      uninformative: !map.regimes.some(({ lead }) => lead),
    }
  },
}
