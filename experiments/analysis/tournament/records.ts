// Tournament results as flat rows. The column names are a promise: see docs/bargaining.md.
import type { FlatRecord } from '../records'
import type { TournamentResult } from '.'
import type { ArenaBias } from './bias'

function biasRecords({
  levels,
  episodes,
  noDeals,
  ties,
  invalid,
  tests,
  agents,
  effects,
}: ArenaBias): FlatRecord[] {
  const counts = { episodes, no_deals: noDeals, ties, invalid_attempts: invalid }
  return [
    ...tests.map(({ factor, side, wins, n, test }) => ({
      ...{ ...levels, test: factor, side, wins, n, ...counts },
      ...(test
        ? { chi_square: test.chiSquare, p: test.p, h: test.h, size: test.size }
        : { unfitted: 'nobody won' }),
    })),
    ...agents.map(({ agent, wins, n, fit }) => ({
      ...{ ...levels, test: 'agent', agent, wins, n },
      ...(typeof fit === 'string' ? { unfitted: fit } : { adjusted_win_rate: 100 * fit.adjusted, p: fit.p }),
    })),
    ...effects.map(({ agent, metric, n, fit }) => ({
      ...{ ...levels, test: 'metric', agent, metric: metric.name, n },
      ...(typeof fit === 'string'
        ? { unfitted: fit }
        : { coefficient: fit.coefficient, standard_error: fit.standardError, p: fit.p, p_holm: fit.holm }),
    })),
  ] as FlatRecord[]
}

export function tournamentRecords(result: TournamentResult): FlatRecord[] {
  if (result.view === 'bias') return result.arenas.flatMap(biasRecords)
  if (result.view === 'matrix')
    return result.matrices.flatMap(({ levels, meetings }) =>
      meetings.map((meeting) => ({ metric: result.metric.name, ...levels, ...meeting })),
    )
  return result.boards.flatMap(({ levels, metric, standings }) =>
    standings.map(({ winRate, agreementRate, invalidAttempts, ...standing }) => ({
      ...{ metric: metric.name, ...levels, ...standing },
      ...{ win_rate: winRate, agreement_rate: agreementRate, invalid_attempts: invalidAttempts },
    })),
  )
}
