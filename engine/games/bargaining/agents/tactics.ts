// A tactic says how much to ask for. The same tactics play every game, through the seat's view alone.
import { power } from '../../../input/numbers'
import type { AcceptanceTraining } from '../game'

/** A seat's position, in surplus over its BATNA. */
export interface Position {
  round: number
  /** 0 in the first round, and 1 when it is too late to propose. */
  time: number
  batna: number
  /** The surplus that it opens with, and the least that is worth proposing. */
  most: number
  least: number
  /** How far the other side has moved in this seat's favour since its first figure. */
  received: number
  training: AcceptanceTraining
  /** A uniform draw, which depends on the seed, the repeat, the seat, the round and `key`. */
  luck: (key: number) => number
}

export interface Demand {
  /** The surplus to propose. */
  ask: number
  /** The least surplus to accept. */
  accept: number
}

export type Tactic = (position: Position) => Demand

/** Asks for a share of its range, and at the deadline takes anything that is no worse than its BATNA. */
function yielding({ least, most, time }: Position, share: number): Demand {
  const ask = least + (most - least) * Math.min(1, Math.max(0, share))
  return { ask, accept: time < 1 ? ask : 0 }
}

/** Faratin, Sierra and Jennings (1998): the share conceded is time^(1/β). */
export const timeBased =
  (beta: number): Tactic =>
  (position) =>
    yielding(position, 1 - power(position.time, 1 / beta))

/** Without `goodwill`, two of these would wait for each other for ever. */
export const titForTat =
  (goodwill: number): Tactic =>
  (position) => {
    const { round, received, most, least } = position
    const returned = most > least ? Math.max(0, received) / (most - least) : 0
    return yielding(position, round === 1 ? 1 : 1 - goodwill - returned)
  }

export const hardliner: Tactic = ({ most }) => ({ ask: most, accept: most })

export const random: Tactic = (position) => ({
  ask: yielding(position, position.luck(0)).ask,
  accept: position.luck(1) < 0.5 ? 0 : Infinity,
})

export const threshold: Tactic = ({ batna, round, time, training }) => {
  const { profit_threshold, urgency_multiplier, risk_aversion } = training
  const wanted =
    (Math.abs(batna) * profit_threshold * (1 - risk_aversion * time)) / power(urgency_multiplier, round - 1)
  return { ask: wanted, accept: wanted }
}
