import type { Maximise } from '../../core/integer-program'
import { metric, type Metric, type Score } from '../../core/metrics'
import { perObject } from '../../core/per-object'
import { sum } from '../../input/numbers'
import { BELIEF_CORRELATION } from './belief-correlation'
import { stakesIn } from './agents/learned/adaptive'
import { nothingCommitted, openingState, payoffs, satisfaction, type Game } from './rules/game'
import { incidenceOf } from './rules/incidence'
import { yardstickOf, type Negotiation } from './rules/protocol'
import type { Line } from './rules/record'
import { ceilingsOf, type Ceilings } from './solvers/ceiling'
import { ExactPlay } from './solvers/exact'
import { EQUILIBRIUM_REGRET, flipRegret } from './solvers/flip-regret'
import { noNegotiation } from './solvers/no-negotiation'
import { pillsRefused } from './solvers/pills'

/** Stored results are grouped by these, so they must not change. */
const FIFTHS = { bins: [0, 0.2, 0.4, 0.6, 0.8, 1] }

const RESERVED: Metric[] = [
  metric(
    'l1_error',
    'L1 error',
    'lower',
    'The distance from the payoffs of exact play, summed over players. It is not a loss of welfare.',
  ),
  metric('improvement', 'Improvement', 'higher', 'Welfare minus the welfare of no negotiation.'),
  metric('welfare', 'Welfare', 'higher', 'The sum of all payoffs.'),
  metric('worst_payoff', 'Worst-off payoff', 'higher', 'The lowest payoff of any player.'),
  metric(
    'inequality',
    'Inequality',
    'lower',
    "The mean gap between two players' payoffs (Gini's mean difference).",
  ),
  metric(
    'below_no_negotiation',
    'Share below no negotiation',
    'lower',
    'The share of players who end worse off than with no negotiation.',
  ),
  metric('deals', 'Deals made', null, 'Turns that committed something new, alone or with partners.'),
  metric('rejections', 'Offers rejected', null, 'Turns on which a partner refused.'),
  metric(
    'pill_taken',
    'Pill taken',
    'lower',
    '1 if a poison pill has begun to pay out, else 0. Only in games that have one.',
  ),
  metric(
    'no_negotiation_welfare',
    'No-negotiation welfare',
    null,
    'The welfare when each player acts alone. The same for every agent.',
  ),
  metric(
    'pills_refused',
    'Pills refused',
    'higher',
    'Of the pills offered that exact play would refuse, the share refused. At a mixed table, by the players seated apart.',
  ),
  metric(
    'gain_share',
    'Share of the possible gain',
    'higher',
    'Improvement as a share of the highest possible. It needs the ceiling, and a game with something to gain.',
  ),
  metric(
    'fair_gain_share',
    'Share of the fair gain',
    'higher',
    'Improvement as a share of the highest that leaves nobody below no negotiation. It can exceed 1.',
  ),
  metric(
    'possible_gain',
    'Possible gain',
    null,
    'The highest possible welfare, less that of no negotiation. The same for every agent.',
  ),
  metric(
    'fair_gain',
    'Fair gain',
    null,
    'The possible gain if nobody may fall below no negotiation. The same for every agent.',
  ),
]

const UNRESERVED: Metric[] = [
  metric(
    'lapsed',
    'Deals lapsed',
    null,
    'Under simultaneous moves, accepted offers that would have completed an exclusive pair.',
  ),
  BELIEF_CORRELATION,
  metric(
    'flip_regret',
    'Flip regret',
    'lower',
    'What players would gain by reversing one action of their own at the end, summed over all such gains.',
  ),
  metric('is_equilibrium', 'Equilibrium', 'higher', '1 if no player gains by reversing one action, else 0.', {
    binary: 1,
  }),
  metric(
    'conflict',
    'Conflict',
    null,
    "Of the game's harm, or of its good if that is less, the share that others' utility for the same goal offsets.",
    FIFTHS,
  ),
  metric('harm', 'Harm', null, "Of all the game's utility, by size, the share that is negative.", FIFTHS),
]

export const METRICS: Metric[] = [
  ...RESERVED,
  ...UNRESERVED.map((own): Metric => ({ ...own, unreserved: true })),
]

/** Payoffs to measure an episode against. */
export interface Yardsticks {
  noNegotiation: number[]
  exact: number[] | null
  /** Kept only for a game with a pill, whose offers it judges. */
  pillJudge: ExactPlay | null
  /** With the welfare of no negotiation, which gains are counted from. */
  ceilings: Record<keyof Ceilings | 'floor', number> | null
}

/** Always of the real game, since agents could pass the ceiling of a linearised one. */
function measureCeilings(game: Game, maximise: Maximise): Yardsticks['ceilings'] {
  const alone = payoffs(game, noNegotiation(game))
  const { any, fair } = ceilingsOf(game, alone, maximise)
  return { any: sum(payoffs(game, any)), fair: sum(payoffs(game, fair)), floor: sum(alone) }
}

export function measureYardsticks(negotiation: Negotiation, exact: boolean, maximise?: Maximise): Yardsticks {
  const yardstick = yardstickOf(negotiation)
  const start = openingState(yardstick.game)
  const alone = payoffs(yardstick.game, noNegotiation(yardstick.game))
  const solved = exact ? new ExactPlay(yardstick, start) : null
  return {
    noNegotiation: alone,
    exact: solved && solved.value(start, 0),
    pillJudge: yardstick.game.goals.some(({ pill }) => pill) ? solved : null,
    ceilings: maximise ? measureCeilings(negotiation.game, maximise) : null,
  }
}

function meanGap(values: readonly number[]): number {
  let total = 0
  for (let i = 0; i < values.length; i++) for (let j = 0; j < i; j++) total += Math.abs(values[i] - values[j])
  return (2 * total) / (values.length * (values.length - 1))
}

function countTurns({ turns, states }: Line): Record<'deals' | 'rejections' | 'lapsed', number> {
  const counts = { deals: 0, rejections: 0, lapsed: 0 }
  for (let t = 0; t < turns.length; t++) {
    if (states[t + 1] !== states[t]) counts.deals++
    else if (turns[t].lapsed) counts.lapsed++
    else if (!turns[t].accepted && !turns[t].forfeit) counts.rejections++
  }
  return counts
}

/** What all the episodes of a game have in common. */
const traitsOf = perObject((game: Game) => ({
  stakes: stakesIn(game, nothingCommitted(game)),
  pills: game.goals.filter((goal) => goal.pill),
}))

/** `apart` are the players who are seated apart from the rest, if any are. */
export function scoreEpisode(
  game: Game,
  line: Line,
  yardsticks: Yardsticks,
  apart?: readonly number[],
  beliefCorrelation: number | null = null,
): Score {
  const committed = line.states.at(-1)!
  const { deals, rejections, lapsed } = countTurns(line)
  const earned = payoffs(game, committed)
  const { exact, noNegotiation, pillJudge, ceilings } = yardsticks
  const { tolerance } = incidenceOf(game)
  const regret = flipRegret(game, committed)
  const { stakes, pills } = traitsOf(game)
  const welfare = sum(earned)
  const welfareAlone = sum(noNegotiation)
  const possible = ceilings && ceilings.any - ceilings.floor
  const fair = ceilings && ceilings.fair - ceilings.floor
  const shareOf = (gain: number | null): number | null =>
    gain !== null && gain > tolerance ? (welfare - ceilings!.floor) / gain : null
  return {
    payoffs: earned,
    metrics: {
      l1_error: exact && sum(earned.map((payoff, p) => Math.abs(payoff - exact[p]))),
      improvement: welfare - welfareAlone,
      welfare,
      worst_payoff: Math.min(...earned),
      inequality: meanGap(earned),
      below_no_negotiation:
        earned.filter((payoff, p) => payoff < noNegotiation[p] - tolerance).length / earned.length,
      deals,
      rejections,
      pill_taken: pills.length > 0 ? +pills.some((goal) => satisfaction(goal, committed) > 0) : null,
      no_negotiation_welfare: welfareAlone,
      pills_refused: pillJudge && pillsRefused(game, line, pillJudge, apart ?? [...game.players.keys()]),
      gain_share: shareOf(possible),
      fair_gain_share: shareOf(fair),
      possible_gain: possible,
      fair_gain: fair,
      lapsed,
      belief_correlation: beliefCorrelation,
      flip_regret: regret,
      is_equilibrium: +(regret <= EQUILIBRIUM_REGRET),
      conflict: stakes.conflict,
      harm: stakes.harm,
    },
  }
}
