// A learner's episode among one lens, under public utilities, sequential moves and deals of two. It plays what
// rules/machine.ts and encoding/encoding.ts define, and encoding/quick-episode.ts says why it exists. Nothing is checked
// here, since the learner's mask and the lens give only legal moves.
import { ActionSet, count, has, listOf, only, setOf } from './action-set'
import { Evaluator } from './evaluator'
import { Bundles, Incidence, Negotiation } from './game'
import { Lens, LensName } from './lens'
import { list, List, none, Table, table, zeroed } from './memory'
import { greedyPartner, PartnerSearch } from './search'

// The learner's numbered actions. Those that name a partner are followed by those that add one of the game's.
const PASS = 0
const ACCEPT = 1
const REJECT = 2
const FIRST_PARTNER = 3

const NOBODY = -1

/** The agent in the other seats. With no `simulations` it chooses its partner greedily. */
@unmanaged
export class Opponent {
  constructor(
    readonly bundles: Bundles,
    readonly lens: LensName,
    readonly published: bool,
    readonly simulations: i32,
    readonly exploration: f64,
    readonly rootOfLog: Table<f64>,
  ) {}
}

/** What no move changes. Players and actions have places, which are counted from the learner's own. */
@unmanaged
export class Seat {
  /** By goal. */
  readonly requires: Table<ActionSet>
  /** By player: the actions that it can commit. */
  readonly owned: Table<ActionSet>

  constructor(
    readonly incidence: Incidence,
    readonly negotiation: Negotiation,
    readonly opponent: Opponent,
    /** By action. */
    readonly owners: List,
    readonly player: i32,
    readonly firstAction: i32,
  ) {
    const requires = zeroed<ActionSet>(incidence.goalCount)
    for (let action = 0; action < incidence.actionCount; action++) {
      const goals = incidence.goalsOf[action]
      for (let i = 0; i < goals.length; i++) requires[goals[i]] |= only(action)
    }
    const owned = table<ActionSet>(incidence.playerCount)
    for (let p = 0; p < incidence.playerCount; p++) owned[p] = setOf(incidence.actionsOf[p])
    this.requires = requires
    this.owned = owned
    // The incidence keeps them, so that they are not summed again on every step.
    new Lens(incidence, LensName.Myopic, false).weights()
  }

  @inline
  placeOf(player: i32): i32 {
    return player - this.player + (player < this.player ? this.incidence.playerCount : 0)
  }

  @inline
  placeOfAction(action: i32): i32 {
    return action - this.firstAction + (action < this.firstAction ? this.incidence.actionCount : 0)
  }
}

/** All that a move changes lies in memory from this object on, and ends with `mask`. */
@unmanaged
export class Episode {
  committed: ActionSet
  /** What the learner is building, or must answer. */
  offer: ActionSet = 0
  turn: i32 = 0
  isAnswering: bool = false
  /** The other player whose actions the learner's own offer holds. */
  private asked: i32 = NOBODY
  /** By proposer: its latest offer, to whom, and 1 if that was accepted or else −1. */
  readonly latestOffers: Table<ActionSet>
  readonly latestPartners: Table<i32>
  readonly latestAnswers: Table<i32>
  /** By proposer: what was committed when it made that offer. */
  private readonly latestStates: Table<ActionSet>
  readonly mask: Table<u8>

  constructor(
    readonly seat: Seat,
    given: List,
  ) {
    const players = seat.incidence.playerCount
    this.committed = setOf(given)
    this.latestOffers = zeroed<ActionSet>(players)
    this.latestPartners = table<i32>(players)
    this.latestAnswers = table<i32>(players)
    this.latestStates = table<ActionSet>(players)
    this.mask = table<u8>(FIRST_PARTNER + players + seat.incidence.actionCount)
  }

  @inline
  get isOver(): bool {
    return this.turn === this.seat.negotiation.turns
  }

  /** Plays as far as the learner's first choice. */
  start(): void {
    this.playOn(new Others(this.seat))
    this.writeMask()
  }

  /** An action that the mask does not allow is a pass, or a refusal. */
  take(choice: i32): void {
    const seat = this.seat
    const players = seat.incidence.playerCount
    const place = choice - FIRST_PARTNER
    const isAllowed = this.mask[choice] !== 0
    if (isAllowed && place >= players) {
      const action = (place - players + seat.firstAction) % seat.incidence.actionCount
      this.offer |= only(action)
      if (seat.owners[action] !== seat.player) this.asked = seat.owners[action]
    } else {
      const others = new Others(seat)
      if (this.isAnswering) this.endTurn(this.offer, seat.player, choice === ACCEPT)
      else if (!isAllowed || choice === PASS) this.endTurn(0, seat.player, true)
      else this.propose(others, this.offer, (place + seat.player) % players)
      this.playOn(others)
    }
    this.writeMask()
  }

  /** The turns up to the learner's next choice. */
  private playOn(others: Others): void {
    const proposers = this.seat.negotiation.proposers
    const learner = this.seat.player
    this.offer = 0
    this.asked = NOBODY
    this.isAnswering = false
    while (!this.isOver && proposers[this.turn] !== learner) {
      const proposer = proposers[this.turn]
      const isKnown = this.wouldRepeat(proposer)
      const offer = isKnown ? this.latestOffers[proposer] : others.bestOffer(this.committed, this.turn)
      const partner = isKnown ? this.latestPartners[proposer] : others.partner
      if (offer !== 0 && partner === learner) {
        this.offer = offer
        this.isAnswering = true
        return
      }
      this.propose(others, offer, partner)
    }
  }

  /** A greedy proposer looks no further than the state, until the last turn, when the payoff judges. */
  @inline
  private wouldRepeat(proposer: i32): bool {
    const negotiation = this.seat.negotiation
    const isMidway = this.turn >= negotiation.order.length && this.turn < negotiation.turns - 1
    return this.seat.opponent.simulations === 0 && isMidway && this.latestStates[proposer] === this.committed
  }

  private propose(others: Others, offer: ActionSet, partner: i32): void {
    const isAlone = offer === 0 || partner === this.seat.negotiation.proposers[this.turn]
    this.endTurn(offer, partner, isAlone || others.accepts(this.committed, this.turn, offer, partner))
  }

  private endTurn(offer: ActionSet, partner: i32, accepted: bool): void {
    const proposer = this.seat.negotiation.proposers[this.turn]
    this.latestStates[proposer] = this.committed
    this.latestOffers[proposer] = offer
    this.latestPartners[proposer] = partner
    this.latestAnswers[proposer] = accepted ? 1 : -1
    if (accepted) this.committed |= offer
    this.turn++
  }

  private writeMask(): void {
    const seat = this.seat
    const players = seat.incidence.playerCount
    const present = seat.negotiation.present
    const mask = this.mask
    memory.fill(mask.address(0), 0, FIRST_PARTNER + players + seat.incidence.actionCount)
    mask[PASS] = u8(!this.isAnswering)
    mask[ACCEPT] = u8(this.isAnswering)
    mask[REJECT] = u8(this.isAnswering)
    if (this.isAnswering || this.isOver) return
    const held = this.committed | this.offer
    for (let i = 0; i < present.length; i++) {
      const player = present[i]
      const mayBeAsked = this.asked === NOBODY || this.asked === player
      mask[FIRST_PARTNER + seat.placeOf(player)] = u8(mayBeAsked && this.offer !== 0)
      if (!mayBeAsked && player !== seat.player) continue
      if (count(this.offer & seat.owned[player]) === seat.negotiation.budget) continue
      const actions = seat.incidence.actionsOf[player]
      for (let j = 0; j < actions.length; j++) {
        const action = actions[j]
        const isOpen = !has(held, action) && (held & setOf(seat.incidence.rivalsOf[action])) === 0
        mask[FIRST_PARTNER + players + seat.placeOfAction(action)] = u8(isOpen)
      }
    }
  }
}

/** The other seats' agent, as ../lens-agent.ts has it. It holds only caches, so each step makes its own. */
@unmanaged
class Others {
  /** Of the latest `bestOffer`. */
  partner: i32 = NOBODY
  private readonly evaluator: Evaluator
  private readonly search: PartnerSearch<Evaluator>
  private readonly actions: List

  constructor(private readonly seat: Seat) {
    const agent = seat.opponent
    const evaluator = new Evaluator(
      seat.incidence,
      seat.negotiation,
      agent.bundles,
      agent.lens,
      agent.published,
      false,
    )
    this.evaluator = evaluator
    this.search =
      agent.simulations > 0
        ? new PartnerSearch<Evaluator>(evaluator, agent.simulations, agent.exploration, agent.rootOfLog)
        : none<PartnerSearch<Evaluator>>()
    this.actions = list(seat.incidence.actionCount)
  }

  bestOffer(committed: ActionSet, turn: i32): ActionSet {
    const positions = this.evaluator.positions
    const position = positions.after(positions.empty, listOf(committed, this.actions))
    this.partner =
      this.seat.opponent.simulations > 0
        ? this.search.choosePartner(position, turn)
        : greedyPartner(this.evaluator, position, turn)
    const next = this.evaluator.afterBestOffer(position, turn, this.partner)
    return load<ActionSet>(next.words.address(0)) ^ committed
  }

  accepts(committed: ActionSet, turn: i32, offer: ActionSet, partner: i32): bool {
    const evaluator = this.evaluator
    const positions = evaluator.positions
    const before = positions.after(positions.empty, listOf(committed, this.actions))
    const after = positions.after(before, listOf(offer, this.actions))
    const isLast = turn === evaluator.negotiation.turns - 1
    const least = evaluator.value(before, partner, isLast) - evaluator.incidence.tolerance
    return evaluator.value(after, partner, isLast) >= least
  }
}
