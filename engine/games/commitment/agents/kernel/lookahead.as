// The planner's best-first search over offers, for one decision. Nodes are states with a turn to come, and a state
// that is reached twice is one node. A leaf takes the learned value. An inner node takes the values of the offer
// that its proposer would choose, as in backward induction: the best for the proposer among those that leave the
// partner no worse off than a pass.
//
// The search starts one move deep, and grows in steps. Each step passes a relevance down from the root: all of it
// along chosen offers, and a share along the others that shrinks with their distance from being chosen. It then
// expands the leaves with the highest relevance times uncertainty, and backs the values up again. It ends when
// `effort` states have been valued or nothing relevant is uncertain.
import { Candidate } from './candidates'
import { Expansions } from './expansions'
import { Negotiation } from './game'
import { higher, isNone, none, Table, zeroed } from './memory'
import { CachedState, Offers, StateCache } from './state-cache'

/** How many candidate offers are valued as soon as a node below the root is expanded. */
const AT_ONCE = 2
/** A step grows the search by at most `GROWTH` times, and skips expansions below `SPAN` of the top priority. */
const GROWTH = 1.5
const SPAN = 0.03
/** Expansions of lower priority than this are never made. */
const NEGLIGIBLE = 0.0003
/**
 * The most of a node's relevance that goes to the pass, to an offer that was not chosen, and to one that changes
 * nothing.
 */
const TO_PASS = 0.7
const TO_RIVAL = 0.25
const TO_IDLE = 0.1
/** In units of the game's scale: an offer that falls this far short of being chosen gets half the relevance. */
const NEAR = 0.4
/** In units of the game's scale: a predicted loss so small that the partner is taken to be indifferent. */
const INDIFFERENCE = 0.03

/** A node has a branch for each of its offers, and this is the first. */
const PASS = 0

@unmanaged
export class Node {
  /** None until the node is expanded. */
  offers: Offers = none<Offers>()
  /** By branch. None until the state that it leads to is valued. */
  children: Table<Node> = none<Table<Node>>()
  /** The branch that the proposer takes, whose values become the node's. */
  choice: i32 = PASS
  /** True if the values are those of a finished game, and not the network's. */
  terminal: bool
  /** From 0 to 1: how much the choice at the root depends on this node's values. */
  relevance: f64 = 0
  nextInLayer: Node = none<Node>()

  constructor(
    readonly cached: CachedState,
    readonly proposer: i32,
    /** By player. */
    public values: Table<f64>,
    readonly uncertainty: f64,
  ) {
    this.terminal = uncertainty === 0
  }
}

/** Of equally good offers, exact play takes the lowest partner's. */
@inline
function comesFirst(a: Candidate, b: Candidate): bool {
  return a.partner !== b.partner ? a.partner < b.partner : a.actions.length < b.actions.length
}

@unmanaged
export class Lookahead {
  readonly root: Node
  /** How many states have been valued. */
  size: i32 = 0
  /** The first and the last node of each layer: the root's, and then that of each later turn. */
  private readonly firstInLayer: Table<Node>
  private readonly lastInLayer: Table<Node>
  private layers: i32 = 1
  private readonly negotiation: Negotiation
  private readonly scale: f64
  private readonly tolerance: f64
  private readonly expansions: Expansions = new Expansions()
  /** The least priority that is still worth listing in this step. */
  private least: f64 = 0

  /** If there is an offer on the table, `only` that is weighed against the pass. */
  constructor(
    private readonly cache: StateCache,
    private readonly effort: i32,
    state: CachedState,
    /** The turn that follows the root's. While the deadline is far, everybody is expected to wait for it. */
    private readonly resume: i32,
    only: Candidate,
  ) {
    const outcome = cache.value.outcome
    const root = new Node(state, outcome.negotiation.proposers[state.turn], none<Table<f64>>(), 1)
    const mostLayers = min(effort, outcome.negotiation.turns - resume) + 2
    this.root = root
    this.negotiation = outcome.negotiation
    this.scale = outcome.scale
    this.tolerance = outcome.tolerance
    this.firstInLayer = zeroed<Node>(mostLayers)
    this.lastInLayer = zeroed<Node>(mostLayers)
    this.firstInLayer[0] = root
    this.expand(root, only)
  }

  /** Grows the search until the effort is spent or no expansion is worth making. */
  deepen(): void {
    const expansions = this.expansions
    while (this.size < this.effort) {
      this.findExpansions()
      if (expansions.count === 0) return
      const pause = min<f64>(this.effort, GROWTH * this.size + AT_ONCE)
      while (expansions.count > 0 && this.size < pause) {
        const expansion = expansions.takeBest()
        const node = changetype<Node>(expansion.node)
        if (expansion.branch === PASS) this.expand(node, none<Candidate>())
        else this.follow(node, expansion.branch)
      }
      for (let depth = this.layers - 1; depth >= 0; depth--)
        for (let node = this.firstInLayer[depth]; !isNone(node); node = node.nextInLayer)
          if (!isNone(node.offers)) this.choose(node)
    }
  }

  @inline
  private follow(from: Node, branch: i32): void {
    from.children[branch] = this.nodeAfter(from, from.offers.items[branch])
  }

  /** The node that an offer leads to, which is valued if it is new. None if no effort remains for that. */
  private nodeAfter(from: Node, offer: Candidate): Node {
    const cached = this.cache.at(from.cached.position, offer.actions, max(from.cached.turn + 1, this.resume))
    if (cached.search === changetype<usize>(this)) return changetype<Node>(cached.node)
    if (this.size >= this.effort) return none<Node>()
    const estimate = this.cache.evaluate(cached)
    const node = new Node(
      cached,
      this.negotiation.proposers[cached.turn],
      estimate.values,
      estimate.uncertainty,
    )
    cached.search = changetype<usize>(this)
    cached.node = changetype<usize>(node)
    this.size++
    const depth = cached.turn - this.resume + 1
    if (isNone(this.lastInLayer[depth])) this.firstInLayer[depth] = node
    else this.lastInLayer[depth].nextInLayer = node
    this.lastInLayer[depth] = node
    this.layers = max(this.layers, depth + 1)
    return node
  }

  /** Gives a node its branches: the pass, and then either `only` or the candidate offers. */
  private expand(node: Node, only: Candidate): void {
    let offers = new Offers(2, node.proposer)
    offers.items[1] = only
    const passed = this.nodeAfter(node, offers.items[PASS])
    if (isNone(only)) offers = this.cache.offersAt(node.cached, passed.cached)
    node.offers = offers
    node.children = zeroed<Node>(offers.count)
    node.children[PASS] = passed
    for (let i = 1; i < offers.count; i++)
      if (node === this.root || (i <= AT_ONCE && offers.items[i].priority > 0)) this.follow(node, i)
    this.choose(node)
  }

  @inline
  private note(node: Node, branch: i32, priority: f64): void {
    if (priority <= this.least) return
    this.expansions.add(changetype<usize>(node), branch, priority)
    this.least = higher(this.least, priority * SPAN)
  }

  /** Passes relevance down from the root, and lists the expansions worth making. */
  private findExpansions(): void {
    this.expansions.count = 0
    this.least = NEGLIGIBLE
    this.root.relevance = 1
    for (let depth = 0; depth < this.layers; depth++) {
      for (let node = this.firstInLayer[depth]; !isNone(node); node = node.nextInLayer) {
        const relevance = node.relevance
        node.relevance = 0
        if (relevance <= NEGLIGIBLE) continue
        if (isNone(node.offers)) this.note(node, PASS, relevance * node.uncertainty)
        else this.passDown(node, relevance)
      }
    }
    this.expansions.keepFrom(this.least)
  }

  private passDown(node: Node, relevance: f64): void {
    // A state that is yet to be valued is taken to be as uncertain as the one after a pass.
    const uncertainty =
      node.cached.turn === this.negotiation.turns - 1 ? 1.0 : node.children[PASS].uncertainty
    const worthListing = relevance * TO_RIVAL * uncertainty > this.least
    for (let branch = 0; branch < node.offers.count; branch++) {
      const next = node.children[branch]
      if (!isNone(next)) next.relevance = min(1.0, next.relevance + relevance * this.nearness(node, branch))
      else if (worthListing) this.note(node, branch, relevance * this.nearness(node, branch) * uncertainty)
    }
  }

  /** The share of a node's relevance that a branch gets, by how near it is to being the proposer's choice. */
  private nearness(node: Node, branch: i32): f64 {
    if (branch === node.choice) return 1
    const offer = node.offers.items[branch]
    if (offer.actions.length === 0) return TO_PASS
    const next = node.children[branch]
    const proposer = node.proposer
    const passed = node.children[PASS].values
    const gain = isNone(next) ? offer.gain : next.values[proposer] - passed[proposer]
    const partnerGain = isNone(next) ? offer.partnerGain : next.values[offer.partner] - passed[offer.partner]
    const shortfall = higher(0, node.values[proposer] - passed[proposer] - gain) + higher(0, -partnerGain)
    // On the last turn, an offer has no effect but its direct one.
    if (node.cached.turn === this.negotiation.turns - 1)
      return shortfall <= this.tolerance && gain > this.tolerance ? 1 : 0
    const distance = shortfall / (NEAR * this.scale)
    return (abs(gain) + abs(partnerGain) <= this.tolerance ? TO_IDLE : TO_RIVAL) / (1 + distance * distance)
  }

  /** Whether the partner of a branch that has been valued would accept its offer. */
  @inline
  consents(node: Node, branch: i32): bool {
    const partner = node.offers.items[branch].partner
    const next = node.children[branch]
    const pass = node.children[PASS]
    const slack = next.terminal && pass.terminal ? this.tolerance : INDIFFERENCE * this.scale
    return next.values[partner] >= pass.values[partner] - slack
  }

  /** Backs up one node: it takes the values of its proposer's best acceptable branch. */
  private choose(node: Node): void {
    const offers = node.offers.items
    const children = node.children
    let best = PASS
    for (let i = 1; i < node.offers.count; i++) {
      if (isNone(children[i]) || !this.consents(node, i)) continue
      const lead = children[i].values[node.proposer] - children[best].values[node.proposer]
      if (
        lead > this.tolerance ||
        (lead >= -this.tolerance && best !== PASS && comesFirst(offers[i], offers[best]))
      )
        best = i
    }
    node.choice = best
    node.values = children[best].values
    node.terminal = children[best].terminal
  }
}
