import type { StoredMoves } from '../../../core/episode'
import { InputError } from '../../../input/errors'
import { isMapping } from '../../../input/schema'
import { commit, completedPair, type Committed, type Game } from './game'
import {
  needsAnswer,
  partnersOf,
  proposerAt,
  type Move,
  type Negotiation,
  type Offer,
  type PartnersAnswer,
} from './protocol'

/** 1 for an acceptance, 0 for a refusal, or `FORFEIT`. */
type Verdict = number

/**
 * A turn as it is stored: the partner alone for a pass, or else `[partner, verdict, ...actions]`. Where both of a pair
 * have answered, the verdict is a list of the two.
 */
export type PackedTurn = number | [number, Verdict | Verdict[], ...number[]]

/** Stands for the partner of a pass, or for a verdict, where the mover gave no usable reply. */
export const FORFEIT = -1

export interface Turn extends Offer {
  proposer: number
  /** True also of a pass and of a move made alone, which need no consent. */
  accepted: boolean
  /** The pass, or the refusal, was not chosen. */
  forfeit?: boolean
  /** Of an offer to a pair: the answers of those who were asked. `answersOf` gives those of any turn. */
  answers?: readonly PartnersAnswer[]
  /** It was accepted, but would have completed an exclusive pair with an earlier deal of its round. */
  lapsed?: true
}

export const answersOf = (turn: Turn): readonly PartnersAnswer[] =>
  turn.answers ??
  (needsAnswer(turn)
    ? [{ partner: turn.partner, accept: turn.accepted, ...(turn.forfeit && { forfeit: true as const }) }]
    : [])

export const verdictOf = ({ accept, forfeit }: { accept: boolean; forfeit?: boolean }): Verdict =>
  forfeit ? FORFEIT : +accept

const NO_VERDICTS: Verdict[] = []

/** An offer that needs no answer is stored as accepted. */
export function packTurn(
  { partner, actions, forfeit }: Offer & { forfeit?: boolean },
  verdicts: Verdict[],
): PackedTurn {
  if (actions.length === 0) return forfeit ? FORFEIT : partner
  const packed: PackedTurn = [partner, verdicts.length > 1 ? verdicts : (verdicts.at(0) ?? 1)]
  for (let i = 0; i < actions.length; i++) packed.push(actions[i])
  return packed
}

/**
 * The moves after the last turn that is over are `pending`: an offer alone, or else a list. Under simultaneous moves
 * no turn is over until its round is.
 */
export function encodeMoves(moves: readonly Move[], negotiation: Negotiation): Required<StoredMoves> {
  const atOnce = negotiation.moves === 'simultaneous'
  const together = atOnce ? negotiation.order.length : 1
  const turns: PackedTurn[] = []
  for (let next = 0; next < moves.length;) {
    const start = next
    const before = turns.length
    next += together
    for (let i = start; i < start + together && next <= moves.length; i++) {
      const offer = moves[i] as Offer
      if (offer.actions.length === 0) {
        turns.push(packTurn(offer, NO_VERDICTS))
        continue
      }
      const partners = partnersOf(negotiation.game, proposerAt(negotiation, turns.length), offer)
      const verdicts: Verdict[] = []
      while (verdicts.length < partners.length && (atOnce || verdicts.length === 0 || verdicts[0] === 1)) {
        if (++next > moves.length) break
        verdicts.push(verdictOf(moves[next - 1] as PartnersAnswer))
      }
      turns.push(packTurn(partners.length > 1 ? { ...offer, partner: partners[0] } : offer, verdicts))
    }
    if (next > moves.length) {
      const rest = moves.slice(start)
      return { moves: turns.slice(0, before), pending: rest.length === 1 ? rest[0] : rest }
    }
  }
  return { moves: turns, pending: null }
}

const isVerdict = (verdict: unknown): boolean => verdict === FORFEIT || verdict === 0 || verdict === 1

function isPackedTurn(turn: unknown): turn is PackedTurn {
  if (!Array.isArray(turn)) return Number.isSafeInteger(turn)
  const verdict: unknown = turn[1]
  return (
    turn.length > 2 &&
    turn.every((part, place) => place === 1 || Number.isSafeInteger(part)) &&
    (Array.isArray(verdict) ? verdict.length === 2 && verdict.every(isVerdict) : isVerdict(verdict))
  )
}

const isMove = (move: unknown): move is Move =>
  isMapping(move) && ('accept' in move ? typeof move.accept === 'boolean' : Array.isArray(move.actions))

const answerOf = (verdict: Verdict): Omit<PartnersAnswer, 'partner'> =>
  verdict === FORFEIT ? { accept: false, forfeit: true } : { accept: verdict === 1 }

const verdictsIn = (verdict: Verdict | Verdict[]): Verdict[] =>
  typeof verdict === 'number' ? [verdict] : verdict

const offerIn = (packed: Exclude<PackedTurn, number>): Offer => ({
  partner: packed[0],
  actions: packed.slice(2) as number[],
})

/** The answers to an offer that the machine has found legal. */
function decodeAnswers(negotiation: Negotiation, packed: PackedTurn, t: number): Move[] {
  if (typeof packed === 'number') return []
  const verdict = packed[1]
  const verdicts = verdictsIn(verdict)
  const partners = partnersOf(negotiation.game, proposerAt(negotiation, t), offerIn(packed))
  if (partners.length === 0) {
    if (verdict === 1) return []
    throw new InputError(`Turn ${t + 1}: There is no offer to reject.`)
  }
  const due = negotiation.moves === 'sequential' && verdicts[0] !== 1 ? 1 : partners.length
  if (verdicts.length !== due)
    throw new InputError(`Turn ${t + 1}: This offer must have ${due === 1 ? 'one answer' : 'two answers'}.`)
  return verdicts.map(answerOf)
}

function decodeOffer(negotiation: Negotiation, packed: PackedTurn, t: number): Move {
  if (packed === FORFEIT) return { partner: proposerAt(negotiation, t), actions: [], forfeit: true }
  return typeof packed === 'number' ? { partner: packed, actions: [] } : offerIn(packed)
}

/** A branch that begins within a simultaneous round keeps the round's earlier offers, which are answered anew. */
export function* decodeMoves({ moves, pending }: StoredMoves, negotiation: Negotiation): Iterable<Move> {
  const together = negotiation.moves === 'simultaneous' ? negotiation.order.length : 1
  for (let t = 0; t < moves.length; t++) {
    const packed = moves[t]
    if (!isPackedTurn(packed)) throw new InputError(`Turn ${t + 1}: This is neither a pass nor an offer.`)
    yield decodeOffer(negotiation, packed, t)
    if ((t + 1) % together === 0)
      for (let open = t + 1 - together; open <= t; open++)
        if (typeof moves[open] !== 'number')
          yield* decodeAnswers(negotiation, moves[open] as PackedTurn, open)
  }
  for (const move of pending ? [pending].flat() : []) {
    if (!isMove(move))
      throw new InputError(`Turn ${moves.length + 1}: This is neither an offer nor an answer.`)
    yield move
  }
}

function unpackTurn(negotiation: Negotiation, packed: PackedTurn, turn: number): Turn {
  const proposer = proposerAt(negotiation, turn)
  if (packed === FORFEIT) return { proposer, partner: proposer, actions: [], accepted: true, forfeit: true }
  if (typeof packed === 'number') return { proposer, partner: packed, actions: [], accepted: true }
  const { partner, actions } = offerIn(packed)
  const verdicts = verdictsIn(packed[1])
  const unpacked: Turn = { proposer, partner, actions, accepted: verdicts.every((given) => given === 1) }
  if (!unpacked.accepted && !verdicts.includes(0)) unpacked.forfeit = true
  const partners = partnersOf(negotiation.game, proposer, unpacked)
  if (partners.length > 1)
    unpacked.answers = verdicts.map((given, i) => ({ partner: partners[i], ...answerOf(given) }))
  return unpacked
}

export const isDeal = ({ actions, accepted, lapsed }: Turn): boolean =>
  accepted && !lapsed && actions.length > 0

/** The proposer, and then those whose consent it needed. */
export const partiesTo = (game: Game, offer: Offer & { proposer: number }): number[] => [
  offer.proposer,
  ...partnersOf(game, offer.proposer, offer),
]

/** Turns that the rules allow, from the start of a game. */
export interface Line {
  turns: Turn[]
  /**
   * The state before each turn is committed, and after the last. A turn that commits nothing new leaves the very same
   * object. Under simultaneous moves, `stateOffered` gives the one that a proposer saw.
   */
  states: Committed[]
}

/** The turns that are over, of moves that the machine has checked. */
export function lineOf(negotiation: Negotiation, start: Committed, moves: readonly Move[]): Line {
  const packed = encodeMoves(moves, negotiation).moves as PackedTurn[]
  const states = [start]
  const turns = packed.map((stored, t) => {
    const turn = unpackTurn(negotiation, stored, t)
    const before = states[t]
    if (
      negotiation.moves === 'simultaneous' &&
      isDeal(turn) &&
      completedPair(negotiation.game, before, turn.actions)
    )
      turn.lapsed = true
    const isNew = isDeal(turn) && turn.actions.some((action) => !before[action])
    states.push(isNew ? commit(before, turn.actions) : before)
    return turn
  })
  return { turns, states }
}

/** The state from which a turn's offer was made. */
export const stateOffered = ({ moves, order }: Negotiation, { states }: Line, turn: number): Committed =>
  states[moves === 'simultaneous' ? turn - (turn % order.length) : turn]
