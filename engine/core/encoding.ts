// A game as arrays, for reinforcement learning. A seat sees one vector of numbers and picks among numbered actions, and
// a move takes one or more of those. Trained policies depend on every number, so a released encoding never changes.

export const ENCODING_VERSION = 1

/** The parts of an observation by name, in order, each with its shape. */
export type Fields<Name extends string = string> = Record<Name, readonly number[]>

export interface Layout<Name extends string = string> {
  fields: Fields<Name>
  /** Where each field starts. */
  at: Record<Name, number>
  size: number
}

export function layOut<Name extends string>(fields: Fields<Name>): Layout<Name> {
  const at = {} as Record<Name, number>
  let size = 0
  for (const name in fields) {
    at[name] = size
    size += fields[name].reduce((count, length) => count * length, 1)
  }
  // V8 keeps an object that has grown key by key as a hash table. A copy made in one go is far quicker to read.
  return { fields, at: JSON.parse(JSON.stringify(at)) as typeof at, size }
}

/** A move that is being built, one action at a time. */
export interface Decision<Move = unknown> {
  /** `into` is all zeros, and as long as the layout. */
  observe(into: Float32Array): void
  allows(action: number): boolean
  /** Takes an action that it allows. Gives the move once that is whole. */
  choose(action: number): Move | undefined
  /** What is played in place of the move after an action that is not allowed. */
  pass(): Move
}

/** How one seat sees a match. All games from one source, under the same settings, have the same layout and actions. */
export interface Encoding<View = unknown, Move = unknown> {
  layout: Layout
  actionCount: number
  actionNames(): string[]
  /** Like a question, it is made from the view alone. Of a seat that is not to move, only `observe` has a meaning. */
  decide(view: View): Decision<Move>
}

/** What a match offers to trainers. */
export interface Training<State = unknown, Move = unknown, View = unknown> {
  /** Throws an input error for a seat that has no reward. */
  encoding(seat: number): Encoding<View, Move>
  /** By seat, once the game is over. */
  rewards(state: State): number[]
  /** Present where a family has it. `refusal` says why this match's protocol has none. Its size is for `review` to judge. */
  exactPlay?: { refusal: string | null; solve(): Regrets<State, Move> }
}

/** It gives the very numbers that the match and its encoding would, but keeps no record. It waits for the learner, or is over. */
export interface QuickEpisode {
  readonly isOver: boolean
  allows(action: number): boolean
  /** Passes if the action is not allowed. The others then move. */
  take(action: number): void
  write(observation: Float32Array, mask: Uint8Array): void
  reward(): number
  /** Hands its memory on to a later episode. Nothing may be called after it. */
  release(): void
}

/** Begins one for a seed. */
export type QuickEpisodes = (seed: number) => Promise<QuickEpisode>

export interface Regrets<State = unknown, Move = unknown> {
  /** How much less a move gives its mover than the best one would, if all play exactly from then on. */
  of(state: State, move: Move): number
}

/** A question, as a policy gets it. */
export interface Encoded<Move = unknown> {
  encoding: Encoding
  decision: Decision<Move>
}

/** Seats are counted from the observer's own, so that a policy that was trained in one seat can take any other. */
export const seenFrom = (observer: number, seat: number, seats: number): number =>
  seat < observer ? seat - observer + seats : seat - observer

export function writeMask(decision: Decision, into: Uint8Array): void {
  for (let action = 0; action < into.length; action++) into[action] = +decision.allows(action)
}
