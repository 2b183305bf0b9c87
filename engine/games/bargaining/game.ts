// The two shapes that a checked game file takes for play.
import { power } from '../../input/numbers'
import type { Values } from '../../core/parameter'
import type { Limits, Pair, Valuation } from './terms'

export interface AcceptanceTraining {
  profit_threshold: number
  urgency_multiplier: number
  risk_aversion: number
}

export const ACCEPTANCE_TRAINING: AcceptanceTraining = {
  profit_threshold: 0.1,
  urgency_multiplier: 1.5,
  risk_aversion: 0.8,
}

/** All that is private to one role. */
export interface Side {
  valuation: Valuation
  /** In round 1. */
  batna: number
  decay: number
  noise: Pair<number>
  /** Figures that the player is told, and that no rule uses. */
  context: Values
}

/** A game under the Negotiation Platform's rules. */
export interface PlatformGame {
  protocol: 'platform'
  roles: Pair<string>
  /** What is bargained over: in its own words, and in neutral ones. */
  subject: { named: string; neutral: string }
  rounds: number
  limits: Limits
  sides: Pair<Side>
  moves: 'sequential' | 'simultaneous'
  batnaRound: 'closing' | 'proposal'
  noise: 'settlement' | 'advice_only'
  acceptanceTraining: AcceptanceTraining
}

export interface RedlineGame {
  protocol: 'redline'
  roles: Pair<string>
  rounds: number
  /** The agent that plays the vendor. */
  vendor: string
  scenarios: number[]
  settlement: 'midpoint' | 'accept_reject'
}

export type Game = PlatformGame | RedlineGame

export const batnaIn = ({ batna, decay }: Side, round: number): number => batna * power(1 - decay, round - 1)
