// An episode by role: as data under the source systems' names, and in words.
import { z } from 'zod'
import { applyChecked, type History } from '../../core/machine'
import type { Account, Narration } from '../../core/match'
import { MAX_SEED } from '../../core/parameter'
import { InputError } from '../../input/errors'
import * as schema from '../../input/schema'
import { foldCase, plural, quote, shorten } from '../../input/words'
import { ATTEMPTS_PER_TURN, type Attempt, type Move } from './action'
import { scoreOutcome } from './metrics'
import { isRedline, machineOf, type Negotiation, type Outcome, type State } from './negotiation'
import { VENDOR } from './redline/protocol'
import { formatAmount, formatTerms } from './terms'

export const OUTCOME_KEYS = [
  ...['payoffs', 'agreement', 'round', 'terms', 'batnas', 'utilities', 'surpluses', 'winner', 'feasibility'],
  ...[
    'risk_minimization',
    'deadline_sensitivity',
    'concession_slope',
    'pareto_efficiency',
    'opener',
    'first_mover',
  ],
  ...[
    'negotiation_reward',
    'agreed_cap_metric',
    'rounds_completed_metric',
    'vendor_start',
    'invalid_attempts',
  ],
]

function namedOutcome({ game: { roles } }: Negotiation, outcome: Outcome, { attempts }: State): object {
  const byRole = (of: (seat: number) => unknown): object =>
    Object.fromEntries(roles.map((role, seat) => [role, of(seat)]))
  const invalid_attempts = byRole((seat) => attempts.filter((one) => one.seat === seat && one.fault).length)
  if (outcome.protocol === 'redline') {
    return {
      agreement: outcome.cap !== null,
      negotiation_reward: outcome.reward,
      agreed_cap_metric: outcome.cap ?? 0,
      rounds_completed_metric: outcome.roundsCompleted,
      vendor_start: outcome.vendorStart,
      invalid_attempts,
    }
  }
  const { sides, terms, winner, firstMover } = outcome
  return {
    agreement: terms !== null,
    round: outcome.round,
    terms,
    batnas: byRole((seat) => sides[seat].batna),
    utilities: byRole((seat) => sides[seat].utility),
    surpluses: byRole((seat) => sides[seat].surplus),
    winner: winner === null ? null : roles[winner],
    feasibility: byRole((seat) => sides[seat].feasibility),
    risk_minimization: byRole((seat) => sides[seat].riskMinimization),
    deadline_sensitivity: byRole(() => (terms ? 100 : 0)),
    concession_slope: byRole((seat) => sides[seat].concessionSlope),
    pareto_efficiency: outcome.paretoEfficiency,
    opener: roles[outcome.opener],
    first_mover: firstMover === null ? null : roles[firstMover],
    invalid_attempts,
  }
}

/** A game that is not over has turns, but no outcome. */
export function writeAccount(negotiation: Negotiation, { moves, states }: History<State, Move>): Account {
  const state = states.at(-1)!
  const turns = state.attempts.map(({ round, seat, fault }, index) => ({
    round,
    role: negotiation.game.roles[seat],
    action: moves[index],
    ...(fault && { invalid: fault }),
  }))
  if (state.seat !== null) return { payoffs: [], turns }
  const outcome = machineOf(negotiation).outcome(state)
  return {
    ...namedOutcome(negotiation, outcome, state),
    payoffs: scoreOutcome(outcome, state.attempts).payoffs,
    turns,
  }
}

/** What follows the mover's name. */
export function describeAttempt(
  negotiation: Negotiation,
  { seat, type, terms, fault, forfeits }: Attempt,
  move: unknown,
): string {
  if (fault) {
    const cost = !isRedline(negotiation)
      ? 'loses the turn'
      : seat === VENDOR
        ? 'keeps its figure'
        : 'ends with no deal'
    const after = forfeits ? ` After ${ATTEMPTS_PER_TURN} invalid attempts, it ${cost}.` : ''
    const said = shorten(JSON.stringify(move) ?? '', 120)
    return `makes an invalid attempt (${fault.kind.replaceAll('_', ' ')}): ${said}. ${fault.reason}${after}`
  }
  if (type === 'noop') return 'passes.'
  if (!terms) return 'rejects.'
  const said = isRedline(negotiation) ? `a cap of ${formatAmount(+terms.amount)}` : formatTerms(terms)
  return `${type === 'offer' ? 'proposes' : type === 'accept' ? 'accepts' : 'refuses, and stands at'} ${said}.`
}

export function describeOutcome(negotiation: Negotiation, state: State): string[] {
  if (state.seat !== null) return [`The game is not over: ${negotiation.game.roles[state.seat]} is to move.`]
  const outcome = machineOf(negotiation).outcome(state)
  const none = `No deal after ${plural(state.round, 'round')}.`
  if (outcome.protocol === 'redline') {
    const how =
      state.attempts.at(-1)!.type === 'accept' ? `Deal in round ${state.round}` : 'Settled at the midpoint'
    const deal = outcome.cap === null ? none : `${how}: a cap of ${formatAmount(outcome.cap)}.`
    return [deal, `The buyer's reward is ${+outcome.reward.toFixed(3)}.`]
  }
  if (!outcome.terms) return [none]
  const { roles } = negotiation.game
  return [
    `Deal in round ${outcome.round}: ${formatTerms(outcome.terms)}.`,
    ...outcome.sides.map(
      ({ utility, batna, surplus }, seat) =>
        `${roles[seat]}: utility ${formatAmount(utility)}, BATNA ${formatAmount(batna)}, surplus ${formatAmount(surplus)}.`,
    ),
    outcome.winner === null ? 'Nobody wins.' : `Winner: ${roles[outcome.winner]}.`,
  ]
}

function turnLines(
  negotiation: Negotiation,
  { moves, states }: History<State, Move>,
  after: Narration['after'],
  withInvalid: boolean,
): string[] {
  return [
    ...(isRedline(negotiation) ? [`The vendor opens at ${formatAmount(negotiation.vendorStart)}.`] : []),
    ...states.at(-1)!.attempts.flatMap((attempt, index) => {
      if (attempt.fault && !withInvalid) return []
      return [
        `Round ${attempt.round}: ${negotiation.game.roles[attempt.seat]} ${describeAttempt(negotiation, attempt, moves[index])}`,
        ...(after?.(index) ?? []).map((line) => `  ${line}`),
      ]
    }),
  ]
}

/** An invalid attempt is left out: the other side never saw it, and it can hold anything. */
export const publicTurnsOf = (
  negotiation: Negotiation,
  history: History<State, Move>,
  after: Narration['after'],
): string[] => turnLines(negotiation, history, after, false)

export const transcriptOf = (
  negotiation: Negotiation,
  history: History<State, Move>,
  after?: Narration['after'],
): string[] => [
  ...turnLines(negotiation, history, after, true),
  '',
  ...describeOutcome(negotiation, history.states.at(-1)!),
]

const ignored = z.unknown().optional()

const turnSchema = schema.fields({
  round: schema.wholeNumber(1, MAX_SEED).optional(),
  role: schema.name.optional(),
  action: z.custom((action) => action !== undefined, schema.expecting('the action')),
  invalid: ignored,
})

export const parseTurns = (turns: readonly unknown[]): z.output<typeof turnSchema>[] =>
  schema.parse(z.object({ turns: z.array(turnSchema) }), { turns }).turns

/** A record holds every attempt, so an edit that makes one invalid must not pass for what was played. */
export function readTurns(negotiation: Negotiation, given: readonly unknown[]): Move[] {
  const machine = machineOf(negotiation)
  let state = machine.start()
  return parseTurns(given).map(({ round, role, invalid, action }, index) => {
    state = applyChecked(machine, state, action as Move)
    const { seat, fault, round: reached } = state.attempts.at(-1)!
    const mover = negotiation.game.roles[seat]
    if (role !== undefined && foldCase(role) !== foldCase(mover))
      throw new InputError(`Turn ${index + 1}: ${mover} is to move, not ${quote(role)}.`)
    if (round !== undefined && round !== reached)
      throw new InputError(
        `Turn ${index + 1}: The game is in round ${reached}, not ${round}. Give every turn, with { "type": "noop" } for a pass.`,
      )
    if (fault && !invalid) throw new InputError(`Turn ${index + 1}: ${fault.reason}`)
    return action as Move
  })
}
