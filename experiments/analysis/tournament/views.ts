// The window imports this without the statistics behind it.
import type { Contest } from '../../../engine/core/contest'

export const TOURNAMENT_VIEWS = ['leaderboard', 'matrix', 'bias'] as const
export type TournamentView = (typeof TOURNAMENT_VIEWS)[number]

export const isTournamentView = (view: string): view is TournamentView =>
  TOURNAMENT_VIEWS.some((known) => known === view)

export const isTournament = <Some extends { view: string }>(
  result: Some,
): result is Extract<Some, { view: TournamentView }> => isTournamentView(result.view)

export const usualMetric = ({ scores, win }: Contest, view: TournamentView): string =>
  view === 'leaderboard' ? scores[0] : win

/** An agent's name without its edition and settings, as the `agent` axis has it. */
export const kindOf = (agent: string): string => agent.replace(/ \S+=.*/, '').replace(/@[^@]*$/, '')
