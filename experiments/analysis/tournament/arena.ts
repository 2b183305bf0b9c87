// Sorts the cells of a two-sided sweep into arenas: one game under one set of conditions. Nothing is pooled
// across arenas, since each game has its own units.
import type { Contest } from '../../../engine/core/contest'
import type { Family } from '../../../engine/core/family'
import type { Metric } from '../../../engine/core/metrics'
import { ITSELF } from '../../../engine/core/seating'
import { InputError } from '../../../engine/input/errors'
import { nameFinder, quote, suggest } from '../../../engine/input/words'
import type { Cell, Dataset } from '../../store/dataset'
import { describeFilters, levelText, varies, type Filters, type Levels } from '../axes'
import { caveatsFor, hasValues, lackingIn, type Context } from '../context'
import { formatLacking, type Estimate } from '../estimate'
import { agentIn, groupCells, levelOf, selectCells } from '../groups'
import { estimate, SeedTotals } from '../statistics'
import { kindOf } from './views'

/** A cell, with the agents on its sides A and B. */
export interface Pairing extends Cell {
  agents: [string, string]
}

export interface Named {
  label: string
  /** They select its episodes. */
  levels: Levels
}

export interface Arena extends Named {
  roles: [string, string]
  pairings: Pairing[]
  agents: string[]
  /** False where the game itself plays side B, so that there is no winner. */
  contested: boolean
}

/** One side of one cell. */
export interface Seat {
  pairing: Pairing
  side: number
}

export function contestOf({ label, contest }: Family): Contest {
  if (!contest)
    throw new InputError(`${label} have no two sides, so they have no tournament. Choose another view.`)
  return contest
}

export const contestMetrics = ({ sided, shared }: Contest): Metric[] => [...sided, ...shared]

export function findContestMetric(contest: Contest, name: string): Metric {
  const names = contestMetrics(contest).map((metric) => metric.name)
  const index = nameFinder(names)(name)
  if (index < 0) throw new InputError(`Agents are not ranked by ${quote(name)}. ${suggest(name, names)}`)
  return contestMetrics(contest)[index]
}

/** The metric's values for side A and for side B. */
export function columnsOf(data: Dataset, name: string): Float64Array[] {
  const sided = contestOf(data.family).sided.some((metric) => metric.name === name)
  return ['a', 'b'].map((side) => data.column(sided ? `${name}_${side}` : name))
}

function pairingOf(family: Family, cell: Cell): Pairing {
  const a = agentIn(family, String(cell.axes.agent), cell)
  return { ...cell, agents: [a, cell.axes.opponent === ITSELF ? a : String(cell.axes.opponent)] }
}

/** A filter on the agent keeps the games among those agents, whichever side each is on. */
export function arenasOf(data: Dataset, filters: Filters): Arena[] {
  const { win, balanced } = contestOf(data.family)
  const pooled = ['opponent', ...balanced]
  const axes = data.axes.filter(
    (axis) => axis.role !== 'agent' && !pooled.includes(axis.name) && (varies(axis) || axis.name === 'game'),
  )
  const game = axes.filter(({ name }) => name === 'game')
  const others = axes.filter(({ name }) => name !== 'game')
  return groupCells(selectCells(data.cells, filters), game).flatMap((ofGame) => {
    const telling = others.filter(
      ({ name }) => new Set(ofGame.cells.map((cell) => levelOf(cell, name))).size > 1,
    )
    // A figure that the roles share is also listed for each of them.
    const shown = telling.filter(
      ({ name }) =>
        !telling.some(
          (other) =>
            name.startsWith(`${other.name}.`) && ofGame.cells.every((cell) => other.name in cell.axes),
        ),
    )
    return groupCells(ofGame.cells, telling).flatMap(({ levels, cells }): Arena[] => {
      const contested = cells.some((cell) => hasValues(columnsOf(data, win)[0], cell))
      const pairings = cells
        .map((cell) => pairingOf(data.family, cell))
        .filter(({ agents }) => !contested || (filters.agent?.includes(kindOf(agents[1])) ?? true))
      if (pairings.length === 0) return []
      const conditions = shown.flatMap(({ name }) =>
        levels[name] === null ? [] : `${name} ${levelText(levels[name])}`,
      )
      return [
        {
          label: [ofGame.levels.game, ...conditions].join(', '),
          levels: { ...ofGame.levels, ...levels },
          roles: [String(cells[0].axes.role_a), String(cells[0].axes.role_b)],
          agents: [...new Set(pairings.flatMap(({ agents }) => (contested ? agents : agents[0])))],
          pairings,
          contested,
        },
      ]
    })
  })
}

export const seatsOf = ({ pairings, contested }: Arena, agent: string): Seat[] =>
  pairings.flatMap((pairing) =>
    (contested ? [0, 1] : [0]).flatMap((side) => (pairing.agents[side] === agent ? { pairing, side } : [])),
  )

/** Calls `visit` for each episode of these seats that has a value. */
export function eachValue(
  columns: Float64Array[],
  seats: readonly Seat[],
  visit: (value: number, row: number, side: number) => void,
): void {
  for (const { pairing, side } of seats) {
    const column = columns[side]
    for (let row = pairing.start; row < pairing.end; row++)
      if (!Number.isNaN(column[row])) visit(column[row], row, side)
  }
}

export function meanOver(data: Dataset, metric: string, seats: readonly Seat[]): Estimate {
  const totals = new SeedTotals(data.seeds.length)
  eachValue(columnsOf(data, metric), seats, (value, row) => totals.add(data.seedIndex[row], value))
  return estimate(totals.sample())
}

export function tournamentContext(
  data: Dataset,
  metric: Metric,
  filters: Filters,
  applies: boolean,
  caveats: readonly string[],
): Context {
  const cells = selectCells(data.cells, filters)
  const { agreement, scores } = contestOf(data.family)
  const shown = scores.includes(metric.name) ? scores : [metric.name]
  const [only, lacking] = [
    describeFilters(data.axes, filters),
    formatLacking(lackingIn(data, data.column(agreement), cells)),
  ]
  return {
    metric,
    filters,
    applies,
    scope: [only && `Only ${only}.`, lacking && `Episodes lacking: ${lacking}.`].filter(Boolean),
    caveats: [...shown.flatMap((name) => caveatsFor(data, cells, name)), ...caveats],
  }
}
