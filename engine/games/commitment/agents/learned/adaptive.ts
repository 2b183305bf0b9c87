// Picks a lens for each turn from what is still at stake. The thresholds were set on seeds of 1000 and above.
import { satisfaction, type Committed, type Game } from '../../rules/game'
import type { LensName } from '../lens'
import { lensAgent, type Chance, type LensSettings } from '../lens-agent'
import type { CommitmentAgent, Negotiation } from '../../rules/protocol'

/** Conflict from this share up counts as high. */
const HIGH_CONFLICT = 0.3
/** The shares of harm from which it uses `upper`, under high conflict and under low. */
const [GUARDED_IN_CONFLICT, GUARDED] = [0.55, 0.87]
/** The share of harm up to which it uses `lower`, under high conflict. */
const GENEROUS = 0.38

export interface Stakes {
  /** Of the utility that goals have yet to pay out, to all players: the share that is negative. */
  harm: number
  /** Of all the game's harm, or of its good if that is less: the share that other players' utility for the same goal offsets. */
  conflict: number
}

export interface LensChoice extends Stakes {
  lens: LensName
  reason: string
}

export function stakesIn({ goals }: Game, committed: Committed): Stakes {
  let good = 0
  let harm = 0
  let goodLeft = 0
  let harmLeft = 0
  let offset = 0
  for (const goal of goals) {
    const unpaid = 1 - satisfaction(goal, committed)
    let gains = 0
    let losses = 0
    for (let p = 0; p < goal.utilities.length; p++) {
      const utility = goal.utilities[p]
      if (utility > 0) gains += utility
      else losses -= utility
    }
    good += gains
    harm += losses
    goodLeft += unpaid * gains
    harmLeft += unpaid * losses
    offset += Math.min(gains, losses)
  }
  return {
    harm: harmLeft > 0 ? harmLeft / (goodLeft + harmLeft) : 0,
    conflict: offset > 0 ? offset / Math.min(good, harm) : 0,
  }
}

const REASONS: Record<LensName, string> = {
  upper: 'Harm outweighs the good that is left, so it agrees to nothing that adds harm, whatever the bait.',
  lower:
    'Good outweighs harm, and what harms one player mostly pays others, so it gives way to credible threats.',
  myopic: 'Neither harm nor conflict calls for another lens, so it takes each deal at what it pays now.',
}

export function chooseLens(game: Game, committed: Committed): LensChoice {
  const { harm, conflict } = stakesIn(game, committed)
  const inConflict = conflict >= HIGH_CONFLICT
  const guarded = harm >= (inConflict ? GUARDED_IN_CONFLICT : GUARDED)
  const lens = guarded ? 'upper' : inConflict && harm <= GENEROUS ? 'lower' : 'myopic'
  return { harm, conflict, lens, reason: REASONS[lens] }
}

export function adaptiveAgent(
  negotiation: Negotiation,
  settings: LensSettings,
  chance: Chance,
): CommitmentAgent {
  const agents: Partial<Record<LensName, CommitmentAgent>> = {}
  let last: { committed: Committed; lens: LensName } | undefined
  return {
    move(state) {
      const { committed } = state
      if (last?.committed !== committed)
        last = { committed, lens: chooseLens(negotiation.game, committed).lens }
      return (agents[last.lens] ??= lensAgent(negotiation, last.lens, settings, chance)).move(state)
    },
  }
}
