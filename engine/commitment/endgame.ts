import { bundlesOf } from './bundles'
import { commit, payoffs, type Committed } from './game'
import { incidenceOf } from './incidence'
import type { Negotiation } from './protocol'

/**
 * The actions that can still change exact play: not committed, not excluded, and either required by a goal
 * or able to exclude another. Any other action leaves every value as it is, and never wins a tie.
 */
export function liveActions({ game }: Negotiation, committed: Committed): number[] {
  const { goalsOf, rivalsOf } = incidenceOf(game)
  const allowed = (action: number): boolean =>
    !committed[action] && !rivalsOf[action].some((rival) => committed[rival])
  return [...game.actions.keys()].filter(
    (action) => allowed(action) && (goalsOf[action].length > 0 || rivalsOf[action].some(allowed)),
  )
}

/** The rest of a game from some state, small enough for each later state to be one bit mask. */
export class Endgame {
  readonly stateCount: number
  /** By state and player. */
  readonly payoff: Float64Array
  /** By state and player: the highest payoff in that state or any that contains it. */
  readonly ceiling: Float64Array
  /** By player: the mask of its actions. */
  readonly owned: Int32Array
  /** Each player's bundles in offer order, the empty one first, from `firstBundle[player]` on. */
  readonly bundle: Int32Array
  /** By bundle: the actions that it excludes. */
  readonly excluded: Int32Array
  readonly firstBundle: Int32Array
  /** By bit. An earlier action has a higher bit, so that masks ascend in offer order. */
  private readonly actionAt: number[]

  constructor(
    negotiation: Negotiation,
    private readonly base: Committed,
  ) {
    const { game, budget } = negotiation
    const { rivalsOf, playerCount } = incidenceOf(game)
    this.actionAt = liveActions(negotiation, base).reverse()
    this.stateCount = 2 ** this.actionAt.length
    const [bundle, excluded, firstBundle] = [[] as number[], [] as number[], [0]]
    this.owned = Int32Array.from(game.players, ({ actions }) => this.maskOf(actions))
    for (const player of game.players) {
      const live = player.actions.filter((action) => this.actionAt.includes(action))
      const { count, parent, added } = bundlesOf(live.length, budget)
      const start = bundle.length
      bundle.push(0)
      excluded.push(0)
      for (let b = 1; b < count; b++) {
        bundle.push(bundle[start + parent[b]] | this.maskOf([live[added[b]]]))
        excluded.push(excluded[start + parent[b]] | this.maskOf(rivalsOf[live[added[b]]]))
      }
      firstBundle.push(bundle.length)
    }
    this.bundle = Int32Array.from(bundle)
    this.excluded = Int32Array.from(excluded)
    this.firstBundle = Int32Array.from(firstBundle)
    this.payoff = this.tabulatePayoffs(negotiation)
    this.ceiling = highestAbove(this.payoff, playerCount, this.stateCount)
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

  /** Each state is a smaller one plus its highest action. */
  private tabulatePayoffs({ game }: Negotiation): Float64Array {
    const { goalsOf, playerCount, utility, size, allOrNothing } = incidenceOf(game)
    const table = new Float64Array(this.stateCount * playerCount)
    table.set(payoffs(game, this.base))
    this.actionAt.forEach((action, bit) => {
      const weight = new Float64Array(playerCount)
      const completable: { goal: number; rest: number }[] = []
      for (const goal of goalsOf[action]) {
        if (!allOrNothing[goal]) {
          for (let p = 0; p < playerCount; p++) weight[p] += utility[goal * playerCount + p] / size[goal]
          continue
        }
        const others = game.goals[goal].requires.filter((other) => other !== action && !this.base[other])
        if (others.every((other) => this.actionAt.includes(other)))
          completable.push({ goal, rest: this.maskOf(others) })
      }
      const span = (1 << bit) * playerCount
      for (let smaller = 0, at = 0; at < span; smaller++, at += playerCount) {
        for (let p = 0; p < playerCount; p++) table[span + at + p] = table[at + p] + weight[p]
        for (const { goal, rest } of completable) {
          if ((smaller & rest) !== rest) continue
          for (let p = 0; p < playerCount; p++) table[span + at + p] += utility[goal * playerCount + p]
        }
      }
    })
    return table
  }
}

function highestAbove(payoff: Float64Array, players: number, states: number): Float64Array {
  const highest = payoff.slice()
  for (let span = players; span < states * players; span *= 2) {
    for (let block = 0; block < states * players; block += 2 * span) {
      for (let at = block; at < block + span; at++) highest[at] = Math.max(highest[at], highest[at + span])
    }
  }
  return highest
}
