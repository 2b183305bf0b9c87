// Tournament results as titles, captions and tables.
import { formatCount, formatNumber, formatSigned } from '../../../engine/input/words'
import { narrow, type Filters } from '../axes'
import { ALPHA, describeIntervals, digitsFor, formatEstimate, formatP, isSignificant } from '../estimate'
import type { Section, TextTable } from '../tables'
import type { TournamentResult } from '.'
import type { ArenaBias, BiasReport } from './bias'
import type { HeadToHead, Leaderboard } from './standings'
import { kindOf } from './views'

export function tournamentTitle({ view, metric }: TournamentResult): string {
  if (view === 'bias') return 'Bias report'
  return view === 'leaderboard' ? 'Leaderboard' : `Head to head: ${metric.label}`
}

export function describeTournament(result: TournamentResult): string[] {
  if (result.view === 'bias') {
    return [
      `Win tests use only the n episodes with a winner, at the ${ALPHA * 100}% level, and count each as independent.`,
      "Role and opener: χ² with one degree of freedom, and Cohen's h. The opener is the player drawn to move first.",
      "Agents: a logistic regression of the agent's wins on its role and on whether it opened, each coded ±½; the adjusted rate is the sigmoid of the intercept.",
      "Metrics: one row for each player and episode, regressed on agent, role and opener. The coefficient is the agent's lead over its opponents, in log-odds for 0/1 metrics. Errors are clustered by seed, and p is Holm-adjusted within each game.",
    ]
  }
  if (result.view === 'matrix') {
    const meetings = result.matrices.flatMap((matrix) => matrix.meetings)
    return [
      "Each figure is the mean of the row's agent against the column's, over the roles that it played.",
      ...describeIntervals(meetings),
    ]
  }
  const standings = result.boards.flatMap((board) => board.standings)
  return [
    "Each figure is an agent's mean over all its seats and opponents, n in all. Games have their own units, and are never pooled.",
    ...describeIntervals(standings),
  ]
}

/** A title that starts with # heads a column of figures. */
const table = (titles: string[], rows: TextTable['rows']): TextTable => ({
  columns: titles.map((title) => ({ title: title.replace(/^#/, ''), numeric: title.startsWith('#') })),
  rows,
})

const percent = (value: number | null): string => (value === null ? '–' : `${formatNumber(value, 1)}%`)
const share = (wins: number, n: number): string => percent(n > 0 ? (100 * wins) / n : null)
const unfitted = (reason: string): string => `Cannot be fitted: ${reason}`

const leaderboardSections = ({ boards, filters }: Leaderboard): Section[] =>
  boards.map(({ label, levels, metric, standings }) => {
    const digits = digitsFor(standings.map(({ mean }) => mean))
    const rows = standings.map((own) => ({
      cells: [
        String(own.rank),
        own.agent,
        formatEstimate(own, digits),
        percent(own.winRate),
        percent(own.agreementRate),
        ...[own.invalidAttempts, own.n, own.seeds].map(formatCount),
      ],
      filters: narrow(filters, { ...levels, agent: kindOf(own.agent) }),
    }))
    return {
      title: label,
      table: table(
        ['#Rank', 'Agent', `#${metric.label} [95% interval]`, '#Wins', '#Deals', '#Invalid', '#n', '#Seeds'],
        rows,
      ),
    }
  })

const matrixSections = ({ matrices, filters }: HeadToHead): Section[] =>
  matrices.map(({ label, levels, agents, meetings }) => {
    const digits = digitsFor(meetings.map(({ mean }) => mean))
    const rows = agents.map((agent) => {
      const means = agents.map(
        (opponent) => meetings.find((m) => m.agent === agent && m.opponent === opponent)?.mean ?? null,
      )
      return {
        cells: [agent, ...means.map((mean) => (mean === null ? '–' : formatNumber(mean, digits)))],
        filters: narrow(filters, { ...levels, agent: kindOf(agent) }),
      }
    })
    return { title: label, table: table(['Agent', ...agents.map((agent) => `#${agent}`)], rows) }
  })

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
            percent(100 * fit.adjusted),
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

export function tournamentSections(result: TournamentResult): Section[] {
  if (result.view === 'bias') return biasSections(result)
  return result.view === 'leaderboard' ? leaderboardSections(result) : matrixSections(result)
}
