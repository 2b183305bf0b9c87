// Each agent's mean against each other agent, in games of two sides.
import { cross } from 'd3-array'
import { omit } from 'es-toolkit'
import { formatNumber } from '../../../engine/input/words'
import type { Dataset } from '../../store/dataset'
import { narrow, type Filters } from '../axes'
import type { Context } from '../context'
import { describeIntervals, digitsFor, withLacking, type Estimate } from '../estimate'
import { sourceOf, type Basis } from '../sources'
import { refuseTooMany, type Breakdown } from '../summary'
import { NO_VALUE, TableBuilder, type TextTable } from '../tables'
import { Tournament, type Named } from '../tournament/arena'
import { duelContext, lacksDuels, MOST_MEANS, tournamentForm } from '../tournament/context'
import type { ResultView } from '../view'

export interface Meeting extends Estimate, Basis {
  agent: string
  opponent: string
  /** Names this figure in the link to its episodes. */
  figure: string
}

type Matrix = Named & { agents: string[]; meetings: Meeting[] }

export interface HeadToHead extends Context {
  matrices: Matrix[]
}

function meetHeadToHead(data: Dataset, { metric: name, filters }: Breakdown): HeadToHead {
  const tournament = new Tournament(data)
  const metric = tournament.findMetric(name)
  const duels = tournament
    .duels(filters)
    .filter((arena) => tournament.measures(arena, metric.name) || tournament.noneDone(arena.matchups))
  refuseTooMany(duels.flatMap(({ matchups }) => matchups).length, MOST_MEANS, 'means')
  const matrices = duels.map(({ label, levels, entrants }) => {
    const agents = [...entrants.keys()]
    const meetings = cross(agents, agents).flatMap(([agent, opponent]) => {
      const seats = entrants.get(agent)!.filter(({ matchup, side }) => matchup.agents[1 - side] === opponent)
      if (seats.length === 0) return []
      const figure = `${agent} against ${opponent}`
      return {
        agent,
        opponent,
        figure,
        ...tournament.mean(metric.name, seats),
        ...tournament.basis(metric.name, seats),
      }
    })
    return { label, levels, agents, meetings }
  })
  return { ...duelContext(tournament, metric, filters, duels), matrices }
}

function matrixTable({ levels, agents, meetings }: Matrix, filters: Filters): TextTable {
  const digits = digitsFor(meetings.map(({ mean }) => mean))
  const within = narrow(filters, levels)
  const describe = (met: Meeting): string =>
    withLacking(met.mean === null ? NO_VALUE : formatNumber(met.mean, digits), met)
  const table = new TableBuilder(agents).text('Agent', (agent) => agent)
  for (const opponent of agents) {
    const against = new Map(
      meetings.filter((met) => met.opponent === opponent).map((met) => [met.agent, met]),
    )
    table
      .figures(opponent, (agent) => against.get(agent), describe)
      .opening((agent) => {
        const met = against.get(agent)
        return met && sourceOf(within, met.figure, [met])
      })
  }
  return table.build((agent) =>
    sourceOf(
      within,
      `${agent}, in any seat`,
      meetings.filter((met) => met.agent === agent),
    ),
  )
}

export const HEAD_TO_HEAD: ResultView = {
  name: 'matrix',
  label: 'Head to head',
  part: 'rankings',
  unavailable: lacksDuels,
  form(data) {
    const tournament = new Tournament(data)
    return tournamentForm(tournament, tournament.contest.win ?? tournament.contest.scores[0])
  },
  answer(data, question) {
    const met = meetHeadToHead(data, question)
    const { metric, matrices, filters } = met
    return {
      ...met,
      title: `Head to head: ${metric.label}`,
      method: [
        "Each figure is the mean of the row's agent against the column's, over the roles that it played.",
        ...describeIntervals(matrices.flatMap(({ meetings }) => meetings)),
      ],
      chart: 'matrix',
      sections: matrices.map((matrix) => ({ title: matrix.label, table: matrixTable(matrix, filters) })),
      records: matrices.flatMap(({ levels, meetings }) =>
        meetings.map((meeting) => ({
          metric: metric.name,
          ...levels,
          ...omit(meeting, ['figure', 'listRows']),
        })),
      ),
    }
  },
}
