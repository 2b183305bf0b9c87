import type { Metric } from './metrics'

/** For games of two sides, A and B: what leaderboards and bias tests read. The texts name metrics. */
export interface Contest {
  /** Stored for each side, as NAME_a and NAME_b. */
  sided: Metric[]
  /** Stored once, and credited to both sides. */
  shared: Metric[]
  /** A game ranks its agents by the first of these that applies to it. */
  scores: string[]
  /** Sided, and above 0 for the winner. It does not apply to a game with fixed roles. */
  win: string
  /** 1 where side A was drawn to move first, and 0 where B was. */
  opener: string
  /** Above 0 for a deal. */
  agreement: string
  /** Sided. */
  invalid: string
  /** Settings that a tournament varies in order to cancel them out, and so are pooled. */
  balanced: string[]
}
