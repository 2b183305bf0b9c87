// The planner's best-first search over offers, for one decision. Nodes are states with a turn to come, and a state
// that is reached twice is one node. A leaf takes the learned value. An inner node takes the values of the offer
// that its proposer would choose, as in backward induction: the best for the proposer among those that leave the
// partner no worse off than a pass.
//
// The search starts one move deep, and grows in steps. Each step passes a relevance down from the root: all of it
// along chosen offers, and a share along the others that shrinks with their distance from being chosen. It then
// expands the leaves with the highest relevance times uncertainty, and backs the values up again. It ends when
// `effort` states have been valued or nothing relevant is uncertain.
import { proposerAt, type Negotiation, type Offer, type State } from '../../rules/protocol'
import type { Decision } from './decision'
import { closingTurn } from './deadline'
import type { Candidate } from './candidates'
import type { CachedState, StateCache } from './state-cache'

/** How many candidate offers are valued as soon as a node below the root is expanded. */
const AT_ONCE = 2
/** A step grows the search by at most `GROWTH` times, and skips expansions below `SPAN` of the top priority. */
const [GROWTH, SPAN] = [1.5, 0.03]
/** Expansions of lower priority than this are never made. */
const NEGLIGIBLE = 0.0003
/**
 * The most of a node's relevance that goes to the pass, to an offer that was not chosen, and to one that changes
 * nothing.
 */
const [TO_PASS, TO_RIVAL, TO_IDLE] = [0.7, 0.25, 0.1]
/** In units of the game's scale: an offer that falls this far short of being chosen gets half the relevance. */
const NEAR = 0.4
/** In units of the game's scale: a predicted loss so small that the partner is taken to be indifferent. */
const INDIFFERENCE = 0.03

interface Node {
  cached: CachedState
  proposer: number
  /** By player. */
  values: number[]
  uncertainty: number
  /** The pass comes first. Absent until the node is expanded. */
  branches: Branch[] | undefined
  /** The branch that the proposer takes, whose values become the node's. */
  choice: Branch | undefined
  /** True if the values are those of a finished game, and not the network's. */
  terminal: boolean
  /** From 0 to 1: how much the choice at the root depends on this node's values. */
  relevance: number
}

interface Branch {
  offer: Candidate
  /** Absent until the state that it leads to is valued. */
  node: Node | undefined
}

/** A way to grow the search: value `branch` or, if there is none, expand `node`. */
interface Expansion {
  node: Node
  branch: Branch | undefined
  priority: number
}

const branchTo = (offer: Candidate): Branch => ({ offer, node: undefined })
const unranked = ({ partner, actions }: Offer): Candidate => ({
  partner,
  actions,
  gain: 0,
  partnerGain: 0,
  priority: 0,
})

export class Lookahead {
  private readonly nodes = new Map<CachedState, Node>()
  /** The root, and then the nodes of each later turn. */
  private readonly layers: Node[][]
  private readonly negotiation: Negotiation
  private readonly scale: number
  private readonly tolerance: number
  private readonly root: Node
  /** The turn that follows the root's. While the deadline is far, everybody is expected to wait for it. */
  private readonly resume: number

  /** If an offer is on the table, only that is weighed against the pass. */
  constructor(
    private readonly cache: StateCache,
    private readonly effort: number,
    { committed, turn, offer }: State,
  ) {
    const { negotiation, value } = cache
    cache.evictIfFull()
    this.negotiation = negotiation
    this.scale = value.outcome.scale
    this.tolerance = value.outcome.tolerance
    this.resume = Math.max(turn + 1, closingTurn(negotiation, committed))
    this.root = this.nodeAt(cache.at(committed, [], turn), [], 1)
    this.layers = [[this.root]]
    this.expand(this.root, offer)
  }

  /** Grows the search until the effort is spent or no expansion is worth making. */
  deepen(): void {
    while (this.nodes.size < this.effort) {
      const expansions = this.findExpansions()
      if (expansions.length === 0) return
      const pause = Math.min(this.effort, this.nodes.size * GROWTH + AT_ONCE)
      for (const { node, branch } of expansions) {
        if (this.nodes.size >= pause) break
        if (branch) this.follow(node, branch)
        else this.expand(node, null)
      }
      for (let depth = this.layers.length - 1; depth >= 0; depth--)
        for (const node of this.layers[depth]) if (node.branches) this.choose(node)
    }
  }

  get findings(): Omit<Decision, 'method'> {
    const branches = this.root.branches!
    const offers = branches.flatMap(({ offer: { partner, actions }, node }) =>
      node
        ? {
            partner,
            actions,
            values: node.values,
            acceptable: this.consents(partner, node, branches[0].node!),
          }
        : [],
    )
    const { partner, actions } = this.root.choice!.offer
    return { choice: { partner, actions }, offers, valued: this.nodes.size }
  }

  private nodeAt(cached: CachedState, values: number[], uncertainty: number): Node {
    const proposer = proposerAt(this.negotiation, cached.turn)
    return {
      cached,
      proposer,
      values,
      uncertainty,
      branches: undefined,
      choice: undefined,
      terminal: uncertainty === 0,
      relevance: 0,
    }
  }

  /** Finds the node that a branch leads to, valuing it if it is new and effort remains. */
  private follow({ cached: from }: Node, branch: Branch): void {
    const cached = this.cache.at(from.committed, branch.offer.actions, Math.max(from.turn + 1, this.resume))
    branch.node = this.nodes.get(cached)
    if (branch.node || this.nodes.size >= this.effort) return
    const { values, uncertainty } = this.cache.evaluate(cached)
    branch.node = this.nodeAt(cached, values, uncertainty)
    this.nodes.set(cached, branch.node)
    ;(this.layers[cached.turn - this.resume + 1] ??= []).push(branch.node)
  }

  /** Gives a node its branches: the pass, and then either `only` or the candidate offers. */
  private expand(node: Node, only: Offer | null): void {
    const pass = branchTo(unranked({ partner: node.proposer, actions: [] }))
    this.follow(node, pass)
    const offers = only ? [unranked(only)] : this.cache.offersAt(node.cached, pass.node!.cached)
    node.branches = [pass]
    for (const offer of offers) node.branches.push(branchTo(offer))
    for (let i = 1; i <= offers.length; i++)
      if (node === this.root || (i <= AT_ONCE && offers[i - 1].priority > 0))
        this.follow(node, node.branches[i])
    this.choose(node)
  }

  /** Passes relevance down from the root, and lists the expansions worth making, highest priority first. */
  private findExpansions(): Expansion[] {
    const expansions: Expansion[] = []
    let least = NEGLIGIBLE
    const note = (node: Node, branch: Branch | undefined, priority: number): void => {
      if (priority <= least) return
      expansions.push({ node, branch, priority })
      least = Math.max(least, priority * SPAN)
    }
    this.root.relevance = 1
    for (const layer of this.layers) {
      for (const node of layer) {
        const { relevance, branches } = node
        node.relevance = 0
        if (relevance <= NEGLIGIBLE) continue
        if (!branches) note(node, undefined, relevance * node.uncertainty)
        else {
          // A state that is yet to be valued is taken to be as uncertain as the one after a pass.
          const uncertainty =
            node.cached.turn === this.negotiation.turns - 1 ? 1 : branches[0].node!.uncertainty
          const worthListing = relevance * TO_RIVAL * uncertainty > least
          for (const branch of branches) {
            const next = branch.node
            if (next) next.relevance = Math.min(1, next.relevance + relevance * this.nearness(node, branch))
            else if (worthListing) note(node, branch, relevance * this.nearness(node, branch) * uncertainty)
          }
        }
      }
    }
    return expansions.filter(({ priority }) => priority >= least).sort((a, b) => b.priority - a.priority)
  }

  /** The share of a node's relevance that a branch gets, by how near it is to being the proposer's choice. */
  private nearness({ branches, cached, proposer, values, choice }: Node, branch: Branch): number {
    const { offer, node } = branch
    if (branch === choice) return 1
    if (offer.actions.length === 0) return TO_PASS
    const passed = branches![0].node!.values
    const gain = node ? node.values[proposer] - passed[proposer] : offer.gain
    const partnerGain = node ? node.values[offer.partner] - passed[offer.partner] : offer.partnerGain
    const shortfall = Math.max(values[proposer] - passed[proposer] - gain, 0) + Math.max(-partnerGain, 0)
    // On the last turn, an offer has no effect but its direct one.
    if (cached.turn === this.negotiation.turns - 1)
      return shortfall <= this.tolerance && gain > this.tolerance ? 1 : 0
    const distance = shortfall / (NEAR * this.scale)
    return (
      (Math.abs(gain) + Math.abs(partnerGain) <= this.tolerance ? TO_IDLE : TO_RIVAL) /
      (1 + distance * distance)
    )
  }

  private consents(partner: number, node: Node, pass: Node): boolean {
    const slack = node.terminal && pass.terminal ? this.tolerance : INDIFFERENCE * this.scale
    return node.values[partner] >= pass.values[partner] - slack
  }

  /** Backs up one node: it takes the values of its proposer's best acceptable branch. */
  private choose(node: Node): void {
    const { proposer } = node
    const branches = node.branches!
    let best = branches[0]
    for (let i = 1; i < branches.length; i++) {
      const { offer, node: next } = branches[i]
      if (!next || !this.consents(offer.partner, next, branches[0].node!)) continue
      const lead = next.values[proposer] - best.node!.values[proposer]
      if (
        lead > this.tolerance ||
        (lead >= -this.tolerance && best !== branches[0] && comesFirst(offer, best.offer))
      )
        best = branches[i]
    }
    node.choice = best
    node.values = best.node!.values
    node.terminal = best.node!.terminal
  }
}

/** Of equally good offers, exact play takes the lowest partner's. */
function comesFirst(a: Offer, b: Offer): boolean {
  return a.partner !== b.partner ? a.partner < b.partner : a.actions.length < b.actions.length
}
