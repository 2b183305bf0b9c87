import { group } from 'd3-array'
import { formatCount } from '../../../engine/input/words'
import type { Cell, Dataset } from '../../store/dataset'
import type { Filters } from '../axes'
import { lackingIn } from '../context'
import { describeIntervals, formatEstimate, formatLacking } from '../estimate'
import { groupCells, levelOf, seriesLabel } from '../groups'
import type { Section } from '../tables'
import { checkTargets, NO_WORSE, type TargetCheck } from './target-checks'
import type { Tabulation } from './views'

const METHOD =
  'Differences are paired, on the same games. Unless a target speaks of the mean, its whole interval must clear the ' +
  `bound. "No worse" allows a loss of ${NO_WORSE.points} points, or of ${100 * NO_WORSE.share}% of the rival's mean if that is more. ` +
  'On small games, it is enough for one agent to meet the target. Times vary with the machine and its load.'

/** The targets compare these agents with the lenses, so a sweep needs all three to be judged by them. */
export function bearsOnTargets({ cells }: Dataset): boolean {
  const agents = new Set(
    cells.filter(({ gameHash }) => gameHash === null).map(({ axes }) => axes.deviator ?? axes.agent),
  )
  return (
    ['adaptive', 'learned', 'planner'].every((agent) => agents.has(agent)) &&
    cells.some(({ axes }) => 'deviator' in axes)
  )
}

const verdictOf = (met: boolean | null): string => (met === null ? 'not measured' : met ? 'met' : 'missed')

function overall(checks: readonly TargetCheck[]): string {
  if (checks.some(({ met }) => met === false)) return verdictOf(false)
  return verdictOf(checks.some(({ met }) => met === null) ? null : true)
}

const filtersOf = (data: Dataset, cells: readonly Cell[]): Filters =>
  Object.fromEntries(
    data.axes.flatMap(({ name, levels }) => {
      const kept = [...new Set(cells.map((cell) => levelOf(cell, name)))]
      return kept.length < levels.length ? [[name, kept]] : []
    }),
  )

function tableOfChecks(data: Dataset, checks: readonly TargetCheck[]): Section['table'] {
  const titles = ['Games', 'Measure', 'Mean [95% interval]', 'Needs', 'n', 'Verdict']
  return {
    columns: titles.map((title, place) => ({ title, numeric: place === 2 || place === 4 })),
    rows: checks.map(({ games, measure, measured, needs, met, cells }) => ({
      cells: [games, measure, formatEstimate(measured, 2), needs, formatCount(measured.n), verdictOf(met)],
      filters: filtersOf(data, cells),
    })),
  }
}

/** Each target with its checks, under each rule set and sweep. */
export function judgeTargets(data: Dataset): Tabulation {
  const axes = data.axes.filter(
    ({ role, levels }) => (role === 'rules' || role === 'sweep') && levels.length > 1,
  )
  const targets = groupCells(data.cells, axes).flatMap(({ levels, cells }) =>
    [...group(checkTargets(data, cells), ({ target }) => target)].map(([target, checks]) => ({
      target,
      levels,
      checks,
    })),
  )
  const lacking = formatLacking(lackingIn(data, data.payoffs(0), data.cells))
  const intervals = describeIntervals(targets.flatMap(({ checks }) => checks.map(({ measured }) => measured)))
  return {
    view: 'targets',
    title: 'One agent for every regime: the targets',
    sections: targets.map(({ target, levels, checks }) => ({
      title: `${[target, seriesLabel(axes, levels)].filter(Boolean).join(' · ')} (${overall(checks)})`,
      table: tableOfChecks(data, checks),
    })),
    records: targets.flatMap(({ target, levels, checks }) =>
      checks.map(({ games, measure, measured, needs, met }) => ({
        ...levels,
        target,
        games,
        measure,
        ...measured,
        needs,
        verdict: verdictOf(met),
      })),
    ),
    caption: [METHOD, ...intervals, ...(lacking ? [`Episodes lacking: ${lacking}.`] : [])].join(' '),
    caveats: [],
    filters: {},
  }
}
