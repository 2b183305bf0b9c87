// The Negotiation Platform's protocol. In each round both players move once, in an order drawn afresh. A move
// proposes, accepts, rejects or passes. A player has one proposal fewer than there are rounds.
import { IllegalMove } from '../../../core/machine'
import { invalidAttempt, readAction, type Attempt, type Fault, type Move, type Protocol } from '../action'
import type { PlatformGame } from '../game'
import { readTerms, sameTerms, type Terms } from '../terms'
import { platformOutcome, type PlatformOutcome } from './outcome'
import {
  proposalsLeft,
  proposalsOf,
  visibleTo,
  type PlatformNegotiation,
  type PlatformState,
  type Proposal,
} from './state'
import { platformViewer, type PlatformView } from './view'

const acceptable = (game: PlatformGame, state: PlatformState, seat: number): Proposal | undefined =>
  proposalsOf(visibleTo(game, state, seat), 1 - seat).at(-1)

/** What a move comes to, or why it is invalid. A seat can tell from its own view. */
export function judgePlatform(
  {
    limits,
    proposalsLeft,
    theirs,
  }: Pick<PlatformView, 'limits' | 'proposalsLeft'> & { theirs?: { terms: Terms } | null },
  move: Move,
): Pick<Attempt, 'type' | 'terms'> | Fault {
  const action = readAction(move, ['offer', 'accept', 'reject', 'noop'])
  if ('kind' in action) return action
  const { type } = action
  if (type === 'accept')
    return theirs
      ? { type, terms: theirs.terms }
      : { kind: 'nothing_to_accept', reason: 'There is no proposal to accept.' }
  if (type !== 'offer') return { type }
  if (proposalsLeft === 0)
    return { kind: 'no_proposals_left', reason: 'You have no proposals left. Accept, reject or pass.' }
  const terms = readTerms(limits, action.fields)
  return typeof terms === 'string' ? { kind: 'illegal_terms', reason: terms } : { type, terms }
}

function dealClosedBy(game: PlatformGame, state: PlatformState, attempt: Attempt): Proposal | undefined {
  if (attempt.type === 'accept') return acceptable(game, state, attempt.seat)
  if (attempt.type !== 'offer') return undefined
  const theirs = proposalsOf(state.attempts, 1 - attempt.seat).at(-1)
  return theirs?.round === attempt.round && sameTerms(theirs.terms, attempt.terms!) ? theirs : undefined
}

function advance({ game, firsts }: PlatformNegotiation, state: PlatformState, move: Move): PlatformState {
  const { round, seat } = state
  if (seat === null) throw new IllegalMove('The game is over.')
  const left = proposalsLeft(game, state, seat)
  const judged = judgePlatform(
    { limits: game.limits, proposalsLeft: left, theirs: acceptable(game, state, seat) },
    move,
  )
  const attempt =
    'kind' in judged ? invalidAttempt(state.attempts, round, seat, judged) : { round, seat, ...judged }
  const attempts = [...state.attempts, attempt]
  if (attempt.fault && !attempt.forfeits) return { round, seat, attempts }
  const deal = dealClosedBy(game, state, attempt)
  if (deal) return { round, seat: null, attempts, deal }
  if (attempt.type === 'reject' && left === 0) return { round, seat: null, attempts }
  if (seat === firsts[round - 1]) return { round, seat: 1 - seat, attempts }
  if (round === game.rounds) return { round, seat: null, attempts }
  return { round: round + 1, seat: firsts[round], attempts }
}

export function platformMachine(
  negotiation: PlatformNegotiation,
): Protocol<PlatformState, PlatformView, PlatformOutcome> {
  return {
    start: () => ({ round: 1, seat: negotiation.firsts[0], attempts: [] }),
    toMove: ({ seat }) => seat,
    turn: ({ attempts }) => attempts.length,
    observe: platformViewer(negotiation),
    apply: (state, move) => advance(negotiation, state, move),
    outcome: (state) => platformOutcome(negotiation, state),
  }
}
