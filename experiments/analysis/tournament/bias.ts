// Whether the role, the first move or the agent decides who wins.
import type { Contest } from '../../../engine/core/contest'
import type { Metric } from '../../../engine/core/metrics'
import { InputError } from '../../../engine/input/errors'
import type { Dataset } from '../../store/dataset'
import type { Context } from '../context'
import type { Basis } from '../sources'
import { holm } from '../statistics'
import { refuseTooMany, type Breakdown } from '../summary'
import { Tournament, type Arena, type Named, type Seat } from './arena'
import { duelContext, lacksDuels } from './context'
import { normalP, Observations, regress, sigmoid } from './regression'

const MOST_AGENTS = 500
const BANDS = [
  [0.8, 'large'],
  [0.5, 'medium'],
  [0.2, 'small'],
  [0, 'negligible'],
] as const

export interface WinTest {
  factor: 'role' | 'opener'
  /** The side whose wins are counted. */
  side: string
  wins: number
  /** Episodes with a winner. */
  n: number
  /** Null where there is none. */
  test: { chiSquare: number; p: number; h: number; size: string } | null
}

export interface AgentWins extends Basis {
  agent: string
  wins: number
  n: number
  /** The win rate with role and opener held level, from 0 to 1, or why the regression cannot be fitted. */
  fit: { adjusted: number; p: number } | string
}

export interface AgentEffect extends Basis {
  agent: string
  metric: Metric
  n: number
  fit: { coefficient: number; standardError: number; p: number; holm: number } | string
}

export interface ArenaBias extends Named, Basis {
  episodes: number
  noDeals: number
  /** Deals with no winner. */
  ties: number
  invalid: number
  tests: (WinTest & Basis)[]
  agents: AgentWins[]
  effects: AgentEffect[]
}

export interface BiasReport extends Context {
  arenas: ArenaBias[]
}

const READ = ['win', 'opener', 'agreement', 'invalid'] as const

/** Why there is no bias report, or null. */
export const lacksBias = (data: Dataset): string | null =>
  lacksDuels(data) ??
  (READ.every((name) => data.family.contest![name])
    ? null
    : `${data.family.label} do not record all that the bias report reads: the winner, the opener, deals and invalid moves.`)

/** A tournament in which `lacksBias` finds nothing lacking. */
type TwoSided = Tournament & { contest: Required<Contest> }

const bothSides = (tournament: TwoSided, metric: string): Float64Array[] =>
  [0, 1].map((side) => tournament.column(metric, side))

/** Cohen's h compares a role with the other role, and the opener with one half. */
export function winTest(factor: WinTest['factor'], side: string, wins: number, n: number): WinTest {
  if (n === 0) return { factor, side, wins, n, test: null }
  const chiSquare = (2 * wins - n) ** 2 / n
  const share = wins / n
  const h = 2 * (Math.asin(Math.sqrt(share)) - Math.asin(Math.sqrt(factor === 'role' ? 1 - share : 0.5)))
  const [, size] = BANDS.find(([least]) => Math.abs(h) >= least)!
  return { factor, side, wins, n, test: { chiSquare, p: normalP(Math.sqrt(chiSquare)), h, size } }
}

/** Bit 0: the seat is role A. Bit 1: it opened. */
const position = (side: number, aOpened: number): number => +(side === 0) | (+(aOpened === 1 - side) << 1)

function withWinner(tournament: TwoSided, seats: readonly Seat[]): Basis {
  const { win } = tournament.contest
  const [wonByA, wonByB] = bothSides(tournament, win)
  return tournament.basis(win, seats, (row) => wonByA[row] > 0 || wonByB[row] > 0)
}

function agentWins(tournament: TwoSided, agent: string, seats: readonly Seat[]): AgentWins {
  const { win, opener } = tournament.contest
  const [won, opened] = [bothSides(tournament, win), tournament.data.column(opener)]
  const observations = new Observations(['role', 'opener'], 1)
  let [wins, n] = [0, 0]
  tournament.eachValue(win, seats, (value, row, side) => {
    if (value === 0 && won[1 - side][row] === 0) return
    observations.add(0, position(side, opened[row]), +(value > 0))
    wins += +(value > 0)
    n++
  })
  const fit = regress(observations, 'logistic')
  return {
    agent,
    wins,
    n,
    ...withWinner(tournament, seats),
    fit: typeof fit === 'string' ? fit : { adjusted: sigmoid(fit[0].estimate), p: fit[0].p },
  }
}

function agentEffect(
  tournament: TwoSided,
  agent: string,
  seats: readonly Seat[],
  metric: Metric,
): AgentEffect {
  const opened = tournament.data.column(tournament.contest.opener)
  const observations = new Observations(['agent', 'role', 'opener'], tournament.data.seeds.length)
  const opposite = seats.map(({ matchup, side }) => ({ matchup, side: 1 - side }))
  let n = 0
  ;[opposite, seats].forEach((some, isAgent) =>
    tournament.eachValue(metric.name, some, (value, row, side) => {
      observations.add(
        tournament.data.seedIndex[row],
        isAgent | (position(side, opened[row]) << 1),
        value / (metric.binary ?? 1),
      )
      n++
    }),
  )
  const fit = regress(observations, metric.binary ? 'clustered logistic' : 'clustered linear')
  const effect = { agent, metric, n, ...tournament.basis(metric.name, [...opposite, ...seats]) }
  if (typeof fit === 'string') return { ...effect, fit }
  const { estimate, standardError, p } = fit[1]
  return { ...effect, fit: { coefficient: estimate, standardError, p, holm: p } }
}

function agentTests(tournament: TwoSided, arena: Arena): Pick<ArenaBias, 'agents' | 'effects'> {
  const { sided, win, invalid } = tournament.contest
  const entrants = [...arena.entrants]
    .map(([agent, seats]) => ({
      agent,
      seats: seats.filter(({ matchup: { agents } }) => agents[0] !== agents[1]),
    }))
    .filter(({ seats }) => seats.length > 0)
  const metrics = sided.filter(({ name }) => name !== win && name !== invalid)
  // Between two agents, the second's tests would only mirror the first's.
  const tested = entrants.length === 2 ? entrants.slice(0, 1) : entrants
  const effects = metrics.flatMap((metric) =>
    tested.map(({ agent, seats }) => agentEffect(tournament, agent, seats, metric)),
  )
  const adjusted = holm(effects.map(({ fit }) => (typeof fit === 'string' ? null : fit.p)))
  return {
    agents: entrants.map(({ agent, seats }) => agentWins(tournament, agent, seats)),
    effects: effects.map(({ fit, ...effect }, i) => ({
      ...effect,
      fit: typeof fit === 'string' ? fit : { ...fit, holm: adjusted[i]! },
    })),
  }
}

function biasIn(tournament: TwoSided, arena: Arena): ArenaBias {
  const { contest } = tournament
  const [won, invalid] = [bothSides(tournament, contest.win), bothSides(tournament, contest.invalid)]
  const [agreed, opened] = [tournament.data.column(contest.agreement), tournament.data.column(contest.opener)]
  const counts = { episodes: 0, noDeals: 0, ties: 0, invalid: 0 }
  let [decided, byRoleA, byOpener] = [0, 0, 0]
  const seatsA = arena.matchups.map((matchup) => ({ matchup, side: 0 }))
  tournament.eachValue(contest.win, seatsA, (wonByA, row) => {
    counts.episodes++
    counts.invalid += invalid[0][row] + invalid[1][row]
    if (agreed[row] === 0) counts.noDeals++
    else if (wonByA === 0 && won[1][row] === 0) counts.ties++
    else {
      decided++
      byRoleA += +(wonByA > 0)
      byOpener += +(+(wonByA > 0) === opened[row])
    }
  })
  const tests = [
    winTest('role', arena.roles[0], byRoleA, decided),
    winTest('opener', 'the opener', byOpener, decided),
  ].map((test) => ({ ...test, ...withWinner(tournament, seatsA) }))
  return {
    label: arena.label,
    levels: arena.levels,
    ...counts,
    ...tournament.basis(contest.win, seatsA),
    tests,
    ...agentTests(tournament, arena),
  }
}

function confoundingCaveats(tournament: TwoSided, arenas: readonly Arena[]): string[] {
  const opened = tournament.data.column(tournament.contest.opener)
  const confounded = arenas.filter(({ matchups }) => {
    const opens = (aOpened: number): boolean =>
      matchups.some(({ start, end }) => opened.subarray(start, end).includes(aOpened))
    return opens(0) !== opens(1)
  })
  const where =
    confounded.length === arenas.length ? '' : ` in ${confounded.map(({ label }) => label).join('; ')}`
  return confounded.length > 0
    ? [`One role always opens${where}, so the tests cannot tell the effect of the role from that of opening.`]
    : []
}

export function testBias(data: Dataset, { filters }: Breakdown): BiasReport {
  const lacking = lacksBias(data)
  if (lacking) throw new InputError(lacking)
  const tournament = new Tournament(data) as TwoSided
  const arenas = tournament.duels(filters)
  refuseTooMany(arenas.flatMap(({ entrants }) => [...entrants]).length, MOST_AGENTS, 'sets of regressions')
  const context = duelContext(tournament, tournament.findMetric(tournament.contest.win), filters, arenas)
  context.caveats.push(...confoundingCaveats(tournament, arenas))
  return { ...context, arenas: arenas.map((arena) => biasIn(tournament, arena)) }
}
