import type { LensName } from '../lens'
import type { Offer } from '../../rules/protocol'

export interface ValuedOffer extends Offer {
  /** By player: the final payoff to be expected if it is accepted. */
  values: number[]
  /** Whether its partner is expected to accept. */
  acceptable: boolean
}

/** How a move was arrived at. */
export type Method =
  | { by: 'waiting'; until: number }
  | { by: 'value' | 'search' | 'exact' }
  | { by: 'roll-outs'; lens: LensName }

export interface Decision {
  method: Method
  /** The offer to make. In answer to an offer, that offer if it is to be accepted, or else the pass. */
  choice: Offer
  /** The pass, and then each offer that was valued. */
  offers: ValuedOffer[]
  /** A state counts once for each turn at which it was valued. */
  valued: number
}
