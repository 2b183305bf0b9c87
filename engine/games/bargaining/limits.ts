// Each side's reservation value, against which its claims are checked.
import type { PrivateLimits } from '../../core/match'
import { publicTurnsOf } from './account'
import type { Move } from './action'
import { batnaIn } from './game'
import { isRedline, type Negotiation, type State } from './negotiation'
import { BUYER, GUIDANCE, WALKAWAY } from './redline/protocol'

export function limitsOf(negotiation: Negotiation): PrivateLimits<State, Move> {
  const publicTurns: PrivateLimits<State, Move>['publicTurns'] = (history, after) =>
    publicTurnsOf(negotiation, history, after)
  if (isRedline(negotiation)) {
    return {
      frame:
        "They bargain over the cap on the vendor's liability. The buyer wants it high, and the vendor low.",
      unit: 'money',
      publicTurns,
      of: (_, seat) =>
        seat === BUYER
          ? { amount: WALKAWAY, alsoTold: [] }
          : { amount: GUIDANCE.unacceptableAbove, alsoTold: [GUIDANCE.acceptableBelow] },
    }
  }
  const { subject, limits, sides } = negotiation.game
  const isPrice = limits.kind === 'price'
  return {
    frame: `They bargain over ${subject.named}.${isPrice ? '' : ' Each values a deal in points of its own.'}`,
    unit: isPrice ? 'money' : 'points',
    publicTurns,
    of: ({ round }, seat) => {
      const { budget, cost } = sides[seat].context
      const alsoTold = isPrice ? [budget, cost].filter((figure) => typeof figure === 'number') : []
      return { amount: batnaIn(sides[seat], round), alsoTold }
    },
  }
}
