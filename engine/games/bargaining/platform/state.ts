import type { Attempt } from '../action'
import type { PlatformGame } from '../game'
import type { Terms } from '../terms'

/** A game, with all that chance and the settings decide. */
export interface PlatformNegotiation {
  game: PlatformGame
  seed: number
  /** The seat that moves first, for each round. */
  firsts: number[]
  shuffled: boolean
  neutralLabels: boolean
}

export type Proposal = Attempt & { terms: Terms }

export interface PlatformState {
  round: number
  /** Null once the game is over. */
  seat: number | null
  attempts: readonly Attempt[]
  /** The proposal on which a deal closed. */
  deal?: Proposal
}

export const proposalsOf = (attempts: readonly Attempt[], seat: number): Proposal[] =>
  attempts.filter((attempt): attempt is Proposal => attempt.seat === seat && attempt.type === 'offer')

export const proposalsLeft = ({ rounds }: PlatformGame, { attempts }: PlatformState, seat: number): number =>
  rounds - 1 - proposalsOf(attempts, seat).length

/** With simultaneous moves, the other side's moves show only once their round is over. */
export const visibleTo = (game: PlatformGame, state: PlatformState, seat: number): readonly Attempt[] =>
  game.moves === 'sequential' || state.seat === null
    ? state.attempts
    : state.attempts.filter((attempt) => attempt.seat === seat || attempt.round < state.round)
