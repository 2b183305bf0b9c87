// Each agent's mean against each other agent, in games of two sides.
import type { Dataset } from '../../store/dataset'
import { narrow, type Filters } from '../axes'
import type { Context } from '../context'
import { describeIntervals, digitsFor, type Estimate } from '../estimate'
import { kindOf } from '../groups'
import { refuseTooMany, type Breakdown } from '../summary'
import { numberCell, numberColumn, tabulate, textColumn, type Column, type TextTable } from '../tables'
import {
  contestOf,
  duelContext,
  duelsOf,
  findContestMetric,
  hasMetric,
  lacksDuels,
  meanOver,
  MOST_MEANS,
  seatsOf,
  tournamentForm,
  type Named,
} from '../tournament/arena'
import { repetitionCaveats } from '../tournament/repetition'
import type { ResultView } from '../view'

export interface Meeting extends Estimate {
  agent: string
  opponent: string
}

type Matrix = Named & { agents: string[]; meetings: Meeting[] }

export interface HeadToHead extends Context {
  matrices: Matrix[]
}

function meetHeadToHead(data: Dataset, { metric: name, filters }: Breakdown): HeadToHead {
  const metric = findContestMetric(contestOf(data), name)
  const arenas = duelsOf(data, filters).filter((arena) => hasMetric(data, arena, metric.name))
  refuseTooMany(arenas.flatMap(({ matchups }) => matchups).length, MOST_MEANS, 'means')
  const matrices = arenas.map((arena) => {
    const meetings = arena.agents.flatMap((agent) => {
      const own = seatsOf(arena, agent)
      return arena.agents.flatMap((opponent) => {
        const seats = own.filter(({ matchup, side }) => matchup.agents[1 - side] === opponent)
        return seats.length > 0 ? { agent, opponent, ...meanOver(data, metric.name, seats) } : []
      })
    })
    return { label: arena.label, levels: arena.levels, agents: arena.agents, meetings }
  })
  return { ...duelContext(data, metric, filters, arenas, repetitionCaveats(data, arenas)), matrices }
}

function matrixTable({ levels, agents, meetings }: Matrix, filters: Filters): TextTable {
  const digits = digitsFor(meetings.map(({ mean }) => mean))
  const against = (opponent: string): Column<string> =>
    numberColumn(opponent, (agent) =>
      numberCell(meetings.find((met) => met.agent === agent && met.opponent === opponent)?.mean, digits),
    )
  const columns = [textColumn<string>('Agent', (agent) => agent), ...agents.map(against)]
  return tabulate(agents, columns, (agent) => narrow(filters, { ...levels, agent: kindOf(agent) }))
}

export const HEAD_TO_HEAD: ResultView = {
  name: 'matrix',
  label: 'Head to head',
  part: 'rankings',
  unavailable: lacksDuels,
  form: (data) => tournamentForm(data, contestOf(data).win ?? contestOf(data).scores[0]),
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
        meetings.map((meeting) => ({ metric: metric.name, ...levels, ...meeting })),
      ),
    }
  },
}
