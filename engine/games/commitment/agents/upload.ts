// Hands a game and a negotiation to the kernel, as the classes of kernel/game.as.
import { range } from '../../../input/numbers'
import { bundlesOf, countBundles } from '../rules/bundles'
import { counterpartsOf } from '../rules/counterparts'
import { incidenceOf, type Incidence } from '../rules/incidence'
import type { Negotiation } from '../rules/protocol'
import type { Address, Workspace } from './workspace'

export function uploadIncidence(workspace: Workspace, incidence: Incidence): Address {
  return workspace.kernel.newIncidence(
    incidence.playerCount,
    incidence.goalsOf.length,
    incidence.goalCount,
    incidence.tolerance,
    +incidence.hasRivals,
    workspace.lists(incidence.actionsOf),
    workspace.lists(incidence.requiredActionsOf),
    workspace.lists(incidence.goalsOf),
    workspace.lists(incidence.sharedGoalsOf),
    workspace.lists(incidence.opposedGoalsOf),
    workspace.lists(incidence.rivalsOf),
    workspace.lists(incidence.stake),
    workspace.list(incidence.size),
    workspace.list(incidence.allOrNothing.map(Number)),
    workspace.list(incidence.firstSatisfaction),
    workspace.table(incidence.utility),
    workspace.table(incidence.perAction),
    workspace.table(incidence.satisfaction),
  )
}

/** For up to `most` actions. */
export function uploadBundles(workspace: Workspace, most: number, budget: number): Address {
  const { count, parent, added, size } = bundlesOf(most, budget)
  return workspace.kernel.newBundles(
    workspace.list(range(most + 1).map((open) => countBundles(open, budget))),
    workspace.list(parent),
    workspace.list(range(count).map((bundle) => most - 1 - added[bundle])),
    workspace.list(size),
  )
}

/** The most actions that anybody's bundles are made of. The finders say which of the idle ones they keep. */
function mostOffered({ game, rules, budget, dealSize }: Negotiation): number {
  const { actionsOf, idle } = incidenceOf(game)
  const idleKept = rules.ties === 'last' ? budget : dealSize - 2
  let most = 0
  for (const actions of actionsOf) {
    let kept = idleKept
    for (const action of actions) if (!idle[action]) kept++
    most = Math.max(most, Math.min(kept, actions.length))
  }
  return most
}

export const uploadBundlesOf = (workspace: Workspace, negotiation: Negotiation): Address =>
  uploadBundles(workspace, mostOffered(negotiation), negotiation.budget)

/** sqrt(ln n), as far as any search has needed it. */
const rootOfLog: number[] = [NaN]

export function uploadRootsOfLog(workspace: Workspace, simulations: number): Address {
  while (rootOfLog.length <= simulations) rootOfLog.push(Math.sqrt(Math.log(rootOfLog.length)))
  return workspace.table(rootOfLog.slice(0, simulations + 1))
}

export function uploadNegotiation(workspace: Workspace, negotiation: Negotiation): Address {
  const { game, order, present, turns, budget, rules } = negotiation
  return workspace.kernel.newNegotiation(
    workspace.list(order),
    workspace.list(present),
    workspace.list(counterpartsOf(negotiation)),
    turns,
    budget,
    incidenceOf(game).tolerance,
    +(rules.ties === 'payoff'),
    +(rules.leaf === 'lens'),
  )
}
