import { sideMetrics, type Contest } from '../../core/contest'
import { metric, type Metric, type Score } from '../../core/metrics'
import { TOLERANCE } from '../../input/numbers'
import { FAULT_KINDS, type Attempt } from './action'
import type { Outcome } from './negotiation'

const SIDES = ['a', 'b']

const PER_GAME = { perGame: true } as const

/** Each is stored twice: with `_a` for role A, and with `_b` for role B. */
const OF_A_SIDE: Metric[] = [
  metric(
    'utility_surplus',
    'Utility surplus',
    'higher',
    'Utility minus the BATNA at settlement; 0 without a deal.',
    PER_GAME,
  ),
  metric(
    'win_rate',
    'Win rate',
    'higher',
    'The percentage of episodes with a positive surplus that is larger than the opponent’s.',
  ),
  metric('success_rate', 'Success rate', 'higher', 'The percentage of episodes with a positive surplus.', {
    binary: 100,
  }),
  metric('feasibility', 'Feasibility', 'higher', '1 for a deal that is no worse than the BATNA, else 0.', {
    binary: 1,
  }),
  metric(
    'risk_minimization',
    'Risk minimisation',
    'higher',
    'The percentage of own proposals that were no worse than the BATNA; 0 if none.',
  ),
  metric(
    'concession_slope',
    'Concession slope',
    null,
    'How fast the value of own proposals falls, for each round. It needs two proposals.',
    PER_GAME,
  ),
  metric('invalid_attempts', 'Invalid attempts', 'lower', 'Replies that were unreadable or illegal.'),
]

const OF_THE_DEAL: Metric[] = [
  metric('agreement_rate', 'Agreement rate', 'higher', 'The percentage of episodes that end in a deal.'),
  metric(
    'deadline_sensitivity',
    'Deadline sensitivity',
    'higher',
    '100 for a deal, else 0. It repeats the agreement rate, so read the concession slope beside it.',
  ),
  metric('closing_round', 'Closing round', null, 'The round of the deal. Only in episodes that have one.'),
  metric(
    'pareto_efficiency',
    'Pareto efficiency',
    'higher',
    'Joint utility as a share of the highest that is legal; 0 without a deal.',
  ),
]

const OF_REDLINE: Metric[] = [
  metric(
    'negotiation_reward',
    'Negotiation reward',
    'higher',
    "Where the cap lies between the buyer's walkaway (0) and ideal (1); −1 without a deal.",
  ),
  metric('agreed_cap_metric', 'Agreed cap', 'higher', 'The liability cap; 0 without a deal.'),
  metric(
    'rounds_completed_metric',
    'Rounds completed',
    null,
    "Redline's rounds with a readable amount from the buyer.",
  ),
]

export const METRICS: Metric[] = [
  ...OF_THE_DEAL,
  ...sideMetrics(OF_A_SIDE, SIDES.length),
  metric('opener_a', 'Role A opened', null, '1 if role A was drawn to move first in round 1, else 0.'),
  metric(
    'first_mover_a',
    'Role A proposed first',
    null,
    '1 if role A made the first valid proposal, and 0 if role B did.',
  ),
  ...OF_REDLINE,
  metric('vendor_start', "Vendor's opening", null, "Redline's scenario in this episode."),
  ...Object.entries(FAULT_KINDS).map(([kind, help]) =>
    metric(`invalid_${kind}`, `Invalid: ${kind.replaceAll('_', ' ')}`, 'lower', help),
  ),
]

export const CONTEST: Contest = {
  sided: OF_A_SIDE,
  shared: [...OF_THE_DEAL, ...OF_REDLINE],
  scores: ['utility_surplus', 'negotiation_reward'],
  win: 'win_rate',
  opener: 'opener_a',
  agreement: 'agreement_rate',
  invalid: 'invalid_attempts',
  balanced: ['opener', 'first_movers'],
}

const NONE = Object.fromEntries(METRICS.map(({ name }) => [name, null])) as Score['metrics']

/** Payoffs are the two utilities. Redline scores only its buyer. */
export function scoreOutcome(outcome: Outcome, attempts: readonly Attempt[]): Score {
  const metrics = { ...NONE }
  const invalid = attempts.filter(({ fault }) => fault)
  for (const kind in FAULT_KINDS)
    metrics[`invalid_${kind}`] = invalid.filter(({ fault }) => fault!.kind === kind).length
  SIDES.forEach(
    (side, seat) => (metrics[`invalid_attempts_${side}`] = invalid.filter((one) => one.seat === seat).length),
  )
  const agreed = (outcome.protocol === 'redline' ? outcome.cap : outcome.terms) !== null
  metrics.agreement_rate = 100 * +agreed
  metrics.closing_round = agreed ? attempts.at(-1)!.round : null
  if (outcome.protocol === 'redline') {
    metrics.negotiation_reward = outcome.reward
    metrics.agreed_cap_metric = outcome.cap ?? 0
    metrics.rounds_completed_metric = outcome.roundsCompleted
    metrics.vendor_start = outcome.vendorStart
    return { payoffs: [outcome.reward], metrics }
  }
  metrics.deadline_sensitivity = metrics.agreement_rate
  metrics.pareto_efficiency = outcome.paretoEfficiency
  metrics.opener_a = 1 - outcome.opener
  metrics.first_mover_a = outcome.firstMover === null ? null : 1 - outcome.firstMover
  outcome.sides.forEach((own, seat) => {
    const side = SIDES[seat]
    metrics[`utility_surplus_${side}`] = own.surplus
    metrics[`win_rate_${side}`] = 100 * +(outcome.winner === seat)
    metrics[`success_rate_${side}`] = 100 * +(own.surplus > TOLERANCE)
    metrics[`feasibility_${side}`] = own.feasibility
    metrics[`risk_minimization_${side}`] = own.riskMinimization
    metrics[`concession_slope_${side}`] = own.concessionSlope
  })
  return { payoffs: outcome.sides.map(({ utility }) => utility), metrics }
}
