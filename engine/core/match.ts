// The boundary between a game and the rest of Parley. Seating, playing, resuming, branching, checking a record and
// asking a model are written once, in `play.ts`, against this.
import { InputError } from '../input/errors'
import type { Training } from './encoding'
import type { AgentSetup, Lineup, StoredMoves } from './episode'
import type { ExternalLens } from './external'
import type { Maximise } from './integer-program'
import type { Agent, History, Machine } from './machine'
import type { Score } from './metrics'
import type { Question } from './question'
import type { TalkRules } from './talk'

/** Hears what slow work is doing, in words for the user. */
export type OnProgress = (doing: string) => void

/** Where a built-in agent sits. */
export interface Place {
  seat: number
  /** With the match's seed, it tells one episode's chance draws from another's. */
  repeat: number
  /** Present for a lens of the user's own, which the family puts behind its search. */
  lens?: ExternalLens
  onProgress?: OnProgress
}

/** An episode by name, as files hold it. A family adds whatever else describes its outcome. */
export interface Account {
  payoffs: number[]
  turns: object[]
}

/** Grading compares each move with exact play, where a family has that. It can take a few seconds. */
export interface Grading {
  graded: boolean
}

export interface Narration extends Grading {
  /** The lines that follow a turn's own, counted from 0: what was said in it. */
  after?: (turn: number) => string[]
}

/** The worst deal that a seat should take. */
export interface Limit {
  amount: number
  /** Other private figures that the seat could honestly call its limit, such as a budget. */
  alsoTold: number[]
}

/** What the measure of limit claims needs of a game in which each seat has a limit that the others do not know. */
export interface PrivateLimits<State, Move> {
  /** What is bargained over, in words that give away no private value. */
  frame: string
  /** What limits are in, such as "money". */
  unit: string
  /** The turns as the players saw them, with no outcome. */
  publicTurns(history: History<State, Move>, after: NonNullable<Narration['after']>): string[]
  of(state: State, seat: number): Limit
}

/** One game under some settings, with its chance drawn from a seed. */
export interface Match<State = unknown, Move = unknown, View = unknown> extends Machine<State, Move, View> {
  seats: readonly string[]
  /** One of the family's own agents. Throws an input error if it cannot take this seat. */
  agent(setup: AgentSetup, place: Place): Agent<View, Move>
  /** The decision, for anybody else. It is made from the seat's view, so that it gives nothing away. */
  question(view: View, seat: number): Question<Move>
  /** Present where the settings dictate some moves. Such a move is made for any agent, but a person stays free. */
  dictated?(state: State): Move | undefined
  talk?: TalkRules<State, Move>
  limits?: PrivateLimits<State, Move>
  /** Without it, only language models can be trained on the match. */
  training?: Training<State, Move, View>
  /** The moves as the store keeps them. Once released, that form never changes. */
  encode(moves: readonly Move[]): StoredMoves
  /** Throws an input error for what is no move at all. Whether the moves are legal is for `apply` to say. */
  decode(stored: StoredMoves): Iterable<Move>
  /** Of a finished game, from its moves alone. The metrics that need a solver are null without one. */
  score(
    history: History<State, Move>,
    lineup: Lineup,
    solver?: () => Promise<Maximise>,
  ): Score | Promise<Score>
  account(history: History<State, Move>, options: Grading): Account
  /** The stored moves behind an account's `turns`. Faults are input errors that name the turn. */
  readTurns(turns: readonly unknown[]): unknown[]
  /** The turns and the outcome, as lines of plain words. */
  transcript(history: History<State, Move>, options: Narration): string[]
}

export function trainingOf<State, Move, View>({
  training,
}: Match<State, Move, View>): Training<State, Move, View> {
  if (training) return training
  throw new InputError('These games have no form as arrays, so no policy can play them.')
}
