// A lens of the user's own, behind the built-in search. Nothing is known of its shape, so every offer is tried.
import type { ValueFunction } from '../../../core/external'
import { sum } from '../../../input/numbers'
import { bundlesOf, countBundles } from '../rules/bundles'
import { countPairs, membersOf } from '../rules/counterparts'
import { commit, completedPair, payoffs, type Committed } from '../rules/game'
import { incidenceOf, type Incidence } from '../rules/incidence'
import { proposerAt, type Negotiation, type Offer, type State } from '../rules/protocol'
import type { GameSize } from '../solvers/cost'
import type { Evaluator, Position } from './evaluator'
import type { LensSettings } from './lens-agent'
import { valuerOf, type Valuer } from './own-lens-calls'
import { TrialState } from './trial-state'
import { uploadNegotiation } from './upload'
import { Resident, Workspace, type Address, type Host } from './workspace'

/** A rough figure for one episode, with a lens that looks once at each utility. */
export function ownLensSeconds(
  { actions, goals, turns, budget, dealSize }: GameSize,
  search: LensSettings,
): number {
  const bundles = sum(actions.map((count) => countBundles(count, budget))) / actions.length
  const pairs = countPairs(actions.length, dealSize)
  const counterparts = actions.length + pairs
  const tried =
    search.partner === 'mcts' ? search.simulations : search.partner === 'greedy' ? counterparts : 1
  const offers = (bundles ** 2 * (actions.length + pairs * bundles)) / counterparts
  // Actions are used up as the game goes on, and the search meets states again.
  return 0.2 * turns * tried * offers * (4e-7 + 8e-9 * goals * actions.length)
}

interface StateAtTurn {
  position: Position
  committed: Committed
  /** The turn that comes next. */
  turn: number
  lens: number[] | undefined
  payoff: number[] | undefined
  /** By counterpart: where the best offer leads. */
  bestOffers: (StateAtTurn | undefined)[]
  /** By player: its bundles, in offer order. */
  bundles: (number[][] | undefined)[]
  /** By the proposer's bundle: the values if it is given for nothing, which every partner is offered. */
  gifts: (number[] | undefined)[]
}

/** The user's code runs in the middle of a search, and could use a built-in lens, so the two share no memory. */
const workspace = new Workspace()

const NOTHING: readonly number[] = []
const ONLY_NOTHING = [NOTHING]

/**
 * Evaluates with a lens file. Such a lens may depend on the turns left, so each turn has its own table of
 * positions, and nothing cached on one turn is read on another.
 */
export class OwnLensEvaluator implements Evaluator {
  readonly workspace = workspace
  readonly hosted = true
  private readonly incidence: Incidence
  private readonly valuer: Valuer
  private readonly resident: Resident
  private readonly states = new Map<number, StateAtTurn>()
  private readonly tables = new Map<number, Map<string, StateAtTurn>>()
  private positionsMade = 0
  private readonly host: Host = {
    value: (position, player, byPayoff) => {
      const state = this.states.get(position)!
      return (
        byPayoff ? (state.payoff ??= payoffs(this.negotiation.game, state.committed)) : this.values(state)
      )[player]
    },
    afterBestOffer: (position, _, counterpart) =>
      this.afterBestOffer(this.states.get(position)!, counterpart).position,
  }

  constructor(
    readonly negotiation: Negotiation,
    value: ValueFunction,
  ) {
    this.incidence = incidenceOf(negotiation.game)
    this.valuer = valuerOf(value, negotiation.game)
    this.resident = new Resident(workspace, () =>
      workspace.kernel.newHostedEvaluator(uploadNegotiation(workspace, negotiation)),
    )
  }

  get address(): Address {
    return this.resident.get()
  }

  pass(position: Position): Address {
    workspace.host = this.host
    return position
  }

  locate(committed: Committed, turn: number): Position {
    this.resident.enter()
    for (const [earlier, table] of this.tables) {
      if (earlier >= turn) continue
      for (const { position } of table.values()) this.states.delete(position)
      this.tables.delete(earlier)
    }
    return this.at(committed, turn).position
  }

  bestOffer(position: Position, turn: number, counterpart: number): Offer {
    const from = this.states.get(position)!
    const { committed } = this.afterBestOffer(from, counterpart)
    const actions: number[] = []
    for (let action = 0; action < committed.length; action++)
      if (committed[action] && !from.committed[action]) actions.push(action)
    return {
      partner: membersOf(this.negotiation, proposerAt(this.negotiation, turn), counterpart)[0],
      actions,
    }
  }

  /** Whether it can answer an offer without a call to the lens, as it can most that it has weighed itself. */
  knowsAnswer({ committed, turn, offer }: State): boolean {
    const table = this.tables.get(turn + 1)
    const isValued = (state: Committed): boolean => table?.get(stateKey(state))?.lens !== undefined
    return offer !== null && isValued(committed) && isValued(commit(committed, offer.actions))
  }

  accepts(position: Position, turn: number, { partner, actions }: Offer): boolean {
    const { committed } = this.states.get(position)!
    const worth = (state: Committed): number => this.values(this.at(state, turn + 1))[partner]
    return worth(commit(committed, actions)) >= worth(committed) - this.incidence.tolerance
  }

  private at(committed: Committed, turn: number): StateAtTurn {
    if (!this.tables.has(turn)) this.tables.set(turn, new Map())
    const table = this.tables.get(turn)!
    const key = stateKey(committed)
    let state = table.get(key)
    if (!state) {
      const position = ++this.positionsMade as Position
      state = {
        position,
        committed,
        turn,
        lens: undefined,
        payoff: undefined,
        bestOffers: [],
        bundles: [],
        gifts: [],
      }
      table.set(key, state)
      this.states.set(position, state)
    }
    return state
  }

  private values(state: StateAtTurn): number[] {
    return (state.lens ??= listOf(this.valuer(state.committed, this.negotiation.turns - state.turn)))
  }

  private afterBestOffer(from: StateAtTurn, counterpart: number): StateAtTurn {
    return (from.bestOffers[counterpart] ??= this.best(from, counterpart))
  }

  private bundlesAt(state: StateAtTurn, player: number): number[][] {
    if (state.bundles[player]) return state.bundles[player]
    const open = this.incidence.actionsOf[player].filter((action) => !state.committed[action])
    const { count, parent, added } = bundlesOf(open.length, this.negotiation.budget)
    const bundles: number[][] = [[]]
    for (let bundle = 1; bundle < count; bundle++)
      bundles.push([open[added[bundle]], ...bundles[parent[bundle]]])
    return (state.bundles[player] = bundles)
  }

  private best(from: StateAtTurn, counterpart: number): StateAtTurn {
    const { negotiation, valuer, incidence } = this
    const { game, turns, rules } = negotiation
    const { tolerance, hasRivals } = incidence
    const { committed, turn, gifts } = from
    const proposer = proposerAt(negotiation, turn)
    const partners = membersOf(negotiation, proposer, counterpart)
    const partner = partners[0]
    const other = partners.at(-1)!
    const afterPass = this.at(committed, turn + 1)
    const passed = this.values(afterPass)
    // Each of a pair must give something, and the first bundle is the empty one.
    const firsts =
      partner === proposer ? ONLY_NOTHING : this.bundlesAt(from, partner).slice(partners.length - 1)
    const seconds = other === partner ? ONLY_NOTHING : this.bundlesAt(from, other).slice(1)
    const owns = this.bundlesAt(from, proposer)
    const turnsLeft = turns - turn - 1
    const trial = new TrialState(game, committed)
    const best = { state: committed, size: 0, values: passed, payoff: trial.payoff(proposer) }

    const weigh = (values: ArrayLike<number>): void => {
      const lead = values[proposer] - best.values[proposer]
      if (lead < -tolerance) return
      if (values[partner] < passed[partner] - tolerance || values[other] < passed[other] - tolerance) return
      const payoff = rules.ties === 'payoff' ? trial.payoff(proposer) : NaN
      if (lead <= tolerance && rules.ties === 'payoff') {
        const richer = payoff - best.payoff
        if (!(richer > tolerance || (richer >= -tolerance && trial.size < best.size))) return
      }
      best.state = new Uint8Array(trial.state)
      best.size = trial.size
      best.values = listOf(values)
      best.payoff = payoff
    }

    for (let own = 0; own < owns.length; own++) {
      trial.add(owns[own])
      for (let first = 0; first < firsts.length; first++) {
        trial.add(firsts[first])
        for (let second = 0; second < seconds.length; second++) {
          trial.add(seconds[second])
          if (trial.size > 0 && !(hasRivals && completedPair(game, trial.state, NOTHING))) {
            const isGift = firsts[first].length === 0
            weigh(
              isGift
                ? (gifts[own] ??= listOf(valuer(trial.state, turnsLeft)))
                : valuer(trial.state, turnsLeft),
            )
          }
          trial.remove(seconds[second])
        }
        trial.remove(firsts[first])
      }
      trial.remove(owns[own])
    }
    if (best.size === 0) return afterPass
    const next = this.at(best.state, turn + 1)
    next.lens ??= best.values
    return next
  }
}

function listOf(values: ArrayLike<number>): number[] {
  const list: number[] = []
  for (let i = 0; i < values.length; i++) list.push(values[i])
  return list
}

/** Sixteen actions to a character. */
function stateKey(committed: Committed): string {
  const words: number[] = []
  for (let action = 0; action < committed.length; action++) {
    if ((action & 15) === 0) words.push(0)
    words[action >> 4] |= committed[action] << (action & 15)
  }
  return String.fromCharCode(...words)
}
