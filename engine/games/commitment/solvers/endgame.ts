import { range } from '../../../input/numbers'
import { bundlesOf } from '../rules/bundles'
import { counterpartsAscending } from '../rules/counterparts'
import { commit, payoffs, type Committed, type Goal } from '../rules/game'
import { incidenceOf } from '../rules/incidence'
import type { Negotiation } from '../rules/protocol'

/**
 * The actions that can still change exact play: not committed, barred or excluded, and either required by a goal
 * or able to exclude another. Any other action leaves every value as it is, and never wins a tie.
 */
export function liveActions({ game }: Negotiation, committed: Committed): number[] {
  const { goalsOf, rivalsOf } = incidenceOf(game)
  const allowed = (action: number): boolean =>
    !committed[action] &&
    !game.barred?.includes(action) &&
    !rivalsOf[action].some((rival) => committed[rival])
  return range(game.actions.length).filter(
    (action) => allowed(action) && (goalsOf[action].length > 0 || rivalsOf[action].some(allowed)),
  )
}

export interface MaskedOffer {
  partner: number
  /** The second of a pair, or else the partner again. */
  second: number
  actions: number
  /** The offer's own actions and those that they exclude. It is legal in the states that hold none of them. */
  barredBy: number
}

/** Exact play of an `Endgame`, whose states are masks. */
export interface Strategy {
  /** The final state, from a state with this turn to come. */
  ending(state: number, turn: number): number
  /** Undefined for a pass. */
  offer(state: number, turn: number): MaskedOffer | undefined
}

/** What an action adds to the payoffs of a state that holds only lower bits. */
interface Gain {
  /** By player: the action's share of linear goals. */
  linear: number[]
  /** The goals that give those shares. */
  shared: Goal[]
  /** The all-or-nothing goals that it completes, if the state holds their `rest`. */
  completed: { rest: number; utilities: readonly number[] }[]
}

/**
 * The rest of a game from some state, laid out for backward induction. Each live action gets a bit, so a later
 * state is an integer below 2^n, an offer is a mask, and accepting it is a bitwise or. Every proposer's offers
 * are listed once.
 */
export class Endgame {
  readonly stateCount: number
  readonly tolerance: number
  /** By proposer: its offers other than the pass, by counterpart and then in offer order. */
  readonly offers: MaskedOffer[][]
  /** The action of each bit. An earlier action has a higher bit, so that masks ascend in offer order. */
  private readonly actionAt: number[]
  /** By player: the payoff of the first state. */
  readonly earned: number[]
  /** By bit. */
  readonly gains: Gain[]

  constructor(
    private readonly negotiation: Negotiation,
    private readonly base: Committed,
  ) {
    this.actionAt = liveActions(negotiation, base).reverse()
    this.stateCount = 2 ** this.actionAt.length
    this.tolerance = incidenceOf(negotiation.game).tolerance
    this.earned = payoffs(negotiation.game, base)
    this.gains = this.actionAt.map((action, bit) => this.gainOf(action, bit))
    this.offers = this.listOffers()
  }

  /** Actions that are not live have no bit, and are left out. */
  maskOf(actions: readonly number[]): number {
    let mask = 0
    for (const action of actions) {
      const bit = this.actionAt.indexOf(action)
      if (bit >= 0) mask |= 1 << bit
    }
    return mask
  }

  stateOf(committed: Committed): number {
    return this.maskOf(this.actionAt.filter((action) => committed[action]))
  }

  actionsIn(mask: number): number[] {
    return this.actionAt.filter((_, bit) => (mask >> bit) & 1).reverse()
  }

  committedIn(state: number): Committed {
    return commit(this.base, this.actionsIn(state))
  }

  /** A player's payoff, summed in the same order as by `tabulate`, so that it is rounded alike. */
  payoffIn(player: number, state: number): number {
    let payoff = this.earned[player]
    this.gains.forEach(({ linear, completed }, bit) => {
      if (((state >> bit) & 1) === 0) return
      payoff += linear[player]
      for (const { rest, utilities } of completed) if ((state & rest) === rest) payoff += utilities[player]
    })
    return payoff
  }

  /** Fills a table with a player's payoff in each state, by doubling: a state adds its highest bit's gain. */
  tabulate(player: number, table: Float64Array): Float64Array {
    table[0] = this.earned[player]
    for (let bit = 0; bit < this.gains.length; bit++) {
      const { linear, completed } = this.gains[bit]
      const [span, weight] = [1 << bit, linear[player]]
      for (let smaller = 0; smaller < span; smaller++) table[span + smaller] = table[smaller] + weight
      for (const { rest, utilities } of completed) {
        // Every mask below `span` that contains `rest`.
        for (let smaller = rest; smaller < span; smaller = (smaller + 1) | rest)
          table[span + smaller] += utilities[player]
      }
    }
    return table
  }

  private listOffers(): MaskedOffer[][] {
    const { game, budget } = this.negotiation
    const { rivalsOf } = incidenceOf(game)
    const bundles = game.players.map((player) => {
      const live = player.actions.filter((action) => this.actionAt.includes(action))
      const { count, parent, added } = bundlesOf(live.length, budget)
      const masks = [{ actions: 0, rivals: 0 }]
      for (let b = 1; b < count; b++) {
        const action = live[added[b]]
        const { actions, rivals } = masks[parent[b]]
        masks.push({
          actions: actions | this.maskOf([action]),
          rivals: rivals | this.maskOf(rivalsOf[action]),
        })
      }
      return masks
    })
    return bundles.map((ownBundles, proposer) => {
      const offers: MaskedOffer[] = []
      for (const [partner, second = partner] of counterpartsAscending(this.negotiation, proposer)) {
        // An offer that asks nothing of the partner does the same as acting alone, which wins the tie against any
        // partner numbered above the proposer. So those offers are left out.
        const mustGive = partner > proposer || second !== partner
        const asked = partner === proposer ? bundles[partner].slice(0, 1) : bundles[partner].slice(+mustGive)
        const alsoAsked = second === partner ? bundles[second].slice(0, 1) : bundles[second].slice(1)
        for (const own of ownBundles) {
          for (const theirs of asked) {
            for (const seconds of alsoAsked) {
              const actions = own.actions | theirs.actions | seconds.actions
              const rivals = own.rivals | theirs.rivals | seconds.rivals
              if (actions !== 0 && (actions & rivals) === 0)
                offers.push({ partner, second, actions, barredBy: actions | rivals })
            }
          }
        }
      }
      return offers
    })
  }

  private gainOf(action: number, bit: number): Gain {
    const { game } = this.negotiation
    const gain: Gain = { linear: game.players.map(() => 0), shared: [], completed: [] }
    for (const goal of incidenceOf(game).goalsOf[action]) {
      const { kind, utilities, requires } = game.goals[goal]
      if (kind === 'linear') {
        for (let p = 0; p < utilities.length; p++) gain.linear[p] += utilities[p] / requires.length
        gain.shared.push(game.goals[goal])
        continue
      }
      const others = requires.filter((other) => other !== action && !this.base[other])
      const rest = this.maskOf(others)
      if (rest < 1 << bit && others.every((other) => this.actionAt.includes(other)))
        gain.completed.push({ rest, utilities })
    }
    return gain
  }
}
