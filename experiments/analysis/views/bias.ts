import { formatCount, formatNumber, formatSigned } from '../../../engine/input/words'
import { narrow, type Filters } from '../axes'
import { ALPHA, formatP, isSignificant } from '../estimate'
import type { FlatRecord } from '../records'
import { percentCell, type Section, type TextTable } from '../tables'
import { contestOf, findContestMetric, tournamentForm } from '../tournament/arena'
import { lacksBias, testBias, type ArenaBias, type BiasReport } from '../tournament/bias'
import type { ResultView } from '../view'

const METHOD = [
  `Win tests use only the n episodes with a winner, at the ${ALPHA * 100}% level, and count each as independent.`,
  "Role and opener: χ² with one degree of freedom, and Cohen's h. The opener is the player drawn to move first.",
  "Agents: a logistic regression of the agent's wins on its role and on whether it opened, each coded ±½; the adjusted rate is the sigmoid of the intercept.",
  "Metrics: one row for each player and episode, regressed on agent, role and opener. The coefficient is the agent's lead over its opponents, in log-odds for 0/1 metrics. Errors are clustered by seed, and p is Holm-adjusted within each game.",
]

/** A title that starts with # heads a column of figures. */
const table = (titles: string[], rows: TextTable['rows']): TextTable => ({
  columns: titles.map((title) => ({ title: title.replace(/^#/, ''), numeric: title.startsWith('#') })),
  rows,
})

const share = (wins: number, n: number): string => percentCell(n > 0 ? (100 * wins) / n : null)
const unfitted = (reason: string): string => `Cannot be fitted: ${reason}`

function biasSections({ arenas, filters }: BiasReport): Section[] {
  const rows = (cellsOf: (arena: ArenaBias) => string[][]): { cells: string[]; filters: Filters }[] =>
    arenas.flatMap((arena) =>
      cellsOf(arena).map((cells) => ({
        cells: [arena.label, ...cells],
        filters: narrow(filters, arena.levels),
      })),
    )
  const counts = rows(({ episodes, tests, noDeals, ties, invalid }) => [
    [episodes, tests[0].n, noDeals, ties, invalid].map(formatCount),
  ])
  const sides = rows(({ tests }) =>
    tests.map(({ side, wins, n, test }) => [
      ...[side, formatCount(wins), formatCount(n), share(wins, n)],
      ...(test
        ? [
            formatNumber(test.chiSquare),
            formatP(test.p),
            formatSigned(test.h),
            isSignificant(test.p)
              ? `${test.h > 0 ? 'Favoured' : 'Disfavoured'}, ${test.size}`
              : 'Not significant',
          ]
        : ['–', '–', '–', 'No test: nobody won']),
    ]),
  )
  const agents = rows((arena) =>
    arena.agents.map(({ agent, wins, n, fit }) => [
      ...[agent, formatCount(n), share(wins, n)],
      ...(typeof fit === 'string'
        ? ['–', '–', unfitted(fit)]
        : [
            percentCell(100 * fit.adjusted),
            formatP(fit.p),
            verdict(fit.p, fit.adjusted - 0.5, 'Wins more', 'Wins less'),
          ]),
    ]),
  )
  const effects = rows((arena) =>
    arena.effects.map(({ agent, metric, n, fit }) => [
      ...[metric.label, agent, formatCount(n)],
      ...(typeof fit === 'string'
        ? ['–', '–', unfitted(fit)]
        : [
            formatSigned(fit.coefficient),
            formatP(fit.holm),
            verdict(fit.holm, fit.coefficient, 'Higher', 'Lower'),
          ]),
    ]),
  )
  return [
    {
      title: 'Role and opener',
      table: table(['Game', 'Side', '#Wins', '#n', '#Share', '#χ²', '#p', '#h', 'Finding'], sides),
    },
    {
      title: 'Episodes',
      table: table(
        ['Game', '#Episodes', '#With a winner', '#No deal', '#Deal, no winner', '#Invalid replies'],
        counts,
      ),
    },
    {
      title: 'Agents, adjusted for role and opener',
      table: table(['Game', 'Agent', '#n', '#Win rate', '#Adjusted', '#p', 'Finding'], agents),
    },
    {
      title: 'Agents, metric by metric',
      table: table(['Game', 'Metric', 'Agent', '#Rows', '#Coefficient', '#p (Holm)', 'Finding'], effects),
    },
  ].filter(({ table }) => table.rows.length > 0)
}

const verdict = (p: number, lead: number, above: string, below: string): string =>
  isSignificant(p) ? (lead > 0 ? above : below) : 'Not significant'

function biasRecords(arena: ArenaBias): FlatRecord[] {
  const { levels, episodes, noDeals, ties, invalid, tests, agents, effects } = arena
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

export const BIAS: ResultView = {
  name: 'bias',
  label: 'Bias',
  part: 'rankings',
  unavailable: lacksBias,
  // It tests every sided metric at once, so there is none to choose.
  form(data) {
    const win = findContestMetric(contestOf(data), contestOf(data).win!)
    return tournamentForm(data, win.name, [win])
  },
  answer(data, question) {
    const report = testBias(data, question)
    const records = report.arenas.flatMap(biasRecords)
    return { ...report, title: 'Bias report', method: METHOD, sections: biasSections(report), records }
  },
}
