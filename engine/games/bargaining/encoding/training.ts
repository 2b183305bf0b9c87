import type { Encoding, Training } from '../../../core/encoding'
import { perObject } from '../../../core/per-object'
import { InputError } from '../../../input/errors'
import type { Move, Protocol } from '../action'
import type { Negotiation, Outcome, State, View } from '../negotiation'
import { BUYER } from '../redline/protocol'
import { platformEncoding } from './platform'
import { BUYER_ENCODING } from './redline'

const encodingUnder = perObject(platformEncoding)

export function trainingFor(
  { game }: Negotiation,
  protocol: Protocol<State, View, Outcome>,
): Training<State, Move, View> {
  return {
    encoding(seat): Encoding<View, Move> {
      if (game.protocol === 'platform') return encodingUnder(game.limits)
      if (seat === BUYER) return BUYER_ENCODING
      throw new InputError("Redline scores only its buyer, so no policy plays the vendor's seat.")
    },
    rewards(state) {
      const outcome = protocol.outcome(state)
      return outcome.protocol === 'redline' ? [outcome.reward] : outcome.sides.map(({ surplus }) => surplus)
    },
  }
}
