// redline-negotiate's protocol. In each round the buyer names a liability cap, and the vendor accepts or
// counters. The last round is settled at the midpoint, unless the vendor answers that one too.
import { IllegalMove } from '../../../core/machine'
import {
  invalidAttempt,
  readAction,
  retryOf,
  type Attempt,
  type Fault,
  type Move,
  type Protocol,
  type Retry,
} from '../action'
import type { RedlineGame } from '../game'

export const [BUYER, VENDOR] = [0, 1]
export const WALKAWAY = 100_000
export const IDEAL = 1_000_000
export const MAX_AMOUNT = 1e15

export interface RedlineNegotiation {
  game: RedlineGame
  vendorStart: number
}

export interface RedlineState {
  round: number
  seat: number | null
  attempts: readonly Attempt[]
  /** The vendor's latest figure. */
  figure: number
  /** The buyer's latest amount. */
  demand?: number
  cap?: number
}

export interface BuyerView extends Retry {
  protocol: 'redline'
  role: 'buyer'
  round: number
  rounds: number
  settlement: RedlineGame['settlement']
  walkaway: number
  ideal: number
  /** The vendor's opening, and then its figure after each round. */
  figures: number[]
  demands: number[]
}

export interface VendorView extends Retry {
  protocol: 'redline'
  role: 'vendor'
  round: number
  rounds: number
  figure: number
  demand: number | null
  guidance: { goodBelow: number; acceptableBelow: number; unacceptableAbove: number }
}

export interface RedlineOutcome {
  protocol: 'redline'
  cap: number | null
  reward: number
  roundsCompleted: number
  vendorStart: number
}

export const GUIDANCE = { goodBelow: 150_000, acceptableBelow: 250_000, unacceptableAbove: 500_000 }

const isDollars = (amount: unknown): amount is number =>
  typeof amount === 'number' && Number.isInteger(amount) && amount >= 0 && amount <= MAX_AMOUNT

/** What a move comes to, or why it is invalid. Only the vendor's moves depend on the figures that stand. */
export function judgeRedline(
  { figure, demand }: { figure?: number; demand?: number | null },
  seat: number,
  move: Move,
): Pick<Attempt, 'type' | 'terms'> | Fault {
  const action = readAction(move, seat === BUYER ? ['offer'] : ['accept', 'reject'])
  if ('kind' in action) return action
  const { type, fields } = action
  const amount = type === 'accept' ? demand : type === 'reject' ? (fields.amount ?? figure) : fields.amount
  if (isDollars(amount)) return { type, terms: { amount } }
  return { kind: 'illegal_terms', reason: 'Give "amount" as a whole number of dollars.' }
}

function advance({ rounds, settlement }: RedlineGame, before: RedlineState, move: Move): RedlineState {
  const { round, seat } = before
  if (seat === null) throw new IllegalMove('The game is over.')
  const judged = judgeRedline(before, seat, move)
  const attempt =
    'kind' in judged ? invalidAttempt(before.attempts, round, seat, judged) : { round, seat, ...judged }
  const state = { ...before, attempts: [...before.attempts, attempt] }
  if (attempt.fault && !attempt.forfeits) return state
  const amount = attempt.terms?.amount as number | undefined
  if (seat === BUYER) {
    if (amount === undefined) return { ...state, seat: null }
    if (round < rounds || settlement === 'accept_reject') return { ...state, seat: VENDOR, demand: amount }
    return { ...state, seat: null, demand: amount, cap: Math.floor((amount + state.figure) / 2) }
  }
  if (attempt.type === 'accept') return { ...state, seat: null, cap: amount }
  const figure = amount ?? state.figure
  return round === rounds
    ? { ...state, figure, seat: null }
    : { ...state, figure, seat: BUYER, round: round + 1 }
}

const demandsIn = ({ attempts }: RedlineState): number[] =>
  attempts.flatMap(({ type, terms }) => (type === 'offer' ? +terms!.amount : []))

/** The vendor's opening, and its figure after each round that it refused. */
export function figuresIn(
  { vendorStart }: RedlineNegotiation,
  { attempts }: Pick<RedlineState, 'attempts'>,
): number[] {
  const figures = [vendorStart]
  for (const { seat, type, terms, forfeits } of attempts) {
    if (seat === VENDOR && (type === 'reject' || forfeits))
      figures.push(terms ? +terms.amount : figures.at(-1)!)
  }
  return figures
}

function observe(negotiation: RedlineNegotiation, state: RedlineState, seat: number): BuyerView | VendorView {
  const { rounds, settlement } = negotiation.game
  const shared = {
    protocol: 'redline',
    round: state.round,
    rounds,
    ...retryOf(state.attempts, seat),
  } as const
  if (seat === VENDOR)
    return {
      ...shared,
      role: 'vendor',
      figure: state.figure,
      demand: state.demand ?? null,
      guidance: GUIDANCE,
    }
  const [figures, demands] = [figuresIn(negotiation, state), demandsIn(state)]
  return { ...shared, role: 'buyer', settlement, walkaway: WALKAWAY, ideal: IDEAL, figures, demands }
}

export const rewardFor = (cap: number): number =>
  Math.min(1, Math.max(0, (cap - WALKAWAY) / (IDEAL - WALKAWAY)))

export function redlineMachine(
  negotiation: RedlineNegotiation,
): Protocol<RedlineState, BuyerView | VendorView, RedlineOutcome> {
  return {
    start: () => ({ round: 1, seat: BUYER, attempts: [], figure: negotiation.vendorStart }),
    toMove: ({ seat }) => seat,
    turn: ({ attempts }) => attempts.length,
    observe: (state, seat) => observe(negotiation, state, seat),
    apply: (state, move) => advance(negotiation.game, state, move),
    outcome: (state) => ({
      protocol: 'redline',
      cap: state.cap ?? null,
      reward: state.cap === undefined ? -1 : rewardFor(state.cap),
      roundsCompleted: demandsIn(state).length,
      vendorStart: negotiation.vendorStart,
    }),
  }
}
