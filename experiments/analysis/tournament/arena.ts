// Sorts the cells of a tournament into arenas: one game under one set of conditions. Nothing is pooled
// across arenas, since each game has its own units.
import { max } from 'd3-array'
import { agentAxisOf, ofSide, rolesOf, type Contest } from '../../../engine/core/contest'
import type { Metric } from '../../../engine/core/metrics'
import { ITSELF } from '../../../engine/core/seating'
import { InputError } from '../../../engine/input/errors'
import { range } from '../../../engine/input/numbers'
import { nameFinder, quote, suggest } from '../../../engine/input/words'
import type { Axis } from '../../spec/axes'
import type { Cell, Dataset } from '../../store/dataset'
import { axisNames, levelText, varies, type Filters, type Levels } from '../axes'
import { caveatsFor, describeScope, hasValues, lackingIn, type Context } from '../context'
import type { Estimate } from '../estimate'
import { agentIn, groupCells, kindOf, levelOf, selectCells } from '../groups'
import { estimate, SeedTotals } from '../statistics'
import type { Form, Wording } from '../view'

/** A cell, with the agent on each of its sides. */
export interface Matchup extends Cell {
  agents: string[]
}

export const MOST_MEANS = 5000

export interface Named {
  label: string
  /** They select its episodes. */
  levels: Levels
}

export interface Arena extends Named {
  /** The name of each side. */
  roles: string[]
  matchups: Matchup[]
  agents: string[]
  /** False where the game itself plays all sides but A, so that only A is ranked and there is no winner. */
  contested: boolean
}

/** One side of one cell. */
export interface Seat {
  matchup: Matchup
  side: number
}

/** Why there is no leaderboard, or null. */
export const lacksContest = ({ family }: Dataset): string | null =>
  family.contest
    ? null
    : `${family.label} are not scored side by side, so they have no tournament. Choose another view.`

/** Why no two agents can be set against each other, or null. */
export const lacksDuels = (data: Dataset): string | null =>
  lacksContest(data) ??
  (data.cells.some(({ axes }) => rolesOf(axes).length === 2)
    ? null
    : 'This view is for games of two sides, and the sweep has none. Choose the leaderboard.')

type RankedContest = Contest & Required<Pick<Contest, 'scores'>>

export function contestOf(data: Dataset): RankedContest {
  const { contest } = data.family
  if (!contest) throw new InputError(lacksContest(data)!)
  return { ...contest, scores: contest.scores ?? [contest.sided[0].name] }
}

export const contestMetrics = ({ sided, shared = [] }: Contest): Metric[] => [...sided, ...shared]

const opponentAxes = ({ cells }: Dataset): string[] =>
  range(max(cells, ({ axes }) => rolesOf(axes).length) ?? 0)
    .slice(1)
    .map(agentAxisOf)

/** An agent's settings and its opponents describe a single side, so they are no filters for a view of all sides. */
export function tournamentForm(
  data: Dataset,
  usualMetric: string,
  metrics = contestMetrics(contestOf(data)),
): Form {
  const opponents = opponentAxes(data)
  const isOfTable = ({ name, role }: Axis): boolean =>
    name === 'agent' || (role !== 'agent' && !opponents.includes(name))
  return { metrics, usualMetric, filters: axisNames(data.axes, isOfTable) }
}

export function findContestMetric(contest: Contest, name: string): Metric {
  const names = contestMetrics(contest).map((metric) => metric.name)
  const index = nameFinder(names)(name)
  if (index < 0) throw new InputError(`Agents are not ranked by ${quote(name)}. ${suggest(name, names)}`)
  return contestMetrics(contest)[index]
}

const isSided = (data: Dataset, name: string): boolean =>
  contestOf(data).sided.some((metric) => metric.name === name)

/** The values of a metric that are credited to one side. */
export const columnOf = (data: Dataset, name: string, side: number): Float64Array =>
  data.column(isSided(data, name) ? ofSide(name, side) : name)

export const hasMetric = (
  data: Dataset,
  { roles, matchups }: Pick<Arena, 'roles' | 'matchups'>,
  name: string,
): boolean => roles.some((_, side) => matchups.some((cell) => hasValues(columnOf(data, name, side), cell)))

function matchupOf({ family }: Dataset, cell: Cell): Matchup {
  const first = agentIn(family, String(cell.axes.agent), cell)
  const agents = rolesOf(cell.axes).map((_, side) => String(cell.axes[agentAxisOf(side)]))
  return { ...cell, agents: agents.map((agent, side) => (side === 0 || agent === ITSELF ? first : agent)) }
}

/** A game that plays the other sides itself names no winner, and gives those sides no score. */
function isContested(data: Dataset, matchups: Matchup[]): boolean {
  const { win, scores } = contestOf(data)
  if (!win) return true
  const scoredOnB = (name: string): boolean =>
    isSided(data, name) && matchups.some((cell) => hasValues(columnOf(data, name, 1), cell))
  return [win, ...scores].some(scoredOnB)
}

/** A filter on the agent keeps the games among those agents, whichever side each is on. */
export function arenasOf(data: Dataset, filters: Filters): Arena[] {
  const pooled = [...opponentAxes(data), ...(contestOf(data).balanced ?? [])]
  const axes = data.axes.filter(
    (axis) => axis.role !== 'agent' && !pooled.includes(axis.name) && (varies(axis) || axis.name === 'game'),
  )
  const game = axes.filter(({ name }) => name === 'game')
  const others = axes.filter(({ name }) => name !== 'game')
  return groupCells(selectCells(data.cells, filters), game).flatMap((ofGame) => {
    const telling = others.filter(
      ({ name }) => new Set(ofGame.cells.map((cell) => levelOf(cell, name))).size > 1,
    )
    // A parameter that the roles share is also an axis for each of them, such as `batna.buyer`. Name it once.
    const shown = telling.filter(
      ({ name }) =>
        !telling.some(
          (other) =>
            name.startsWith(`${other.name}.`) && ofGame.cells.every((cell) => other.name in cell.axes),
        ),
    )
    return groupCells(ofGame.cells, telling).flatMap(({ levels, cells }): Arena[] => {
      const all = cells.map((cell) => matchupOf(data, cell))
      const contested = isContested(data, all)
      const isKept = (agent: string): boolean => filters.agent?.includes(kindOf(agent)) ?? true
      const matchups = all.filter(({ agents }) => !contested || agents.slice(1).every(isKept))
      if (matchups.length === 0) return []
      // Whatever adds a third seat, such as the number of players, says more than the seat's name does.
      const roles = rolesOf(cells[0].axes)
      const furtherRoles = roles.map((_, side) => ofSide('role', side)).slice(2)
      const conditions = shown.flatMap(({ name }) =>
        levels[name] === null || furtherRoles.includes(name) ? [] : `${name} ${levelText(levels[name])}`,
      )
      return [
        {
          label: [ofGame.levels.game, ...conditions].join(', '),
          levels: { ...ofGame.levels, ...levels },
          roles,
          agents: [...new Set(matchups.flatMap(({ agents }) => (contested ? agents : agents[0])))],
          matchups,
          contested,
        },
      ]
    })
  })
}

export const seatsOf = ({ matchups, contested }: Arena, agent: string): Seat[] =>
  matchups.flatMap((matchup) =>
    matchup.agents.flatMap((seated, side) =>
      seated === agent && (contested || side === 0) ? { matchup, side } : [],
    ),
  )

/** Calls `visit` for each episode of these seats that has a value. */
export function eachValue(
  data: Dataset,
  metric: string,
  seats: readonly Seat[],
  visit: (value: number, row: number, side: number) => void,
): void {
  for (const { matchup, side } of seats) {
    const column = columnOf(data, metric, side)
    for (let row = matchup.start; row < matchup.end; row++)
      if (!Number.isNaN(column[row])) visit(column[row], row, side)
  }
}

export function meanOver(data: Dataset, metric: string, seats: readonly Seat[]): Estimate {
  const totals = new SeedTotals(data.seeds.length)
  eachValue(data, metric, seats, (value, row) => totals.add(data.seedIndex[row], value))
  return estimate(totals.sample())
}

/** `nothing` says why there is nothing to show, and is null if there is something. */
export function tournamentContext(
  data: Dataset,
  metric: Metric,
  filters: Filters,
  caveats: readonly string[],
  nothing: string | null,
): Context & Pick<Wording, 'uninformative'> {
  const cells = selectCells(data.cells, filters)
  const { scores } = contestOf(data)
  const shown = scores.includes(metric.name) ? scores : [metric.name]
  return {
    metric,
    filters,
    applies: nothing === null,
    scope: describeScope(data, filters, lackingIn(data, columnOf(data, scores[0], 0), cells)),
    caveats: [...shown.flatMap((name) => caveatsFor(data, cells, name)), ...caveats],
    ...(nothing !== null && { nothing, uninformative: true }),
  }
}

/** The context of a view of two agents that compete. `shown` are the arenas that it has figures for. */
export function duelContext(
  data: Dataset,
  metric: Metric,
  filters: Filters,
  shown: readonly Arena[],
  caveats: readonly string[],
): Context {
  const nothing =
    shown.length > 0
      ? null
      : 'This needs episodes in which two agents compete, and a metric that applies to them.'
  const context = tournamentContext(data, metric, filters, caveats, nothing)
  if (selectCells(data.cells, filters).some(({ axes }) => rolesOf(axes).length > 2))
    context.scope.push('Games of more than two sides are left out.')
  return context
}

/** The arenas in which two agents compete. */
export const duelsOf = (data: Dataset, filters: Filters): Arena[] =>
  arenasOf(data, filters).filter(({ contested, roles }) => contested && roles.length === 2)
