// The leaderboard and the head-to-head matrix.
import { mean } from 'd3-array'
import type { Metric } from '../../../engine/core/metrics'
import { TOLERANCE } from '../../../engine/input/numbers'
import type { Dataset } from '../../store/dataset'
import { hasValues, type Context } from '../context'
import type { Estimate } from '../estimate'
import { directionOf } from '../metrics'
import { refuseTooMany, type Breakdown } from '../summary'
import {
  arenasOf,
  columnsOf,
  contestOf,
  eachValue,
  findContestMetric,
  meanOver,
  seatsOf,
  tournamentContext,
  type Arena,
  type Named,
  type Seat,
} from './arena'
import { repetitionCaveats } from './repetition'

const MOST_MEANS = 5000

export interface Standing extends Estimate {
  /** Agents with equal means share one. */
  rank: number
  agent: string
  winRate: number | null
  agreementRate: number | null
  invalidAttempts: number
}

export interface Leaderboard extends Context {
  view: 'leaderboard'
  boards: (Named & { metric: Metric; standings: Standing[] })[]
}

export interface Meeting extends Estimate {
  agent: string
  opponent: string
}

export interface HeadToHead extends Context {
  view: 'matrix'
  matrices: (Named & { agents: string[]; meetings: Meeting[] })[]
}

const applies = (data: Dataset, { pairings }: Arena, metric: string): boolean =>
  columnsOf(data, metric).some((column) => pairings.some((cell) => hasValues(column, cell)))

function valuesOf(data: Dataset, metric: string, seats: readonly Seat[]): number[] {
  const values: number[] = []
  eachValue(columnsOf(data, metric), seats, (value) => values.push(value))
  return values
}

function standingsIn(data: Dataset, arena: Arena, metric: Metric): Standing[] {
  const { win, agreement, invalid } = contestOf(data.family)
  const merit = (standing: Estimate): number =>
    standing.mean === null ? -Number.MAX_VALUE : standing.mean * directionOf(metric)
  const unranked = arena.agents.map((agent) => {
    const seats = seatsOf(arena, agent)
    return {
      agent,
      ...meanOver(data, metric.name, seats),
      winRate: mean(valuesOf(data, win, seats)) ?? null,
      agreementRate: mean(valuesOf(data, agreement, seats)) ?? null,
      invalidAttempts: valuesOf(data, invalid, seats).reduce((total, count) => total + count, 0),
    }
  })
  return unranked
    .map((own) => ({
      rank: 1 + unranked.filter((other) => merit(other) > merit(own) + TOLERANCE).length,
      ...own,
    }))
    .sort((a, b) => a.rank - b.rank)
}

/** Asked for a score, each game ranks by the one that it has. */
export function rankAgents(data: Dataset, { metric: name, filters }: Breakdown): Leaderboard {
  const contest = contestOf(data.family)
  const asked = findContestMetric(contest, name)
  const candidates = asked.name === contest.scores[0] ? contest.scores : [asked.name]
  const arenas = arenasOf(data, filters)
  refuseTooMany(arenas.flatMap(({ agents }) => agents).length, MOST_MEANS, 'means')
  const boards = arenas.flatMap((arena) => {
    const found = candidates.find((candidate) => applies(data, arena, candidate))
    if (!found) return []
    const metric = findContestMetric(contest, found)
    return { label: arena.label, levels: arena.levels, metric, standings: standingsIn(data, arena, metric) }
  })
  const context = tournamentContext(data, asked, filters, boards.length > 0, repetitionCaveats(data, arenas))
  return { view: 'leaderboard', ...context, boards }
}

export function meetHeadToHead(data: Dataset, { metric: name, filters }: Breakdown): HeadToHead {
  const metric = findContestMetric(contestOf(data.family), name)
  const arenas = arenasOf(data, filters).filter(
    (arena) => arena.contested && applies(data, arena, metric.name),
  )
  refuseTooMany(arenas.flatMap(({ pairings }) => pairings).length, MOST_MEANS, 'means')
  const matrices = arenas.map((arena) => {
    const meetings = arena.agents.flatMap((agent) => {
      const own = seatsOf(arena, agent)
      return arena.agents.flatMap((opponent) => {
        const seats = own.filter(({ pairing, side }) => pairing.agents[1 - side] === opponent)
        return seats.length > 0 ? { agent, opponent, ...meanOver(data, metric.name, seats) } : []
      })
    })
    return { label: arena.label, levels: arena.levels, agents: arena.agents, meetings }
  })
  const context = tournamentContext(data, metric, filters, arenas.length > 0, repetitionCaveats(data, arenas))
  return { view: 'matrix', ...context, matrices }
}
