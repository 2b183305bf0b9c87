import type { Committed } from '../../rules/game'
import type { Negotiation } from '../../rules/protocol'
import { FEATURES, Features } from './features'
import type { Network } from './network'
import { Prospects } from './prospects'

export interface Appraisal {
  /** By player: the expected final payoff. */
  values: number[]
  /** By action: the chance that it ends up committed. */
  chances: number[]
  /** The spread in how many actions end up committed. It is 0 once nothing can change. */
  doubt: number
}

/**
 * The learned value. Each network in turn predicts the chance that each open action ends up committed, from
 * features that build on the chances that the one before gave. A state is worth the payoff to be expected.
 */
export class LearnedValue {
  readonly prospects: Prospects
  readonly features: Features

  constructor(
    negotiation: Negotiation,
    private readonly networks: readonly Network[],
  ) {
    this.prospects = new Prospects(negotiation)
    this.features = new Features(this.prospects)
  }

  /** Leaves the networks' chances in `prospects`. */
  predict(committed: Committed, turn: number): void {
    const { prospects, features } = this
    prospects.enter(committed, turn)
    if (prospects.openCount === 0) return
    for (const network of this.networks) {
      features.describe()
      for (let i = 0; i < prospects.openCount; i++)
        prospects.chance[prospects.open[i]] = network.chance(features.rows, i * FEATURES)
    }
  }

  /** `turn` is the next to be played. */
  appraise(committed: Committed, turn: number): Appraisal {
    this.predict(committed, turn)
    this.shareBetweenRivals()
    const { chance } = this.prospects
    const chances: number[] = []
    let variance = 0
    for (let action = 0; action < chance.length; action++) {
      chances.push(chance[action])
      variance += chance[action] * (1 - chance[action])
    }
    return { values: this.prospects.expectedPayoffs(), chances, doubt: Math.sqrt(variance) }
  }

  /** At most one action of an exclusive pair can end up committed. */
  private shareBetweenRivals(): void {
    const { chance, negotiation } = this.prospects
    for (const [first, second] of negotiation.game.exclusive) {
      const both = chance[first] + chance[second]
      if (both <= 1) continue
      chance[first] /= both
      chance[second] /= both
    }
  }
}
