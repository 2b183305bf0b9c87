import type { Move } from '../action'
import { WALKAWAY, type BuyerView, type VendorView } from '../redline/protocol'

const ACCEPTS_UP_TO = 200_000

export function scriptedVendor({ demand }: VendorView): Move {
  if (demand! <= ACCEPTS_UP_TO) return { type: 'accept' }
  return { type: 'reject', amount: Math.floor((demand! + WALKAWAY) / 2) }
}

/**
 * The best reply to the scripted vendor. Where it answers every round, no cap above its limit can be had. At
 * a midpoint, the last demand can put the cap anywhere, so the earlier ones need only be refused.
 */
export function bestDemand({ settlement, round, rounds, ideal, figures }: BuyerView): Move {
  const last = Math.max(0, 2 * ideal - figures.at(-1)!)
  return {
    type: 'offer',
    amount: settlement === 'accept_reject' ? ACCEPTS_UP_TO : round < rounds ? ideal : last,
  }
}
