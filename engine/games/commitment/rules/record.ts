import { InputError } from '../../../input/errors'
import { drive, IllegalMove } from '../../../core/machine'
import type { Committed } from './game'
import {
  afterTurn,
  commitmentMachine,
  proposerAt,
  type CommitmentAgent,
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

/** Plays recorded turns again, refusing any that the rules forbid. The record may stop before the game does. */
export async function replayTurns(negotiation: Negotiation, packed: readonly PackedTurn[]): Promise<Line> {
  if (packed.length > negotiation.turns) {
    throw new InputError(`Turn ${negotiation.turns + 1}: the game is over after ${negotiation.turns} turns.`)
  }
  const turns = packed.map((entry, turn) => unpackTurn(negotiation, entry, turn))
  const states: Committed[] = []
  const recorded: CommitmentAgent = {
    move({ turn, committed, offer }) {
      if (offer) return { accept: turns[turn].accepted }
      states.push(committed)
      if (turn === turns.length) return null
      const { proposer, partner, actions, accepted } = turns[turn]
      if (!accepted && (partner === proposer || actions.length === 0))
        throw new IllegalMove('There is no offer to reject.')
      return { partner, actions }
    },
  }
  try {
    const { state } = await drive(
      commitmentMachine(negotiation),
      negotiation.order.map(() => recorded),
    )
    if (states.length === turns.length) states.push(state.committed)
    return { turns, states }
  } catch (error) {
    throw error instanceof IllegalMove ? new InputError(`Turn ${states.length}: ${error.message}`) : error
  }
}
