import type { Agent } from '../../../core/machine'
import { PythonRandom } from '../../../core/random/python-random'
import { range } from '../../../input/numbers'
import { quote } from '../../../input/words'
import { commit, completedPair, linearised, type Committed, type Game } from './game'
import type { Protocol, Rules, WhatIf } from './settings'
import { actionsIn, changedGame, changedOrder } from './what-if'

/** A game with everything else that its turns depend on. */
export interface Negotiation extends Required<Protocol> {
  /** As the settings have changed it. It holds no exclusive pairs where the rules ignore them. */
  game: Game
  /** These two leave out absent parties. `present` is in player order. */
  order: readonly number[]
  present: readonly number[]
  /** The offer that the settings dictate for the first turn. */
  opening: Offer | null
  turns: number
  budget: number
  rules: Rules
  seed: number
}

/**
 * `actions` holds every party's bundle. With none, the offer is a pass. Each of a pair gives at least one action, so
 * an offer to a pair names only the first of the two, and `partnersOf` finds both.
 */
export interface Offer {
  partner: number
  actions: readonly number[]
}

export interface Answer {
  accept: boolean
}

/** `forfeit` marks a pass or a refusal that was not chosen, but stands in for a reply that could not be used. */
export type Move = (Offer | Answer) & { forfeit?: true }

export interface PartnersAnswer extends Answer {
  partner: number
  forfeit?: true
}

/** A turn of a round of simultaneous moves, before the round is over. */
export interface OpenTurn {
  turn: number
  offer: Offer
  answers: readonly PartnersAnswer[]
}

/** It holds no utilities. A seat's view is the same, less what is not yet revealed of a simultaneous round. */
export interface State {
  /** The turn that the next move belongs to. */
  turn: number
  /** Under simultaneous moves, the round's opening state. */
  committed: Committed
  /** The offer that awaits an answer. Its `partner` is the one who is to give it, who may be the second of a pair. */
  offer: Offer | null
  /** The latest turn that is over, and through it all earlier ones. */
  past?: PastTurn
  /** Under simultaneous moves, the offers and answers of this round so far. */
  round?: readonly OpenTurn[]
}

/** `committed` is the state from which its offer was made. */
export interface PastTurn extends Omit<State, 'round'> {
  offer: Offer
  accepted: boolean
  /** Of an offer to a pair: the answers of those who were asked. */
  answers?: readonly PartnersAnswer[]
  /** It was accepted, but would have completed an exclusive pair with an earlier deal of its round. */
  lapsed?: true
}

export type CommitmentAgent = Agent<State, Move>

export const drawOrder = (players: number, seed: number): number[] =>
  new PythonRandom([seed]).shuffled(range(players))

function openingOffer(game: Game, proposer: number, settings: WhatIf): Offer {
  const actions = actionsIn(game, settings.opening)
  const partner = actions.map((action) => game.actions[action].owner).find((owner) => owner !== proposer)
  return { partner: partner ?? proposer, actions }
}

export function openNegotiation(
  game: Game,
  settings: Rules & Protocol & WhatIf & { rounds: number; budget: number },
  seed: number,
): Negotiation {
  const order = changedOrder(game, game.order ?? drawOrder(game.players.length, seed), settings)
  return {
    game: changedGame(game, settings, seed),
    order,
    present: settings.absent ? order.toSorted((a, b) => a - b) : range(order.length),
    turns: order.length * settings.rounds,
    budget: settings.budget,
    rules: settings,
    seed,
    information: settings.information ?? 'public',
    beliefNoise: settings.beliefNoise ?? 0,
    moves: settings.moves ?? 'sequential',
    dealSize: settings.dealSize ?? 2,
    opening: settings.opening ? openingOffer(game, order[0], settings) : null,
  }
}

/** The negotiation on which exact play and no negotiation are chosen and scored. */
export const yardstickOf = (negotiation: Negotiation): Negotiation =>
  negotiation.rules.yardstick === 'linearised'
    ? { ...negotiation, game: linearised(negotiation.game) }
    : negotiation

export const proposerAt = ({ order }: Negotiation, turn: number): number => order[turn % order.length]

/** Those whose consent an offer needs, in player order: nobody for a pass or a move made alone. */
export function partnersOf(game: Game, proposer: number, { partner, actions }: Offer): number[] {
  if (actions.length === 0 || partner === proposer) return []
  for (const action of actions) {
    const { owner } = game.actions[action]
    if (owner !== proposer && owner !== partner) return owner < partner ? [owner, partner] : [partner, owner]
  }
  return [partner]
}

/** Why the rules forbid this offer, or null if they allow it. */
export function offerFault(negotiation: Negotiation, state: State, offer: Offer): string | null {
  const { game, budget, dealSize } = negotiation
  const { partner, actions } = offer
  if (!Number.isInteger(partner) || partner < 0 || partner >= game.players.length) {
    return 'The partner is not a player of this game.'
  }
  if (actions.length === 0) return null
  if (!negotiation.present.includes(partner)) return `${game.players[partner].name} is absent.`
  if (!actions.every((action) => action in game.actions))
    return 'The offer holds an action that is not in this game.'
  const proposer = proposerAt(negotiation, state.turn)
  const named = (action: number): string => quote(game.actions[action].name)
  const parties = dealSize === 3 ? [proposer, ...partnersOf(game, proposer, offer)] : [proposer, partner]
  const given = [0, 0, 0]
  for (let index = 0; index < actions.length; index++) {
    const action = actions[index]
    const { owner } = game.actions[action]
    if (!parties.includes(owner))
      return `${named(action)} belongs to ${game.players[owner].name}, who is no party to the offer.`
    if (state.committed[action]) return `${named(action)} is already committed.`
    if (game.barred?.includes(action)) return `${named(action)} cannot be committed in this game.`
    if (actions.indexOf(action) < index) return `${named(action)} is offered twice.`
    given[parties.indexOf(owner)]++
  }
  const over = given.findIndex((count) => count > budget)
  if (over >= 0) return `${game.players[parties[over]].name} would exceed the budget of ${budget}.`
  if (parties.length === 3 && given[parties.indexOf(partner)] === 0)
    return `In an offer to a pair, ${game.players[partner].name} must give at least one action too.`
  const pair = completedPair(game, state.committed, actions)
  return pair ? `${named(pair[0])} and ${named(pair[1])} exclude each other.` : null
}

/** Under sequential moves, the state after a turn on which `offer` was made. */
export const afterTurn = ({ turn, committed, past }: State, offer: Offer, accepted: boolean): State => ({
  turn: turn + 1,
  committed: accepted ? commit(committed, offer.actions) : committed,
  offer: null,
  past: { turn, committed, offer, accepted, past },
})

export type Proposal = Offer & { proposer: number; forfeit?: boolean }

export const needsAnswer = ({ proposer, partner, actions }: Proposal): boolean =>
  actions.length > 0 && partner !== proposer
