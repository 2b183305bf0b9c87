import type { Contest } from '../../../engine/core/contest'
import type { Dataset } from '../../store/dataset'
import type { Breakdown } from '../summary'
import { testBias, type BiasReport } from './bias'
import { meetHeadToHead, rankAgents, type HeadToHead, type Leaderboard } from './standings'
import { TOURNAMENT_VIEWS, usualMetric, type TournamentView } from './views'

export type TournamentResult = Leaderboard | HeadToHead | BiasReport

const ANSWERS = { leaderboard: rankAgents, matrix: meetHeadToHead, bias: testBias }

export const answerTournament = (
  data: Dataset,
  view: TournamentView,
  question: Breakdown,
): TournamentResult => ANSWERS[view](data, question)

/** The views that have something to show, each of its usual metric. */
export const tournamentReport = (
  data: Dataset,
  contest: Contest,
  filters: Breakdown['filters'],
): TournamentResult[] =>
  TOURNAMENT_VIEWS.map((view) =>
    answerTournament(data, view, { metric: usualMetric(contest, view), by: [], filters }),
  ).filter(({ applies }) => applies)
