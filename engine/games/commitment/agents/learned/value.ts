import type { Committed } from '../../rules/game'
import type { Negotiation } from '../../rules/protocol'
import { FEATURES, Features } from './features'
import type { Network } from './network'
import { OutcomeModel } from './outcome-model'

export interface Estimate {
  /** By player: the expected final payoff. */
  values: number[]
  /** By action: the chance that it ends up committed. */
  chances: number[]
  /** The standard deviation of how many actions end up committed. It is 0 once nothing can change. */
  uncertainty: number
}

/**
 * The learned value. Each network in turn predicts the chance that each open action ends up committed, from
 * features that build on the chances that the one before gave. A state is worth the payoff to be expected.
 */
export class LearnedValue {
  readonly outcome: OutcomeModel
  readonly features: Features

  constructor(
    negotiation: Negotiation,
    private readonly networks: readonly Network[],
  ) {
    this.outcome = new OutcomeModel(negotiation)
    this.features = new Features(this.outcome)
  }

  /** Leaves the networks' chances in `outcome`. */
  predict(committed: Committed, turn: number): void {
    const { outcome, features } = this
    outcome.enter(committed, turn)
    if (outcome.openCount === 0) return
    for (const network of this.networks) {
      features.describe()
      for (let i = 0; i < outcome.openCount; i++)
        outcome.chance[outcome.open[i]] = network.chance(features.rows, i * FEATURES)
    }
  }

  /** `turn` is the next to be played. */
  evaluate(committed: Committed, turn: number): Estimate {
    this.predict(committed, turn)
    this.shareBetweenRivals()
    const { chance } = this.outcome
    const chances: number[] = []
    let variance = 0
    for (let action = 0; action < chance.length; action++) {
      chances.push(chance[action])
      variance += chance[action] * (1 - chance[action])
    }
    return { values: this.outcome.expectedPayoffs(), chances, uncertainty: Math.sqrt(variance) }
  }

  /** At most one action of an exclusive pair can end up committed. */
  private shareBetweenRivals(): void {
    const { chance, negotiation } = this.outcome
    for (const [first, second] of negotiation.game.exclusive) {
      const both = chance[first] + chance[second]
      if (both <= 1) continue
      chance[first] /= both
      chance[second] /= both
    }
  }
}
