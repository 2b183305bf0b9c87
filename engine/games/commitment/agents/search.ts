// The ways to choose a partner by what the best offers are worth. kernel/search.as has the method.
import { range } from '../../../input/numbers'
import { counterpartsOf } from '../rules/counterparts'
import type { Evaluator, LensEvaluator, Position } from './evaluator'
import { uploadRootsOfLog } from './upload'
import { Resident } from './workspace'

export interface SearchedPartner {
  /** A counterpart: a player, or a pair. */
  partner: number
  visits: number
  /** The mean value, to the proposer, of the simulations that began with this partner. */
  meanValue: number
}

export class PartnerSearch<Judge extends Evaluator = Evaluator> {
  private readonly tree: Resident

  constructor(
    private readonly evaluator: Judge,
    simulations: number,
    exploration: number,
  ) {
    const { workspace, hosted } = evaluator
    this.tree = new Resident(workspace, () => {
      const roots = uploadRootsOfLog(workspace, simulations)
      return workspace.kernel.newSearch(+hosted, evaluator.address, simulations, exploration, roots)
    })
  }

  choosePartner(root: Position, turn: number): number {
    const { evaluator } = this
    return evaluator.workspace.kernel.choosePartner(
      +evaluator.hosted,
      this.tree.get(),
      evaluator.pass(root),
      turn,
    )
  }

  /** The root's children after a fresh search, in the order in which they were tried. */
  weighPartners(this: PartnerSearch<LensEvaluator>, root: Position, turn: number): SearchedPartner[] {
    const { workspace, negotiation } = this.evaluator
    const counterparts = counterpartsOf(negotiation)
    const found = workspace.kernel.allocate(16 * counterparts.length)
    const count = workspace.kernel.weighPartners(this.tree.get(), this.evaluator.pass(root), turn, found)
    const figures = workspace.reals.subarray(found >>> 3)
    return range(count).map((child) => ({
      partner: counterparts[child],
      visits: figures[2 * child],
      meanValue: figures[2 * child + 1],
    }))
  }
}

export const greedyPartner = (evaluator: Evaluator, position: Position, turn: number): number =>
  evaluator.workspace.kernel.chooseGreedily(
    +evaluator.hosted,
    evaluator.address,
    evaluator.pass(position),
    turn,
  )
