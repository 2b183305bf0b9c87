// What one seat of a commitment game knows, as numbers. docs/encodings.md describes each field.
import { memoize } from 'es-toolkit'
import { layOut, seenFrom, type Layout } from '../../../core/encoding'
import type { Committed } from '../rules/game'
import { incidenceOf, type Incidence } from '../rules/incidence'
import { partnersOf, proposerAt, type Negotiation, type Offer, type State } from '../rules/protocol'

type Field =
  | ('utilities' | 'scale' | 'requires' | 'all_or_nothing' | 'exclusive' | 'owner' | 'barred' | 'present')
  | ('time' | 'last_round' | 'proposer' | 'wait' | 'answering' | 'committed' | 'progress' | 'payoffs')
  | ('offer' | 'offer_gain' | 'own_gain' | 'owner_gain' | 'latest_offers' | 'latest_answers' | 'pending')

/** Generated games of one size share theirs. */
const layoutOf = memoize((size: string): Layout<Field> => {
  const [players, actions, goals, pairs] = size.split(',').map(Number)
  return layOut<Field>({
    utilities: [goals, players],
    scale: [1],
    requires: [goals, actions],
    all_or_nothing: [goals],
    exclusive: [pairs, actions],
    owner: [actions],
    barred: [actions],
    present: [players],
    time: [1],
    last_round: [1],
    proposer: [players],
    wait: [players],
    answering: [1],
    committed: [actions],
    progress: [goals],
    payoffs: [players],
    offer: [actions],
    offer_gain: [players],
    own_gain: [actions],
    owner_gain: [actions],
    latest_offers: [players, actions],
    latest_answers: [players, players],
    pending: [players],
  })
})

export class Observer {
  readonly layout: Layout<Field>
  readonly players: number
  private readonly actions: number
  /** The seat's own actions come first, as the seat does. */
  private readonly firstAction: number
  private readonly incidence: Incidence
  /** The actions of each goal in turn. Hundreds of games are stepped together, so one list is far quicker to fetch than many. */
  private readonly required: number[] = []
  /** Utilities are given as shares of the largest that the seat knows of. */
  readonly scale: number
  /** The fields that no move changes, which come first. */
  private gameAsNumbers: Float32Array | undefined

  /** `negotiation` is the one that the seat believes in. */
  constructor(
    readonly negotiation: Negotiation,
    readonly seat: number,
  ) {
    const { game } = negotiation
    this.layout = layoutOf(
      [game.players.length, game.actions.length, game.goals.length, game.exclusive.length].join(),
    )
    this.players = game.players.length
    this.actions = game.actions.length
    this.firstAction = game.players.slice(0, seat).reduce((count, { actions }) => count + actions.length, 0)
    this.incidence = incidenceOf(game)
    for (const { requires } of game.goals) for (const action of requires) this.required.push(action)
    let largest = 0
    for (const utility of this.incidence.utility) largest = Math.max(largest, Math.abs(utility))
    this.scale = largest || 1
  }

  playerAt(place: number): number {
    return (place + this.seat) % this.players
  }

  actionAt(place: number): number {
    return (place + this.firstAction) % this.actions
  }

  private placeOf(player: number): number {
    return seenFrom(this.seat, player, this.players)
  }

  private placeOfAction(action: number): number {
    return seenFrom(this.firstAction, action, this.actions)
  }

  /** Sets to 1 the places of these actions, in a row that starts at `start`. */
  private mark(into: Float32Array, start: number, actions: readonly number[]): void {
    for (const action of actions) into[start + this.placeOfAction(action)] = 1
  }

  /** `offer` holds the actions of the offer that the seat is building or must answer. */
  write(into: Float32Array, state: State, offer: readonly number[]): void {
    if (this.gameAsNumbers) into.set(this.gameAsNumbers)
    else {
      this.writeGame(into)
      this.gameAsNumbers = into.slice(0, this.layout.at.time)
    }
    this.writeTurn(into, state)
    this.writeValues(into, state.committed, offer)
    this.writeLatestOffers(into, state)
  }

  writeGame(into: Float32Array): void {
    const { players, actions, scale } = this
    const { game, present } = this.negotiation
    const { at } = this.layout
    game.goals.forEach(({ requires, kind }, goal) => {
      this.addUtilities(into, at.utilities + goal * players, goal, 1 / scale)
      this.mark(into, at.requires + goal * actions, requires)
      into[at.all_or_nothing + goal] = +(kind !== 'linear')
    })
    into[at.scale] = Math.log10(scale)
    game.exclusive.forEach((pair, row) => this.mark(into, at.exclusive + row * actions, pair))
    for (let place = 0; place < actions; place++)
      into[at.owner + place] = this.placeOf(game.actions[this.actionAt(place)].owner) / players
    if (game.barred) this.mark(into, at.barred, game.barred)
    for (const player of present) into[at.present + this.placeOf(player)] = 1
  }

  private writeTurn(into: Float32Array, { turn, offer }: State): void {
    const { order, turns } = this.negotiation
    const { at } = this.layout
    into[at.time] = turn / turns
    into[at.last_round] = +(turn >= turns - order.length)
    into[at.answering] = +(offer?.partner === this.seat)
    if (turn < turns) into[at.proposer + this.placeOf(proposerAt(this.negotiation, turn))] = 1
    for (let wait = 0; wait < order.length; wait++)
      into[at.wait + this.placeOf(order[(turn + wait) % order.length])] = wait / order.length
  }

  private writeValues(into: Float32Array, committed: Committed, offer: readonly number[]): void {
    const { players, scale, seat } = this
    const { game } = this.negotiation
    const { at } = this.layout
    for (let place = 0; place < this.actions; place++)
      into[at.committed + place] = committed[this.actionAt(place)]
    this.mark(into, at.offer, offer)
    const { satisfaction, firstSatisfaction, utility, size } = this.incidence
    const { required } = this
    for (let goal = 0, first = 0; goal < size.length; first += size[goal++]) {
      const end = first + size[goal]
      let missing = 0
      let offered = 0
      for (let i = first; i < end; i++) {
        missing += 1 - committed[required[i]]
        if (offer.length > 0 && offer.includes(required[i])) offered++
      }
      into[at.progress + goal] = 1 - missing / size[goal]
      const reached = firstSatisfaction[goal] + missing - offered
      const now = satisfaction[reached + offered] / scale
      const after = satisfaction[reached] / scale
      if (now > 0) this.addUtilities(into, at.payoffs, goal, now)
      if (after > now) this.addUtilities(into, at.offer_gain, goal, after - now)
      const more = missing > offered ? satisfaction[reached - 1] / scale - after : 0
      for (let i = first; more > 0 && i < end; i++) {
        const action = required[i]
        if (committed[action] || offer.includes(action)) continue
        const place = this.placeOfAction(action)
        into[at.own_gain + place] += more * utility[goal * players + seat]
        into[at.owner_gain + place] += more * utility[goal * players + game.actions[action].owner]
      }
    }
  }

  /** Adds a share of a goal's utilities to a row of players. */
  private addUtilities(into: Float32Array, start: number, goal: number, share: number): void {
    const { players, seat } = this
    const { utility } = this.incidence
    for (let p = 0; p < players; p++)
      into[start + seenFrom(seat, p, players)] += share * utility[goal * players + p]
  }

  /** Each player's latest offer that the seat has seen. The seat moves in every round, so in time it is shown all. */
  private writeLatestOffers(into: Float32Array, { past, round = [] }: State): void {
    const { negotiation, players } = this
    const { at } = this.layout
    const rowOf = (turn: number): number => this.placeOf(proposerAt(negotiation, turn))
    const write = (
      row: number,
      { actions }: Offer,
      answers: Iterable<{ partner: number; accept: boolean }>,
    ): void => {
      this.mark(into, at.latest_offers + row * this.actions, actions)
      for (const { partner, accept } of answers)
        into[at.latest_answers + row * players + this.placeOf(partner)] = accept ? 1 : -1
    }
    for (const { turn, offer, answers } of round) {
      into[at.pending + rowOf(turn)] = 1
      write(rowOf(turn), offer, answers)
    }
    for (let left = negotiation.order.length; past && left > 0; past = past.past, left--) {
      const { turn, offer, accepted: accept, answers } = past
      if (offer.actions.length === 0 || into[at.pending + rowOf(turn)]) continue
      const partners = partnersOf(negotiation.game, proposerAt(negotiation, turn), offer)
      write(rowOf(turn), offer, answers ?? partners.map((partner) => ({ partner, accept })))
    }
  }
}
