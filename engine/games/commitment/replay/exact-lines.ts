import { commit, committedActions, type Committed } from '../rules/game'
import { proposerAt, type Proposal } from '../rules/protocol'
import type { Solution } from './grading'
import type { Replayed } from './replayed'

export interface ExactDeal extends Proposal {
  turn: number
}

/** For each turn that is solved, the deals that exact play would make from there to the end. */
export function exactLines(
  { negotiation, states, turns }: Replayed,
  { from, solver }: Solution,
): (ExactDeal[] | null)[] {
  // Lines from neighbouring turns soon meet, so each position is played out once.
  const known = new Map<string, ExactDeal[]>()
  function lineFrom(start: Committed, first: number): ExactDeal[] {
    const state = committedActions(start).join()
    const idle: string[] = []
    let line: ExactDeal[] | undefined
    for (let turn = first; turn < negotiation.turns && !line; turn++) {
      idle.push(`${turn}/${state}`)
      line = known.get(idle.at(-1)!)
      const offer = line ? undefined : solver.offer(start, turn)
      if (!offer?.actions.length) continue
      const deal = { ...offer, turn, proposer: proposerAt(negotiation, turn) }
      line = [deal, ...lineFrom(commit(start, offer.actions), turn + 1)]
    }
    line ??= []
    for (const position of idle) known.set(position, line)
    return line
  }
  return turns.map((_, t) => (t < from ? null : lineFrom(states[t], t)))
}
