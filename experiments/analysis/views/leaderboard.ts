// Ranks the agents within each game, by their mean over every seat that they took. A game can have any number of sides.
import { mean, sum } from 'd3-array'
import type { Metric } from '../../../engine/core/metrics'
import { TOLERANCE } from '../../../engine/input/numbers'
import { formatCount } from '../../../engine/input/words'
import type { Dataset } from '../../store/dataset'
import { narrow, type Filters } from '../axes'
import type { Context } from '../context'
import { describeIntervals, digitsFor, formatEstimate, type Estimate } from '../estimate'
import { kindOf } from '../groups'
import { directionOf } from '../metrics'
import type { FlatRecord } from '../records'
import { refuseTooMany, type Breakdown } from '../summary'
import {
  numberColumn,
  percentCell,
  sizeColumns,
  tabulate,
  textColumn,
  type Column,
  type TextTable,
} from '../tables'
import {
  arenasOf,
  contestOf,
  eachValue,
  findContestMetric,
  hasMetric,
  lacksContest,
  meanOver,
  MOST_MEANS,
  seatsOf,
  tournamentContext,
  tournamentForm,
  type Arena,
  type Named,
  type Seat,
} from '../tournament/arena'
import { repetitionCaveats } from '../tournament/repetition'
import type { ResultView } from '../view'

export interface Standing extends Estimate {
  /** Agents with equal means share one. */
  rank: number
  agent: string
  /** These three are absent where the family does not record them. Rates are percentages. */
  winRate?: number | null
  agreementRate?: number | null
  invalidAttempts?: number
}

type Board = Named & { metric: Metric; standings: Standing[] }

export interface Leaderboard extends Context {
  boards: Board[]
}

function valuesOf(data: Dataset, metric: string, seats: readonly Seat[]): number[] {
  const values: number[] = []
  eachValue(data, metric, seats, (value) => values.push(value))
  return values
}

const rateOf = (values: number[]): number | null => mean(values, (value) => (value > 0 ? 100 : 0)) ?? null

function standingsIn(data: Dataset, arena: Arena, metric: Metric): Standing[] {
  const { win, agreement, invalid } = contestOf(data)
  const merit = (standing: Estimate): number =>
    standing.mean === null ? -Number.MAX_VALUE : standing.mean * directionOf(metric)
  const unranked = arena.agents.map((agent) => {
    const seats = seatsOf(arena, agent)
    return {
      agent,
      ...meanOver(data, metric.name, seats),
      ...(win && { winRate: rateOf(valuesOf(data, win, seats)) }),
      ...(agreement && { agreementRate: rateOf(valuesOf(data, agreement, seats)) }),
      ...(invalid && { invalidAttempts: sum(valuesOf(data, invalid, seats)) }),
    }
  })
  return unranked
    .map((own) => ({
      rank: 1 + unranked.filter((other) => merit(other) > merit(own) + TOLERANCE).length,
      ...own,
    }))
    .sort((a, b) => a.rank - b.rank)
}

/** Asked for the family's first score, each game ranks by the first score that applies to it. */
export function rankAgents(data: Dataset, { metric: name, filters }: Breakdown): Leaderboard {
  const contest = contestOf(data)
  const asked = findContestMetric(contest, name)
  const candidates = asked.name === contest.scores[0] ? contest.scores : [asked.name]
  const arenas = arenasOf(data, filters)
  refuseTooMany(arenas.flatMap(({ agents }) => agents).length, MOST_MEANS, 'means')
  const boards = arenas.flatMap((arena) => {
    const found = candidates.find((candidate) => hasMetric(data, arena, candidate))
    if (!found) return []
    const metric = findContestMetric(contest, found)
    return { label: arena.label, levels: arena.levels, metric, standings: standingsIn(data, arena, metric) }
  })
  const nothing =
    boards.length > 0
      ? null
      : `No episode here has a value for ${asked.label}. Choose another metric, or other filters.`
  return { ...tournamentContext(data, asked, filters, repetitionCaveats(data, arenas), nothing), boards }
}

/** A board has those of these columns whose field the family records. */
const EXTRAS: (Column<Standing> & { field: keyof Standing })[] = [
  { field: 'winRate', ...numberColumn('Wins', (own) => percentCell(own.winRate ?? null)) },
  { field: 'agreementRate', ...numberColumn('Deals', (own) => percentCell(own.agreementRate ?? null)) },
  { field: 'invalidAttempts', ...numberColumn('Invalid', (own) => formatCount(own.invalidAttempts ?? 0)) },
]

function boardTable({ levels, metric, standings }: Board, filters: Filters): TextTable {
  const digits = digitsFor(standings.map(({ mean }) => mean))
  const columns: Column<Standing>[] = [
    numberColumn('Rank', ({ rank }) => String(rank)),
    textColumn('Agent', ({ agent }) => agent),
    numberColumn(`${metric.label} [95% interval]`, (own) => formatEstimate(own, digits)),
    ...EXTRAS.filter(({ field }) => field in standings[0]),
    ...sizeColumns<Standing>((own) => own),
  ]
  return tabulate(standings, columns, ({ agent }) => narrow(filters, { ...levels, agent: kindOf(agent) }))
}

const boardRecords = ({ levels, metric, standings }: Board): FlatRecord[] =>
  standings.map(({ winRate, agreementRate, invalidAttempts, ...standing }) => ({
    metric: metric.name,
    ...levels,
    ...standing,
    ...(winRate !== undefined && { win_rate: winRate }),
    ...(agreementRate !== undefined && { agreement_rate: agreementRate }),
    ...(invalidAttempts !== undefined && { invalid_attempts: invalidAttempts }),
  }))

export const LEADERBOARD: ResultView = {
  name: 'leaderboard',
  label: 'Leaderboard',
  part: 'rankings',
  unavailable: lacksContest,
  form: (data) => tournamentForm(data, contestOf(data).scores[0]),
  answer(data, question) {
    const ranked = rankAgents(data, question)
    return {
      ...ranked,
      title: 'Leaderboard',
      method: [
        "Each figure is an agent's mean over all its seats and opponents, n in all. Games have their own units, and are never pooled.",
        ...describeIntervals(ranked.boards.flatMap(({ standings }) => standings)),
      ],
      chart: 'leaderboard',
      sections: ranked.boards.map((board) => ({
        title: board.label,
        table: boardTable(board, ranked.filters),
      })),
      records: ranked.boards.flatMap(boardRecords),
    }
  },
}
