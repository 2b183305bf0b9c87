// The agents' kernel, in AssemblyScript, which `npm run kernel` compiles to WebAssembly. It holds the loops in which
// the lenses and the planner spend their time. Every sum is in the order in which it is written, and WebAssembly rounds
// alike on every machine. With planner.as and training.as, this file lists what the host can call, and `Kernel` in
// ../workspace.ts has the same list.
import { Evaluator, HostedEvaluator } from './evaluator'
import { Bundles, Incidence, Negotiation } from './game'
import { LensName } from './lens'
import { isNone, List, Table } from './memory'
import { Position } from './position'
import { greedyPartner, PartnerSearch } from './search'

export * from './planner'
export * from './training'

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes)
}

export function freeAll(): void {
  heap.reset()
}

export function newIncidence(
  playerCount: i32,
  actionCount: i32,
  goalCount: i32,
  tolerance: f64,
  hasRivals: bool,
  actionsOf: Table<List>,
  requiredActionsOf: Table<List>,
  goalsOf: Table<List>,
  sharedGoalsOf: Table<List>,
  opposedGoalsOf: Table<List>,
  rivalsOf: Table<List>,
  stake: Table<List>,
  size: List,
  allOrNothing: List,
  firstSatisfaction: List,
  utility: Table<f64>,
  perAction: Table<f64>,
  satisfaction: Table<f64>,
): Incidence {
  return new Incidence(
    playerCount,
    actionCount,
    goalCount,
    tolerance,
    hasRivals,
    actionsOf,
    requiredActionsOf,
    goalsOf,
    sharedGoalsOf,
    opposedGoalsOf,
    rivalsOf,
    stake,
    size,
    allOrNothing,
    firstSatisfaction,
    utility,
    perAction,
    satisfaction,
  )
}

export function newBundles(counts: List, parent: List, addedFromEnd: List, size: List): Bundles {
  return new Bundles(counts, parent, addedFromEnd, size)
}

export function newNegotiation(
  order: List,
  present: List,
  counterparts: List,
  turns: i32,
  budget: i32,
  tolerance: f64,
  byPayoff: bool,
  leafIsLens: bool,
): Negotiation {
  return new Negotiation(order, present, counterparts, turns, budget, tolerance, byPayoff, leafIsLens)
}

export function newEvaluator(
  incidence: Incidence,
  negotiation: Negotiation,
  bundles: Bundles,
  name: LensName,
  published: bool,
  reportsProgress: bool,
): Evaluator {
  return new Evaluator(incidence, negotiation, bundles, name, published, reportsProgress)
}

export function newHostedEvaluator(negotiation: Negotiation): HostedEvaluator {
  return new HostedEvaluator(negotiation)
}

/** From the state in which nothing is committed, if `from` is 0. It takes those that are held out of `actions`. */
export function after(evaluator: Evaluator, from: Position, actions: List): Position {
  if (isNone(from)) from = evaluator.positions.empty
  const given = actions.length
  actions.length = 0
  for (let i = 0; i < given; i++) if (!from.holds(actions[i])) actions.push(actions[i])
  return evaluator.positions.after(from, actions)
}

export function holds(position: Position, action: i32): bool {
  return position.holds(action)
}

export function value(evaluator: Evaluator, position: Position, player: i32, byPayoff: bool): f64 {
  return evaluator.value(position, player, byPayoff)
}

export function worth(evaluator: Evaluator, position: Position, goal: i32, player: i32, byPayoff: bool): f64 {
  return (byPayoff ? evaluator.payoff : evaluator.lens).worth(position, goal, player)
}

export function afterBestOffer(
  evaluator: Evaluator,
  position: Position,
  turn: i32,
  counterpart: i32,
): Position {
  return evaluator.afterBestOffer(position, turn, counterpart)
}

/** Lists the actions of the best offer to a counterpart: the proposer's, and then the others', each in order. */
export function listBestOffer(
  evaluator: Evaluator,
  position: Position,
  turn: i32,
  counterpart: i32,
  into: List,
): void {
  const next = evaluator.afterBestOffer(position, turn, counterpart)
  into.length = 0
  if (next === position) return
  const own = evaluator.incidence.actionsOf[evaluator.negotiation.proposers[turn]]
  for (let i = 0; i < own.length; i++) if (next.holds(own[i]) && !position.holds(own[i])) into.push(own[i])
  for (let word = 0; 32 * word < evaluator.incidence.actionCount; word++) {
    for (let added = next.words[word] ^ position.words[word]; added !== 0; added &= added - 1) {
      const action = 32 * word + <i32>ctz(added)
      if (!into.includes(action)) into.push(action)
    }
  }
}

// In the rest, `hosted` says which of the two evaluators is meant.

export function chooseGreedily(hosted: bool, evaluator: usize, position: Position, turn: i32): i32 {
  return hosted
    ? greedyPartner(changetype<HostedEvaluator>(evaluator), position, turn)
    : greedyPartner(changetype<Evaluator>(evaluator), position, turn)
}

export function newSearch(
  hosted: bool,
  evaluator: usize,
  simulations: i32,
  exploration: f64,
  rootOfLog: Table<f64>,
): usize {
  if (hosted) {
    const judge = changetype<HostedEvaluator>(evaluator)
    return changetype<usize>(new PartnerSearch<HostedEvaluator>(judge, simulations, exploration, rootOfLog))
  }
  const judge = changetype<Evaluator>(evaluator)
  return changetype<usize>(new PartnerSearch<Evaluator>(judge, simulations, exploration, rootOfLog))
}

export function choosePartner(hosted: bool, search: usize, position: Position, turn: i32): i32 {
  return hosted
    ? changetype<PartnerSearch<HostedEvaluator>>(search).choosePartner(position, turn)
    : changetype<PartnerSearch<Evaluator>>(search).choosePartner(position, turn)
}

/** Writes the visits and the mean value of each of the root's children after a full search, and returns their number. */
export function weighPartners(
  search: PartnerSearch<Evaluator>,
  position: Position,
  turn: i32,
  into: Table<f64>,
): i32 {
  search.grow(position, turn, false)
  let count = 0
  for (let child = search.root.firstChild; !isNone(child); child = child.nextSibling, count++) {
    into[2 * count] = child.visits
    into[2 * count + 1] = child.mean
  }
  return count
}
