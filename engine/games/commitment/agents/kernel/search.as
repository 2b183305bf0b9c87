// Chooses the proposer's partner by Monte Carlo tree search (UCT), with no roll-outs and no chance. A node is a
// state and a turn. It has a child for each counterpart: the state after the best offer to it. A simulation
// descends by the highest mean value plus exploration term, adds one child, values it with the lens, and backs that
// value up the path. The most visited child of the root is chosen.
//
// A node's total is only ever read for the player who proposes at its parent, so it is one number and not one for
// each player. `Judge` is one of the two evaluators.
import { Negotiation } from './game'
import { isNone, none, Table, table } from './memory'
import { Position } from './position'

@unmanaged
export class Node {
  mean: f64 = 0
  /** 1 / sqrt(visits): the node's own factor in the exploration term, c · sqrt(ln(parent's visits) / visits). */
  explorationTerm: f64 = 0
  total: f64 = 0
  position: Position = none<Position>()
  visits: i32 = 0
  /** How many children it has so far. They are linked in the order in which their counterparts are tried. */
  children: i32 = 0
  firstChild: Node = none<Node>()
  lastChild: Node = none<Node>()
  nextSibling: Node = none<Node>()
}

@unmanaged
export class PartnerSearch<Judge> {
  private readonly negotiation: Negotiation
  /** The root, which the other nodes follow in memory. */
  readonly root: Node
  private nextNode: usize = 0
  private readonly path: Table<Node>
  /** By a number of visits: 1 / its square root. */
  private readonly inverseRoot: Table<f64>
  private deepest: i32 = 0

  constructor(
    private readonly evaluator: Judge,
    private readonly simulations: i32,
    private readonly exploration: f64,
    /** By a number of visits: sqrt(ln n). The host's logarithm decides its last digit. */
    private readonly rootOfLog: Table<f64>,
  ) {
    this.negotiation = evaluator.negotiation
    this.root = changetype<Node>(heap.alloc(offsetof<Node>() * (simulations + 1)))
    this.path = table<Node>(simulations)
    const inverseRoot = table<f64>(simulations + 1)
    for (let visits = 1; visits <= simulations; visits++) inverseRoot[visits] = 1 / sqrt(<f64>visits)
    this.inverseRoot = inverseRoot
  }

  choosePartner(root: Position, turn: i32): i32 {
    // Unless it reaches the last turn, a tree depends only on the state and the proposer, so a search from an
    // earlier round can be reused.
    let partner = this.evaluator.recall(root, turn)
    if (partner >= 0) return partner
    if (this.allAlike(root, turn)) partner = this.negotiation.counterparts[0]
    else {
      this.grow(root, turn, true)
      partner = this.mostVisited(this.negotiation.proposers[turn])
    }
    if (turn + this.deepest < this.negotiation.turns)
      this.evaluator.remember(root, turn, partner, this.deepest)
    return partner
  }

  /**
   * Whether every counterpart's best offer leads to the same state. Their subtrees would then be identical, and ties
   * favour the first that is tried, so that one wins with no search.
   */
  private allAlike(root: Position, turn: i32): bool {
    const counterparts = this.negotiation.counterparts
    const first = this.evaluator.afterBestOffer(root, turn, counterparts[0])
    for (let tried = 1; tried < counterparts.length; tried++)
      if (this.evaluator.afterBestOffer(root, turn, counterparts[tried]) !== first) return false
    this.deepest = 1
    return true
  }

  /** `untilDecided` stops as soon as the most visited child of the root cannot be caught. */
  grow(position: Position, turn: i32, untilDecided: bool): void {
    const negotiation = this.negotiation
    const counterparts = negotiation.counterparts
    const proposers = negotiation.proposers.from(turn)
    const turnsLeft = negotiation.turns - turn
    const path = this.path
    this.deepest = 0
    this.nextNode = changetype<usize>(this.root)
    const root = this.addNode(position)
    let leader = none<Node>()
    let mostVisits = 0
    let runnerUpVisits = 0
    for (let simulation = 0; simulation < this.simulations; simulation++) {
      let node = root
      let depth = 0
      for (; node.children === counterparts.length; depth++) {
        node = this.select(node, proposers[depth])
        path[depth] = node
      }
      if (depth < turnsLeft) {
        const next = this.evaluator.afterBestOffer(node.position, turn + depth, counterparts[node.children])
        node = this.addChild(node, next)
        path[depth] = node
        depth++
      }
      this.deepest = max(this.deepest, depth)
      const byPayoff = depth === turnsLeft || !negotiation.leafIsLens
      root.visits++
      for (let d = 0; d < depth; d++) {
        const passed = path[d]
        passed.visits++
        passed.total += this.evaluator.value(node.position, proposers[d], byPayoff)
        passed.mean = passed.total / passed.visits
        passed.explorationTerm = this.inverseRoot[passed.visits]
      }
      const tried = path[0]
      if (tried.visits > mostVisits) {
        if (tried !== leader) runnerUpVisits = mostVisits
        leader = tried
        mostVisits = tried.visits
      } else runnerUpVisits = max(runnerUpVisits, tried.visits)
      if (untilDecided && mostVisits - runnerUpVisits >= this.simulations - simulation) return
    }
  }

  @inline
  private addNode(position: Position): Node {
    const node = changetype<Node>(this.nextNode)
    this.nextNode += offsetof<Node>()
    node.position = position
    node.total = 0
    node.visits = 0
    node.children = 0
    node.nextSibling = none<Node>()
    return node
  }

  @inline
  private addChild(parent: Node, position: Position): Node {
    const child = this.addNode(position)
    if (parent.children++ === 0) parent.firstChild = child
    else parent.lastChild.nextSibling = child
    parent.lastChild = child
    return child
  }

  private select(parent: Node, proposer: i32): Node {
    const tolerance = this.negotiation.tolerance
    // Ties are common, and under `last` they go to the child that came first.
    const leastLead = this.negotiation.byPayoff ? -tolerance : tolerance
    const bonus = this.exploration * this.rootOfLog[parent.visits]
    let best = parent.firstChild
    let bestScore = best.mean + bonus * best.explorationTerm
    for (let child = best.nextSibling; !isNone(child); child = child.nextSibling) {
      const score = child.mean + bonus * child.explorationTerm
      if (score < bestScore + leastLead) continue
      if (score > bestScore + tolerance || winsTie(this.evaluator, child.position, best.position, proposer)) {
        best = child
        bestScore = score
      }
    }
    return best
  }

  private mostVisited(proposer: i32): i32 {
    let best = this.root.firstChild
    let bestPlace = 0
    let place = 1
    for (let child = best.nextSibling; !isNone(child); child = child.nextSibling, place++) {
      if (child.visits < best.visits) continue
      if (child.visits > best.visits || winsTie(this.evaluator, child.position, best.position, proposer)) {
        best = child
        bestPlace = place
      }
    }
    return this.negotiation.counterparts[bestPlace]
  }
}

/** Whether a counterpart whose offer leads to `challenger` wins a tie with one that was tried before it. */
@inline
function winsTie<Judge>(evaluator: Judge, challenger: Position, holder: Position, proposer: i32): bool {
  if (challenger === holder || !evaluator.negotiation.byPayoff) return false
  const payoff = evaluator.value(challenger, proposer, true)
  return payoff > evaluator.value(holder, proposer, true) + evaluator.negotiation.tolerance
}

export function greedyPartner<Judge>(evaluator: Judge, position: Position, turn: i32): i32 {
  const negotiation = evaluator.negotiation
  const counterparts = negotiation.counterparts
  const proposer = negotiation.proposers[turn]
  const isLast = turn === negotiation.turns - 1
  let bestPartner = counterparts[0]
  let best = evaluator.afterBestOffer(position, turn, bestPartner)
  for (let tried = 1; tried < counterparts.length; tried++) {
    const next = evaluator.afterBestOffer(position, turn, counterparts[tried])
    const lead = evaluator.value(next, proposer, isLast) - evaluator.value(best, proposer, isLast)
    if (
      lead > negotiation.tolerance ||
      (lead >= -negotiation.tolerance && winsTie(evaluator, next, best, proposer))
    ) {
      best = next
      bestPartner = counterparts[tried]
    }
  }
  return bestPartner
}
