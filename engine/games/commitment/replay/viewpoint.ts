import { LensEvaluator, type Position } from '../agents/evaluator'
import type { LensName } from '../agents/lens'
import type { Negotiation, Offer, State } from '../rules/protocol'

/** The state from which an offer is made, through one lens and with one player's beliefs. */
export class Viewpoint {
  readonly evaluator: LensEvaluator

  constructor(
    negotiation: Negotiation,
    readonly state: State,
    readonly lens: LensName,
  ) {
    this.evaluator = new LensEvaluator(negotiation, lens)
  }

  get position(): Position {
    return this.evaluator.locate(this.state.committed)
  }

  /** The rise in a player's value, or in one goal's part of it. */
  gain(actions: readonly number[], player: number, goal?: number): number {
    const lens = this.evaluator.lensAt(this.state.turn)
    const before = this.position
    const after = this.evaluator.after(before, actions)
    return goal === undefined
      ? lens.value(after, player) - lens.value(before, player)
      : lens.worth(after, goal, player) - lens.worth(before, goal, player)
  }
}

/** How much an offer raises the values of the proposer, and then of each partner in player order. */
export type Gains = number[]

export interface WeighedOffer extends Offer {
  gains: Gains
}
