// Redline's buyer as arrays. docs/encodings.md describes each field and action.
import { layOut, type Encoding } from '../../../core/encoding'
import type { Move } from '../action'
import { IDEAL, type BuyerView } from '../redline/protocol'
import { Amount, placesFor, STEP_NAMES } from './amount'

/** Its midpoint with any figure earns the full reward, so no higher demand can earn more. */
const HIGHEST_DEMAND = 2 * IDEAL
const PLACES = placesFor(HIGHEST_DEMAND, 1)

const layout = layOut({
  time: [1],
  last_round: [1],
  midpoint: [1],
  opening: [1],
  figure: [1],
  demand: [1],
  draft: [1],
  choice: [PLACES],
})

export const BUYER_ENCODING: Encoding<BuyerView, Move> = {
  layout,
  actionCount: STEP_NAMES.length,
  actionNames: () => STEP_NAMES,
  decide({ round, rounds, settlement, figures, demands }) {
    const amount = new Amount({
      min: 0,
      max: HIGHEST_DEMAND,
      tick: 1,
      places: PLACES,
      anchor: figures.at(-1)!,
    })
    return {
      observe(into) {
        const { at } = layout
        into[at.time] = (round - 1) / rounds
        into[at.last_round] = +(round === rounds)
        into[at.midpoint] = +(settlement === 'midpoint')
        into[at.opening] = figures[0] / IDEAL
        into[at.figure] = figures.at(-1)! / IDEAL
        into[at.demand] = (demands.at(-1) ?? 0) / IDEAL
        into[at.draft] = amount.value / IDEAL
        into[at.choice + PLACES - amount.left] = 1
      },
      allows: (step) => amount.allows(step),
      choose(step) {
        amount.take(step)
        return amount.left > 0 ? undefined : { type: 'offer', amount: amount.value }
      },
      // The buyer has no pass, so the rules count this as an invalid attempt.
      pass: () => ({ type: 'noop' }),
    }
  },
}
