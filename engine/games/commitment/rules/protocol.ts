import { IllegalMove, type Agent, type Machine } from '../../../core/machine'
import { PythonRandom } from '../../../core/random/python-random'
import { range } from '../../../input/numbers'
import { quote } from '../../../input/words'
import { commit, linearised, nothingCommitted, type Committed, type Game } from './game'
import type { Rules } from './settings'

/** A game with everything else that its turns depend on. */
export interface Negotiation {
  /** Holds no exclusive pairs where the rules ignore them. */
  game: Game
  order: readonly number[]
  turns: number
  budget: number
  rules: Rules
}

/** `actions` holds both sides' bundles. With none, the offer is a pass. */
export interface Offer {
  partner: number
  actions: readonly number[]
}

export interface Answer {
  accept: boolean
}

/** `forfeit` marks a pass or a refusal that was not chosen, but stands in for a reply that could not be used. */
export type Move = (Offer | Answer) & { forfeit?: true }

/** Everything is public, so this is also each seat's view. */
export interface State {
  turn: number
  committed: Committed
  /** The offer that awaits its partner's answer. */
  offer: Offer | null
  /** The turn before, and through it all earlier ones. */
  past?: PastTurn
}

export interface PastTurn extends State {
  offer: Offer
  accepted: boolean
}

export type CommitmentAgent = Agent<State, Move>

export const drawOrder = (players: number, seed: number): number[] =>
  new PythonRandom([seed]).shuffled(range(players))

export function openNegotiation(
  game: Game,
  settings: Rules & { rounds: number; budget: number },
  seed: number,
): Negotiation {
  const ignoresPairs = settings.exclusive === 'ignore' && game.exclusive.length > 0
  return {
    game: ignoresPairs ? { ...game, exclusive: [] } : game,
    order: game.order ?? drawOrder(game.players.length, seed),
    turns: game.players.length * settings.rounds,
    budget: settings.budget,
    rules: settings,
  }
}

/** The negotiation on which exact play and no negotiation are chosen and scored. */
export const yardstickOf = (negotiation: Negotiation): Negotiation =>
  negotiation.rules.yardstick === 'linearised'
    ? { ...negotiation, game: linearised(negotiation.game) }
    : negotiation

export const proposerAt = ({ order }: Negotiation, turn: number): number => order[turn % order.length]

/** Why the rules forbid this offer, or null if they allow it. */
export function offerFault(
  negotiation: Negotiation,
  state: State,
  { partner, actions }: Offer,
): string | null {
  const { game, budget } = negotiation
  if (!Number.isInteger(partner) || partner < 0 || partner >= game.players.length) {
    return 'The partner is not a player of this game.'
  }
  if (actions.length === 0) return null
  const proposer = proposerAt(negotiation, state.turn)
  const named = (action: number): string => quote(game.actions[action].name)
  let own = 0
  for (const [index, action] of actions.entries()) {
    if (!(action in game.actions)) return 'The offer holds an action that is not in this game.'
    const { owner } = game.actions[action]
    if (owner !== proposer && owner !== partner) {
      return `${named(action)} belongs to ${game.players[owner].name}, who is no party to the offer.`
    }
    if (state.committed[action]) return `${named(action)} is already committed.`
    if (actions.indexOf(action) < index) return `${named(action)} is offered twice.`
    if (owner === proposer) own++
  }
  if (own > budget || actions.length - own > budget) {
    return `${game.players[own > budget ? proposer : partner].name} would exceed the budget of ${budget}.`
  }
  const holds = (action: number): boolean => state.committed[action] === 1 || actions.includes(action)
  const pair = game.exclusive.find(([first, second]) => holds(first) && holds(second))
  return pair ? `${named(pair[0])} and ${named(pair[1])} exclude each other.` : null
}

/** The state after a turn on which `offer` was made. */
export const afterTurn = ({ turn, committed, past }: State, offer: Offer, accepted: boolean): State => ({
  turn: turn + 1,
  committed: accepted ? commit(committed, offer.actions) : committed,
  offer: null,
  past: { turn, committed, offer, accepted, past },
})

export function commitmentMachine(negotiation: Negotiation): Machine<State, Move, State> {
  return {
    start: () => ({ turn: 0, committed: nothingCommitted(negotiation.game), offer: null }),
    toMove: ({ turn, offer }) =>
      turn >= negotiation.turns ? null : (offer?.partner ?? proposerAt(negotiation, turn)),
    turn: ({ turn }) => turn,
    observe: (state) => state,
    apply(state, move) {
      if (state.turn >= negotiation.turns) throw new IllegalMove('The game is over.')
      if ('accept' in move) {
        if (!state.offer) throw new IllegalMove('There is no offer to answer.')
        return afterTurn(state, state.offer, move.accept)
      }
      if (state.offer) throw new IllegalMove('The offer on the table has not been answered.')
      const fault = offerFault(negotiation, state, move)
      if (fault) throw new IllegalMove(fault)
      const needsConsent = move.actions.length > 0 && move.partner !== proposerAt(negotiation, state.turn)
      return needsConsent ? { ...state, offer: move } : afterTurn(state, move, true)
    },
  }
}

export type Proposal = Offer & { proposer: number; forfeit?: boolean }

export const needsAnswer = ({ proposer, partner, actions }: Proposal): boolean =>
  actions.length > 0 && partner !== proposer
