// Reads the Negotiation Platform's JSON actions, which redline shares.
import type { Machine } from '../../core/machine'
import { isMapping } from '../../input/schema'
import { foldCase } from '../../input/words'
import type { Terms } from './terms'

/** What a seat says: an action, or text that should hold one as JSON. The record keeps it as it came. */
export type Move = string | number | boolean | object

/** Every attempt is a turn of the record, since the rules count those that are invalid. */
export interface Protocol<State, View, Outcome> extends Machine<State, Move, View> {
  outcome(state: State): Outcome
}

export const ATTEMPTS_PER_TURN = 3

export const FAULT_KINDS = {
  unreadable: 'Replies with no readable action.',
  unknown_type: 'Actions of a type that the seat cannot use.',
  illegal_terms: 'Proposals with terms that are missing or not allowed.',
  no_proposals_left: 'Proposals over the limit.',
  nothing_to_accept: 'Accepts with no proposal to accept.',
} as const

export interface Fault {
  kind: keyof typeof FAULT_KINDS
  /** Addressed to the seat, so that it can try again. */
  reason: string
}

export type ActionType = 'offer' | 'accept' | 'reject' | 'noop'

/** What the rules made of one reply. */
export interface Attempt {
  round: number
  seat: number
  type: ActionType | 'invalid'
  /** Those proposed, or those accepted. */
  terms?: Terms
  fault?: Fault
  /** The last invalid attempt that the turn allows. */
  forfeits?: true
}

const TYPES = new Map<string, ActionType>([
  ...['offer', 'propose', 'counter', 'counteroffer', 'counter-offer'].map((type) => [type, 'offer'] as const),
  ...(['accept', 'reject', 'noop'] as const).map((type) => [type, type] as const),
])

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

export function readAction(
  move: Move,
  allowed: readonly ActionType[],
): { type: ActionType; fields: Record<string, unknown> } | Fault {
  const action = typeof move === 'string' ? parseJson(move) : move
  if (!isMapping(action) || typeof action.type !== 'string')
    return { kind: 'unreadable', reason: 'Reply with one JSON object that has a "type".' }
  const type = TYPES.get(action.type) ?? TYPES.get(foldCase(action.type))
  if (!type || !allowed.includes(type))
    return { kind: 'unknown_type', reason: `"type" must be one of: ${allowed.join(', ')}.` }
  return { type, fields: isMapping(action.proposal) ? action.proposal : action }
}

/** The invalid attempts of the turn under way. */
export function faultsThisTurn(attempts: readonly Attempt[]): Fault[] {
  const start = attempts.findLastIndex(({ fault, forfeits }) => !fault || forfeits) + 1
  return attempts.slice(start).map(({ fault }) => fault!)
}

export function invalidAttempt(
  earlier: readonly Attempt[],
  round: number,
  seat: number,
  fault: Fault,
): Attempt {
  const forfeits = faultsThisTurn(earlier).length === ATTEMPTS_PER_TURN - 1
  return { round, seat, type: 'invalid', fault, ...(forfeits && { forfeits }) }
}

/** What every view says of the turn under way. */
export interface Retry {
  /** Why each of this seat's attempts in this turn was invalid. */
  invalid: Fault[]
  attemptsLeft: number
}

export function retryOf(attempts: readonly Attempt[], seat: number): Retry {
  const invalid = attempts.at(-1)?.seat === seat ? faultsThisTurn(attempts) : []
  return { invalid, attemptsLeft: ATTEMPTS_PER_TURN - invalid.length }
}
