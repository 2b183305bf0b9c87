/** A game as a step machine. States are values: `apply` returns a new one. */
export interface Machine<State, Move, View, Outcome> {
  start(): State
  /** The seat to move, or null once the game is over. */
  toMove(state: State): number | null
  /** All that this seat may know. */
  observe(state: State, seat: number): View
  /** Throws `IllegalMove` for a move that the rules forbid. */
  apply(state: State, move: Move): State
  outcome(state: State): Outcome
}

export class IllegalMove extends Error {
  override readonly name = 'IllegalMove'
}

export interface Agent<View, Move> {
  /** Null leaves the move to somebody outside the driver, such as a person. */
  move(view: View): Move | null | Promise<Move | null>
}

export interface Play<State, Move> {
  state: State
  moves: Move[]
}

/** Plays on from `state` until the game ends or a seat declines to move. Awaits only seats that do I/O. */
export async function drive<State, Move, View>(
  machine: Machine<State, Move, View, unknown>,
  seats: readonly Agent<View, Move>[],
  state: State = machine.start(),
): Promise<Play<State, Move>> {
  const moves: Move[] = []
  for (let seat = machine.toMove(state); seat !== null; seat = machine.toMove(state)) {
    const reply = seats[seat].move(machine.observe(state, seat))
    const move = reply instanceof Promise ? await reply : reply
    if (move === null) break
    state = machine.apply(state, move)
    moves.push(move)
  }
  return { state, moves }
}
