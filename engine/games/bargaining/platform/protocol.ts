// The Negotiation Platform's protocol. In each round both players move once, in an order drawn afresh. A move
// proposes, accepts, rejects or passes. A player has one proposal fewer than there are rounds.
import { IllegalMove, type Machine } from '../../../core/machine'
import { invalidAttempt, readAction, type Attempt, type Fault, type Reply } from '../action'
import type { PlatformGame } from '../game'
import { platformOutcome, type PlatformOutcome } from './outcome'
import {
  proposalsLeft,
  proposalsOf,
  visibleTo,
  type PlatformMatch,
  type PlatformState,
  type Proposal,
} from './state'
import { platformViewer, type PlatformView } from './view'
import { readTerms, sameTerms } from '../terms'

const acceptable = (game: PlatformGame, state: PlatformState, seat: number): Proposal | undefined =>
  proposalsOf(visibleTo(game, state, seat), 1 - seat).at(-1)

function judge(game: PlatformGame, state: PlatformState, seat: number, reply: Reply): Attempt | Fault {
  const action = readAction(reply, ['offer', 'accept', 'reject', 'noop'])
  if ('kind' in action) return action
  const { round } = state
  const { type } = action
  if (type === 'accept') {
    const proposal = acceptable(game, state, seat)
    if (proposal) return { round, seat, type, terms: proposal.terms }
    return { kind: 'nothing_to_accept', reason: 'There is no proposal to accept.' }
  }
  if (type !== 'offer') return { round, seat, type }
  if (proposalsLeft(game, state, seat) === 0)
    return { kind: 'no_proposals_left', reason: 'You have no proposals left. Accept, reject or pass.' }
  const terms = readTerms(game.limits, action.fields)
  return typeof terms === 'string' ? { kind: 'illegal_terms', reason: terms } : { round, seat, type, terms }
}

function dealClosedBy(game: PlatformGame, state: PlatformState, attempt: Attempt): Proposal | undefined {
  if (attempt.type === 'accept') return acceptable(game, state, attempt.seat)
  if (attempt.type !== 'offer') return undefined
  const theirs = proposalsOf(state.attempts, 1 - attempt.seat).at(-1)
  return theirs?.round === attempt.round && sameTerms(theirs.terms, attempt.terms!) ? theirs : undefined
}

function advance({ game, firsts }: PlatformMatch, state: PlatformState, reply: Reply): PlatformState {
  const { round, seat } = state
  if (seat === null) throw new IllegalMove('The game is over.')
  const judged = judge(game, state, seat, reply)
  const attempt = 'kind' in judged ? invalidAttempt(state.attempts, round, seat, judged) : judged
  const attempts = [...state.attempts, attempt]
  if (attempt.fault && !attempt.forfeits) return { round, seat, attempts }
  const deal = dealClosedBy(game, state, attempt)
  if (deal) return { round, seat: null, attempts, deal }
  if (attempt.type === 'reject' && proposalsLeft(game, state, seat) === 0)
    return { round, seat: null, attempts }
  if (seat === firsts[round - 1]) return { round, seat: 1 - seat, attempts }
  if (round === game.rounds) return { round, seat: null, attempts }
  return { round: round + 1, seat: firsts[round], attempts }
}

export function platformMachine(
  match: PlatformMatch,
): Machine<PlatformState, Reply, PlatformView, PlatformOutcome> {
  return {
    start: () => ({ round: 1, seat: match.firsts[0], attempts: [] }),
    toMove: ({ seat }) => seat,
    observe: platformViewer(match),
    apply: (state, reply) => advance(match, state, reply),
    outcome: (state) => platformOutcome(match, state),
  }
}
