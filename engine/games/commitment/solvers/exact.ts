import type { OnProgress } from '../../../core/match'
import { InputError } from '../../../input/errors'
import { payoffs, type Committed } from '../rules/game'
import { proposerAt, type Negotiation, type Offer } from '../rules/protocol'
import { endgameCost, exactRefusal } from './cost'
import { Endgame, type Strategy } from './endgame'
import { solveByPayoffs } from './induction'
import { solveByRanks } from './ranked'
import type { Helpers } from './ranked/schedule'

/** With fewer states, ranking the payoffs takes longer than it saves. */
const FEWEST_TO_RANK = 2 ** 8

const WITHOUT_RANKS =
  'The method that needs less cannot be used, since some payoffs differ by about the tolerance or its memory could not be had. Round the utilities, or use fewer actions.'

/** Backward induction from one state on: by ranks where that can be done, and otherwise by the payoffs themselves. */
export class ExactPlay {
  private readonly endgame: Endgame
  private readonly strategy: Strategy

  constructor(
    private readonly negotiation: Negotiation,
    from: Committed,
    private readonly firstTurn = 0,
    onProgress?: OnProgress,
    helpers?: Helpers,
  ) {
    const endgame = (this.endgame = new Endgame(negotiation, from))
    const onTurn =
      onProgress &&
      ((solved: number) => onProgress(`turns solved: ${solved} of ${negotiation.turns - firstTurn}`))
    const large = endgame.stateCount >= FEWEST_TO_RANK
    const ranked = large ? solveByRanks(negotiation, endgame, firstTurn, { helpers, onTurn }) : null
    if (large && !ranked) {
      const cost = endgameCost(negotiation, from, firstTurn)
      const refusal = exactRefusal({ ...cost, ...cost.byPayoffs })
      if (refusal) throw new InputError(`${refusal} ${WITHOUT_RANKS}`)
    }
    this.strategy = ranked ?? solveByPayoffs(negotiation, endgame, firstTurn, onTurn)
  }

  /** The state in which exact play ends, from a state with this turn to come. */
  ending(committed: Committed, turn: number): Committed {
    return this.endgame.committedIn(this.strategy.ending(this.endgame.stateOf(committed), this.solved(turn)))
  }

  /** Every player's payoff in that ending. */
  value(committed: Committed, turn: number): number[] {
    return payoffs(this.negotiation.game, this.ending(committed, turn))
  }

  offer(committed: Committed, turn: number): Offer {
    const best = this.strategy.offer(this.endgame.stateOf(committed), this.solved(turn))
    return {
      partner: best?.partner ?? proposerAt(this.negotiation, turn),
      actions: this.endgame.actionsIn(best?.actions ?? 0),
    }
  }

  accepts(committed: Committed, turn: number, { partner, actions }: Offer): boolean {
    const { endgame, strategy } = this
    const state = endgame.stateOf(committed)
    const [accepted, passed] = [state | endgame.maskOf(actions), state].map((next) =>
      endgame.payoffIn(partner, strategy.ending(next, this.solved(turn + 1))),
    )
    return accepted - passed >= -endgame.tolerance
  }

  private solved(turn: number): number {
    if (turn < this.firstTurn) throw new RangeError(`Exact play was not solved as far back as turn ${turn}.`)
    return turn
  }
}
