import { formatNumber, formatSigned } from '../../../engine/input/words'
import { narrow } from '../axes'
import { ALPHA, formatP, isSignificant } from '../estimate'
import type { FlatRecord } from '../records'
import { sourceOf, type Basis, type Source } from '../sources'
import { TableBuilder, type Section } from '../tables'
import { Tournament } from '../tournament/arena'
import { lacksBias, testBias, type ArenaBias, type BiasReport, type WinTest } from '../tournament/bias'
import { tournamentForm } from '../tournament/context'
import type { ResultView } from '../view'

const METHOD = [
  `Win tests use only the n episodes with a winner, at the ${ALPHA * 100}% level, and count each as independent.`,
  "Role and opener: χ² with one degree of freedom, and Cohen's h. The opener is the player drawn to move first.",
  "Agents: a logistic regression of the agent's wins on its role and on whether it opened, each coded ±½; the adjusted rate is the sigmoid of the intercept.",
  "Metrics: one row for each player and episode, regressed on agent, role and opener. The coefficient is the agent's lead over its opponents, in log-odds for 0/1 metrics. Errors are clustered by seed, and p is Holm-adjusted within each game.",
]

const winShare = ({ wins, n }: { wins: number; n: number }): number | null =>
  n > 0 ? (100 * wins) / n : null

/** A fit is a text where the regression could not be fitted, and the text says why. */
const fitted = <Fit extends object>(fit: Fit | string): Fit | undefined =>
  typeof fit === 'string' ? undefined : fit

const findingOf = <Fit extends object>(fit: Fit | string, describe: (fit: Fit) => string): string =>
  typeof fit === 'string' ? `Cannot be fitted: ${fit}` : describe(fit)

const verdict = (p: number, lead: number, above: string, below: string): string =>
  isSignificant(p) ? (lead > 0 ? above : below) : 'Not significant'

const sideFinding = ({ test }: WinTest): string =>
  test
    ? verdict(test.p, test.h, `Favoured, ${test.size}`, `Disfavoured, ${test.size}`)
    : 'No test: nobody won'

function biasSections({ arenas, filters }: BiasReport): Section[] {
  const byGame = <Row extends Basis>(
    rowsOf: (arena: ArenaBias) => Row[],
  ): TableBuilder<Row & { arena: ArenaBias }> => {
    const rows = arenas.flatMap((arena) => rowsOf(arena).map((row) => ({ ...row, arena })))
    return new TableBuilder(rows).text('Game', ({ arena }) => arena.label)
  }
  const named =
    <Row extends Basis & { arena: ArenaBias }>(figureOf: (row: Row) => string) =>
    (row: Row): Source =>
      sourceOf(narrow(filters, row.arena.levels), figureOf(row), [row])
  const tables = {
    'Role and opener': byGame(({ tests }) => tests)
      .text('Side', ({ side }) => side)
      .count('Wins', ({ wins }) => wins)
      .count('n', ({ n }) => n)
      .percent('Share', winShare)
      .figures('χ²', ({ test }) => test?.chiSquare, formatNumber)
      .figures('p', ({ test }) => test?.p, formatP)
      .figures('h', ({ test }) => test?.h, formatSigned)
      .text('Finding', sideFinding)
      .lacking()
      .build(named(() => 'Those with a winner')),
    Episodes: byGame((arena) => [arena])
      .count('Episodes', ({ episodes }) => episodes)
      .count('With a winner', ({ tests }) => tests[0].n)
      .count('No deal', ({ noDeals }) => noDeals)
      .count('Deal, no winner', ({ ties }) => ties)
      .count('Invalid replies', ({ invalid }) => invalid)
      .lacking()
      .build(named(() => '')),
    'Agents, adjusted for role and opener': byGame(({ agents }) => agents)
      .text('Agent', ({ agent }) => agent)
      .count('n', ({ n }) => n)
      .percent('Win rate', winShare)
      .percent('Adjusted', ({ fit }) => (typeof fit === 'string' ? null : 100 * fit.adjusted))
      .figures('p', ({ fit }) => fitted(fit)?.p, formatP)
      .text('Finding', ({ fit }) =>
        findingOf(fit, ({ p, adjusted }) => verdict(p, adjusted - 0.5, 'Wins more', 'Wins less')),
      )
      .lacking()
      .build(named(({ agent }) => `${agent} against the others, with a winner`)),
    'Agents, metric by metric': byGame(({ effects }) => effects)
      .text('Metric', ({ metric }) => metric.label)
      .text('Agent', ({ agent }) => agent)
      .count('Rows', ({ n }) => n)
      .figures('Coefficient', ({ fit }) => fitted(fit)?.coefficient, formatSigned)
      .figures('p (Holm)', ({ fit }) => fitted(fit)?.holm, formatP)
      .text('Finding', ({ fit }) =>
        findingOf(fit, (own) => verdict(own.holm, own.coefficient, 'Higher', 'Lower')),
      )
      .lacking()
      .build(named(({ agent, metric }) => `${agent} against the others, on ${metric.label}`)),
  }
  return Object.entries(tables)
    .map(([title, table]) => ({ title, table }))
    .filter(({ table }) => table.rows.length > 0)
}

function biasRecords(arena: ArenaBias): FlatRecord[] {
  const { levels, episodes, noDeals, ties, invalid, tests, agents, effects } = arena
  const counts = { episodes, no_deals: noDeals, ties, invalid_attempts: invalid }
  return [
    ...tests.map(({ factor, side, wins, n, test, failed, unplayed }) => ({
      ...{ ...levels, test: factor, side, wins, n, ...counts },
      ...(test
        ? { chi_square: test.chiSquare, p: test.p, h: test.h, size: test.size }
        : { unfitted: 'nobody won' }),
      failed,
      unplayed,
    })),
    ...agents.map(({ agent, wins, n, fit, failed, unplayed }) => ({
      ...{ ...levels, test: 'agent', agent, wins, n },
      ...(typeof fit === 'string' ? { unfitted: fit } : { adjusted_win_rate: 100 * fit.adjusted, p: fit.p }),
      failed,
      unplayed,
    })),
    ...effects.map(({ agent, metric, n, fit, failed, unplayed, unmeasured }) => ({
      ...{ ...levels, test: 'metric', agent, metric: metric.name, n },
      ...(typeof fit === 'string'
        ? { unfitted: fit }
        : { coefficient: fit.coefficient, standard_error: fit.standardError, p: fit.p, p_holm: fit.holm }),
      failed,
      unplayed,
      ...(unmeasured && { unmeasured }),
    })),
  ] as FlatRecord[]
}

export const BIAS: ResultView = {
  name: 'bias',
  label: 'Bias',
  part: 'rankings',
  unavailable: lacksBias,
  // It tests every sided metric at once, so there is none to choose.
  form(data) {
    const tournament = new Tournament(data)
    const win = tournament.findMetric(tournament.contest.win!)
    return { ...tournamentForm(tournament, win.name), metrics: [win] }
  },
  answer(data, question) {
    const report = testBias(data, question)
    const records = report.arenas.flatMap(biasRecords)
    return { ...report, title: 'Bias report', method: METHOD, sections: biasSections(report), records }
  },
}
