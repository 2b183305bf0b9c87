import type { Metric, Score } from '../family'
import { sum } from '../numbers'
import { ExactPlay } from './exact'
import { nothingCommitted, payoffs, satisfaction, type Game } from './game'
import { incidenceOf } from './incidence'
import { noNegotiation } from './no-negotiation'
import { yardstickOf, type Negotiation } from './protocol'
import { FORFEIT, type PackedTurn } from './record'

export const METRICS: Metric[] = [
  {
    name: 'l1_error',
    label: 'L1 error',
    help: 'The distance from the payoffs of exact play, summed over players. It is not a loss of welfare.',
    better: 'lower',
  },
  {
    name: 'improvement',
    label: 'Improvement',
    help: 'Welfare minus the welfare of no negotiation.',
    better: 'higher',
  },
  { name: 'welfare', label: 'Welfare', help: 'The sum of all payoffs.', better: 'higher' },
  {
    name: 'worst_payoff',
    label: 'Worst-off payoff',
    help: 'The lowest payoff of any player.',
    better: 'higher',
  },
  {
    name: 'inequality',
    label: 'Inequality',
    help: "The mean gap between two players' payoffs (Gini's mean difference).",
    better: 'lower',
  },
  {
    name: 'below_no_negotiation',
    label: 'Share below no negotiation',
    help: 'The share of players who end worse off than with no negotiation.',
    better: 'lower',
  },
  {
    name: 'deals',
    label: 'Deals made',
    help: 'Turns that committed something, alone or with a partner.',
    better: null,
  },
  { name: 'rejections', label: 'Offers rejected', help: 'Turns on which the partner refused.', better: null },
  {
    name: 'pill_taken',
    label: 'Pill taken',
    help: '1 if a poison pill has begun to pay out, else 0. Only in games that have one.',
    better: 'lower',
  },
  {
    name: 'no_negotiation_welfare',
    label: 'No-negotiation welfare',
    help: 'The welfare when each player acts alone. The same for every agent.',
    better: null,
  },
]

/** Payoffs to measure an episode against. */
export interface Yardsticks {
  noNegotiation: number[]
  exact: number[] | null
}

export function measureYardsticks(negotiation: Negotiation, exact: boolean): Yardsticks {
  const yardstick = yardstickOf(negotiation)
  const start = nothingCommitted(yardstick.game)
  return {
    noNegotiation: payoffs(yardstick.game, noNegotiation(yardstick.game)),
    exact: exact ? new ExactPlay(yardstick, start).value(start, 0) : null,
  }
}

function meanGap(values: readonly number[]): number {
  let total = 0
  for (let i = 0; i < values.length; i++) for (let j = 0; j < i; j++) total += Math.abs(values[i] - values[j])
  return (2 * total) / (values.length * (values.length - 1))
}

export function scoreEpisode(game: Game, turns: readonly PackedTurn[], yardsticks: Yardsticks): Score {
  const committed = new Uint8Array(game.actions.length)
  let deals = 0
  let rejections = 0
  for (const turn of turns) {
    if (typeof turn === 'number' || turn[1] === FORFEIT) continue
    if (turn[1] === 0) rejections++
    else deals++
    for (let i = 2; i < turn.length; i++) committed[turn[i]] |= turn[1]
  }
  const earned = payoffs(game, committed)
  const { exact, noNegotiation } = yardsticks
  const { tolerance } = incidenceOf(game)
  const pills = game.goals.filter((goal) => goal.pill)
  return {
    payoffs: earned,
    metrics: {
      l1_error: exact && sum(earned.map((payoff, p) => Math.abs(payoff - exact[p]))),
      improvement: sum(earned) - sum(noNegotiation),
      welfare: sum(earned),
      worst_payoff: Math.min(...earned),
      inequality: meanGap(earned),
      below_no_negotiation:
        earned.filter((payoff, p) => payoff < noNegotiation[p] - tolerance).length / earned.length,
      deals,
      rejections,
      pill_taken: pills.length > 0 ? +pills.some((goal) => satisfaction(goal, committed) > 0) : null,
      no_negotiation_welfare: sum(noNegotiation),
    },
  }
}
