import type { StoredMoves } from '../../../core/episode'
import { InputError } from '../../../input/errors'
import type { Committed } from './game'
import {
  afterTurn,
  needsAnswer,
  proposerAt,
  type Move,
  type Negotiation,
  type Offer,
  type State,
} from './protocol'

/** A turn as it is stored: the partner alone for a pass, or else `[partner, accepted, ...actions]`. */
export type PackedTurn = number | number[]

/** Stands for the partner of a pass, or for `accepted`, where the mover gave no usable reply. */
export const FORFEIT = -1

export interface Turn extends Offer {
  proposer: number
  /** True also of a pass and of a move made alone, which need no consent. */
  accepted: boolean
  /** The pass, or the refusal, was not chosen. */
  forfeit?: boolean
}

export function packMoves(moves: readonly Move[]): PackedTurn[] {
  const turns: PackedTurn[] = []
  for (const move of moves) {
    if ('accept' in move) (turns.at(-1) as number[])[1] = move.forfeit ? FORFEIT : +move.accept
    else if (move.forfeit) turns.push(FORFEIT)
    else turns.push(move.actions.length === 0 ? move.partner : [move.partner, 1, ...move.actions])
  }
  return turns
}

/** An offer that awaits its answer is no turn yet. */
export function encodeMoves(moves: readonly Move[], negotiation: Negotiation): StoredMoves {
  const [turns, last] = [packMoves(moves), moves.at(-1)]
  const awaited =
    last && 'partner' in last && needsAnswer(unpackTurn(negotiation, turns.at(-1)!, turns.length - 1))
  return awaited ? { moves: turns.slice(0, -1), pending: last } : { moves: turns, pending: null }
}

const isPackedTurn = (turn: unknown): turn is PackedTurn =>
  Array.isArray(turn)
    ? turn.length > 2 && turn.every(Number.isSafeInteger) && [FORFEIT, 0, 1].includes(turn[1] as number)
    : Number.isSafeInteger(turn)

export function* decodeMoves({ moves, pending }: StoredMoves, negotiation: Negotiation): Iterable<Move> {
  for (const [t, packed] of moves.entries()) {
    if (!isPackedTurn(packed)) throw new InputError(`Turn ${t + 1}: This is neither a pass nor an offer.`)
    const turn = unpackTurn(negotiation, packed, t)
    const { partner, actions, accepted, forfeit } = turn
    const marked = forfeit && { forfeit: true as const }
    if (needsAnswer(turn))
      yield* [
        { partner, actions },
        { accept: accepted, ...marked },
      ]
    else if (accepted) yield { partner, actions, ...marked }
    else throw new InputError(`Turn ${t + 1}: There is no offer to reject.`)
  }
  if (pending) yield pending as Offer
}

export const packTurn = ({ partner, accepted, actions, forfeit }: Omit<Turn, 'proposer'>): PackedTurn =>
  actions.length === 0 ? (forfeit ? FORFEIT : partner) : [partner, forfeit ? FORFEIT : +accepted, ...actions]

export function unpackTurn(negotiation: Negotiation, packed: PackedTurn, turn: number): Turn {
  const proposer = proposerAt(negotiation, turn)
  if (packed === FORFEIT) return { proposer, partner: proposer, actions: [], accepted: true, forfeit: true }
  if (typeof packed === 'number') return { proposer, partner: packed, actions: [], accepted: true }
  const [partner, answer, ...actions] = packed
  return { proposer, partner, actions, accepted: answer === 1, ...(answer === FORFEIT && { forfeit: true }) }
}

export const isDeal = ({ actions, accepted }: Turn): boolean => accepted && actions.length > 0

/** Turns that the rules allow, from the start of a game. */
export interface Line {
  turns: Turn[]
  /** The state before each turn, and after the last. */
  states: Committed[]
}

/** The state before a turn of a line, with all that led to it. */
export const stateBefore = ({ turns, states }: Line, turn: number): State =>
  turns.slice(0, turn).reduce((state: State, played) => afterTurn(state, played, played.accepted), {
    turn: 0,
    committed: states[0],
    offer: null,
  })
