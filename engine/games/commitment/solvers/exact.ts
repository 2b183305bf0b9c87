import type { OnProgress } from '../../../core/match'
import { payoffs, type Committed } from '../rules/game'
import { proposerAt, type Negotiation, type Offer } from '../rules/protocol'
import { Endgame } from './endgame'
import { Induction } from './induction'

/** Backward induction from one state on. */
export class ExactPlay {
  private readonly endgame: Endgame
  private readonly induction: Induction
  /** By turn, then state: the final state of exact play. */
  private readonly endings: Int32Array[]

  constructor(
    private readonly negotiation: Negotiation,
    from: Committed,
    firstTurn = 0,
    onProgress?: OnProgress,
  ) {
    const { turns, order } = negotiation
    this.endgame = new Endgame(negotiation, from)
    const induction = (this.induction = new Induction(this.endgame))
    const endings = (this.endings = new Array<Int32Array>(turns + 1))
    endings[turns] = induction.finalStates()
    for (let turn = turns - 1; turn >= firstTurn; turn--) {
      onProgress?.(`turns solved: ${turns - 1 - turn} of ${turns - firstTurn}`)
      const [proposer, roundOn] = [proposerAt(negotiation, turn), turn + order.length]
      endings[turn] =
        roundOn < turns
          ? induction.stepLike(proposer, endings[turn + 1], {
              endings: endings[roundOn],
              later: endings[roundOn + 1],
            })
          : induction.step(proposer, endings[turn + 1])
    }
  }

  /** The state in which exact play ends, from a state with this turn to come. */
  ending(committed: Committed, turn: number): Committed {
    return this.endgame.committedIn(this.endings[turn][this.endgame.stateOf(committed)])
  }

  /** Every player's payoff in that ending. */
  value(committed: Committed, turn: number): number[] {
    return payoffs(this.negotiation.game, this.ending(committed, turn))
  }

  offer(committed: Committed, turn: number): Offer {
    const state = this.endgame.stateOf(committed)
    const proposer = proposerAt(this.negotiation, turn)
    const best = this.induction.bestOffer(proposer, this.endings[turn + 1], state)
    return { partner: best?.partner ?? proposer, actions: this.endgame.actionsIn(best?.actions ?? 0) }
  }

  accepts(committed: Committed, turn: number, { partner, actions }: Offer): boolean {
    const { endgame } = this
    const [payoff, later, state] = [
      endgame.payoff[partner],
      this.endings[turn + 1],
      endgame.stateOf(committed),
    ]
    return payoff[later[state | endgame.maskOf(actions)]] - payoff[later[state]] >= -endgame.tolerance
  }
}
