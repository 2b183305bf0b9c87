// The order of play. Under sequential moves a turn is an offer and its answers. Under simultaneous moves the turns
// are the same, but a round's offers are all taken before its answers, and nothing is committed until the last.
import { IllegalMove, type Machine } from '../../../core/machine'
import { commit, completedPair, openingState } from './game'
import {
  afterTurn,
  offerFault,
  partnersOf,
  proposerAt,
  type Move,
  type Negotiation,
  type OpenTurn,
  type State,
} from './protocol'

const partnersAt = (negotiation: Negotiation, { turn, offer }: Pick<OpenTurn, 'turn' | 'offer'>): number[] =>
  partnersOf(negotiation.game, proposerAt(negotiation, turn), offer)

function moveInTurn(negotiation: Negotiation, state: State, move: Move): State {
  const { turn } = state
  if (!('accept' in move)) {
    const first = partnersAt(negotiation, { turn, offer: move }).at(0)
    if (first === undefined) return afterTurn(state, move, true)
    return { ...state, offer: first === move.partner ? move : { ...move, partner: first } }
  }
  const offer = state.offer!
  const partners = partnersAt(negotiation, { turn, offer })
  if (partners.length === 1) return afterTurn(state, offer, move.accept)
  if (move.accept && offer.partner === partners[0])
    return { ...state, offer: { ...offer, partner: partners[1] } }
  const next = afterTurn(state, { ...offer, partner: partners[0] }, move.accept)
  next.past!.answers = partners
    .filter((partner) => partner <= offer.partner)
    .map((partner) => ({ partner, accept: partner < offer.partner || move.accept }))
  return next
}

/** Commits a round's accepted offers in turn order. */
function closeRound(negotiation: Negotiation, opening: State, round: readonly OpenTurn[]): State {
  let { committed, past } = opening
  for (const { turn, offer, answers } of round) {
    const accepted = answers.every(({ accept }) => accept)
    past = { turn, committed: opening.committed, offer, accepted, past }
    if (answers.length > 1) past.answers = answers
    if (!accepted || offer.actions.length === 0) continue
    if (completedPair(negotiation.game, committed, offer.actions)) past.lapsed = true
    else committed = commit(committed, offer.actions)
  }
  return { turn: past!.turn + 1, committed, offer: null, past }
}

/** Both of a pair are always asked, since being asked would tell the second how the first had answered. */
function moveAtOnce(negotiation: Negotiation, state: State, move: Move): State {
  const { turn, committed, past, offer } = state
  const players = negotiation.order.length
  const round = [...(state.round ?? [])]
  if ('accept' in move) {
    const open = round[turn % players]
    round[turn % players] = {
      ...open,
      answers: [...open.answers, { partner: offer!.partner, accept: move.accept }],
    }
  } else {
    const partner = partnersAt(negotiation, { turn, offer: move }).at(0) ?? move.partner
    if (round.push({ turn, offer: { partner, actions: move.actions }, answers: [] }) < players)
      return { turn: turn + 1, committed, offer: null, past, round }
  }
  for (const open of round.slice('accept' in move ? turn % players : 0)) {
    const partner = partnersAt(negotiation, open).at(open.answers.length)
    if (partner !== undefined)
      return { turn: open.turn, committed, offer: { ...open.offer, partner }, past, round }
  }
  return closeRound(negotiation, state, round)
}

/** Of a round under way, a seat knows its own offer and answers and, once all offers are in, those made to it. */
function viewOfRound(negotiation: Negotiation, state: State, seat: number): State {
  if (!state.round) return state
  const isAsked = (open: OpenTurn): boolean =>
    state.offer !== null && partnersAt(negotiation, open).includes(seat)
  const round = state.round
    .filter((open) => proposerAt(negotiation, open.turn) === seat || isAsked(open))
    .map((open) => ({ ...open, answers: open.answers.filter(({ partner }) => partner === seat) }))
  if (seatToMove(negotiation, state) === seat) return { ...state, round }
  return { ...state, turn: state.round[0].turn, offer: null, round }
}

const seatToMove = (negotiation: Negotiation, { turn, offer }: State): number | null =>
  turn >= negotiation.turns ? null : (offer?.partner ?? proposerAt(negotiation, turn))

function faultIn(negotiation: Negotiation, state: State, move: Move): string | null {
  if (state.turn >= negotiation.turns) return 'The game is over.'
  if ('accept' in move) return state.offer ? null : 'There is no offer to answer.'
  return state.offer ? 'The offer on the table has not been answered.' : offerFault(negotiation, state, move)
}

export function commitmentMachine(negotiation: Negotiation): Machine<State, Move, State> {
  const step = negotiation.moves === 'simultaneous' ? moveAtOnce : moveInTurn
  return {
    start: () => ({ turn: 0, committed: openingState(negotiation.game), offer: null }),
    toMove: (state) => seatToMove(negotiation, state),
    turn: ({ turn }) => turn,
    observe: (state, seat) => viewOfRound(negotiation, state, seat),
    apply(state, move) {
      const fault = faultIn(negotiation, state, move)
      if (fault) throw new IllegalMove(fault)
      return step(negotiation, state, move)
    },
  }
}

/** Whether a seat has seen another's move of some turn, which it has unless that turn's round is under way. */
export function hasSeen(
  negotiation: Negotiation,
  state: State,
  seat: number,
  turn: number,
  mover: number,
): boolean {
  if (!state.round || turn < state.round[0].turn) return true
  const known = viewOfRound(negotiation, state, seat).round!
  return mover === proposerAt(negotiation, turn) && known.some((open) => open.turn === turn)
}

/** An answer is addressed to the proposer, and an offer or a pass to those whom it names. */
export function addresseesOf(negotiation: Negotiation, { turn }: State, move: Move): number[] {
  if ('accept' in move) return [proposerAt(negotiation, turn)]
  return [move.partner, ...partnersAt(negotiation, { turn, offer: move })]
}
