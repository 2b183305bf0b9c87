// The one rule by which a reply becomes a move. The words around its JSON count for nothing: a reader that weighs
// them takes "I have to decline your offer of $42,900" for an offer of $42,900.
import { isEqual } from 'es-toolkit'
import { findObjects, type Fields } from './loose-json'
import { UnreadableReply, type Reply } from './reply'

/** Undefined for an object that is no move. Throws `UnreadableReply` for a move that lacks something. */
export type Interpreter<Move> = (fields: Fields) => Move | undefined

function attempt<Move>(interpret: Interpreter<Move>, fields: Fields): Move | UnreadableReply | undefined {
  try {
    return interpret(fields)
  } catch (error) {
    if (error instanceof UnreadableReply) return error
    throw error
  }
}

/** An object inside a move, or inside a message, is part of it and no move of its own. */
function completeMoves<Move>(text: string, interpret: Interpreter<Move>): (Move | UnreadableReply)[] {
  const moves: (Move | UnreadableReply)[] = []
  let readUpTo = 0
  for (const { fields, start, end, open, inMessage } of findObjects(text)) {
    const move = start < readUpTo || inMessage ? undefined : attempt(interpret, fields)
    if (move === undefined) continue
    readUpTo = end
    if (!open) moves.push(move)
  }
  return moves
}

/** The move that all of the reply's complete JSON moves are, with `more` after them. Undefined if there is none. */
export function pickMove<Move>(
  { text, firstMoveWins }: Reply,
  interpret: Interpreter<Move>,
  more: Move[] = [],
): Move | undefined {
  const moves = [...completeMoves(text, interpret), ...more].slice(0, firstMoveWins ? 1 : undefined)
  const [first] = moves
  if (moves.some((move) => !isEqual(move, first)))
    throw new UnreadableReply('It holds more than one move. Give exactly one, and quote no other.')
  if (first instanceof UnreadableReply) throw first
  return first
}
