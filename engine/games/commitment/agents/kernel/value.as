import { Features, FEATURES } from './features'
import { List, Table, table } from './memory'
import { chanceOf, Layer } from './network'
import { OutcomeModel } from './outcome-model'
import { Position } from './position'

/** The fields are those of `Estimate` in ../learned/value.ts. */
@unmanaged
export class Estimate {
  constructor(
    readonly values: Table<f64>,
    readonly chances: Table<f64>,
    readonly uncertainty: f64,
  ) {}
}

/**
 * The learned value. Each network in turn predicts the chance that each open action ends up committed, from
 * features that build on the chances that the one before gave. A state is worth the payoff to be expected.
 */
@unmanaged
export class LearnedValue {
  readonly features: Features

  constructor(
    readonly outcome: OutcomeModel,
    /** The first layer of each. */
    private readonly networks: List,
    /** The actions of the exclusive pairs, two by two. */
    readonly exclusive: List,
  ) {
    this.features = new Features(outcome)
  }

  /** Leaves the networks' chances in `outcome`. */
  predict(position: Position, turn: i32): void {
    const outcome = this.outcome
    outcome.enter(position, turn)
    if (outcome.openCount === 0) return
    for (let n = 0; n < this.networks.length; n++) {
      this.features.describe()
      const network = changetype<Layer>(this.networks[n])
      for (let i = 0; i < outcome.openCount; i++)
        outcome.chance[outcome.open[i]] = chanceOf(network, this.features.rows.from(i * FEATURES))
    }
  }

  /** `turn` is the next to be played. */
  evaluate(position: Position, turn: i32): Estimate {
    this.predict(position, turn)
    this.shareBetweenRivals()
    const count = this.outcome.incidence.actionCount
    const chances = table<f64>(count)
    let variance = 0.0
    for (let action = 0; action < count; action++) {
      const chance = this.outcome.chance[action]
      chances[action] = chance
      variance += chance * (1 - chance)
    }
    return new Estimate(this.outcome.expectedPayoffs(), chances, sqrt(variance))
  }

  /** At most one action of an exclusive pair can end up committed. */
  private shareBetweenRivals(): void {
    const chance = this.outcome.chance
    for (let i = 0; i < this.exclusive.length; i += 2) {
      const first = this.exclusive[i]
      const second = this.exclusive[i + 1]
      const both = chance[first] + chance[second]
      if (both <= 1) continue
      chance[first] /= both
      chance[second] /= both
    }
  }
}
