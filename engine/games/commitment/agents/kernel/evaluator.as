// What the search asks of a lens: the values of a position, and where its best offers lead.
import { OfferFinder } from './best-offer'
import { Bundles, Incidence, Negotiation } from './game'
import * as host from './host'
import { Lens, LensName } from './lens'
import { isNone, List, none, zeroed } from './memory'
import { OfferScorer } from './offer-scorer'
import { PairOfferFinder } from './pair-offer'
import { OfferRow, PastSearch, Position, PositionTable } from './position'
import { ScoreSheet } from './score-sheet'

/** A lens's ways to find an offer, each made when it is first needed. */
@unmanaged
class Finders {
  single: OfferFinder = none<OfferFinder>()
  pair: PairOfferFinder = none<PairOfferFinder>()

  constructor(readonly lens: Lens) {}
}

/** Evaluates with a built-in lens. It caches what each state is worth, and where its best offers lead. */
@unmanaged
export class Evaluator {
  readonly lens: Lens
  /** The real payoff, which also stands in for every lens on the last turn. */
  readonly payoff: Lens
  readonly positions: PositionTable
  private readonly finders: Finders
  private readonly lastFinders: Finders
  private sheet: ScoreSheet = none<ScoreSheet>()

  constructor(
    readonly incidence: Incidence,
    readonly negotiation: Negotiation,
    private readonly bundles: Bundles,
    name: LensName,
    published: bool,
    private readonly reportsProgress: bool,
  ) {
    const payoff = new Lens(incidence, LensName.Myopic, published)
    const lens = name === LensName.Myopic ? payoff : new Lens(incidence, name, published)
    const finders = new Finders(lens)
    this.payoff = payoff
    this.lens = lens
    this.finders = finders
    this.lastFinders = lens === payoff ? finders : new Finders(payoff)
    this.positions = new PositionTable(incidence, lens.countsThreats, lens === payoff ? 1 : 2)
  }

  @inline
  value(position: Position, player: i32, byPayoff: bool): f64 {
    return (byPayoff ? this.payoff : this.lens).value(position, player)
  }

  /**
   * Where the best offer to a counterpart leads, if it is accepted. A position has a row of them for each proposer,
   * and one more for the last turn, where the payoff judges. The pairs fill further sets of rows.
   */
  afterBestOffer(position: Position, turn: i32, counterpart: i32): Position {
    const players = this.incidence.playerCount
    const proposer = this.negotiation.proposers[turn]
    const finders = turn === this.negotiation.turns - 1 ? this.lastFinders : this.finders
    let id = finders === this.finders ? proposer : players
    let place = counterpart
    for (; place >= players; place -= players) id += players + 1
    let row = position.bestOffers
    while (!isNone(row) && row.id !== id) row = row.next
    if (isNone(row)) {
      row = new OfferRow(id, zeroed<Position>(players), position.bestOffers)
      position.bestOffers = row
    }
    if (isNone(row.leadsTo[place])) {
      if (this.reportsProgress) host.onOfferSought()
      const actions =
        counterpart < players
          ? this.offerToPlayer(finders, position, proposer, counterpart)
          : this.offerToPair(finders, position, proposer, counterpart - players)
      row.leadsTo[place] = this.positions.after(position, actions)
    }
    return row.leadsTo[place]
  }

  private offerToPlayer(finders: Finders, position: Position, proposer: i32, partner: i32): List {
    if (isNone(finders.single)) {
      if (isNone(this.sheet)) this.sheet = new ScoreSheet(this.bundles, this.incidence.goalCount)
      const scorer = new OfferScorer(this.incidence, this.negotiation, finders.lens, this.payoff, this.sheet)
      finders.single = new OfferFinder(this.incidence, scorer, this.negotiation.byPayoff)
    }
    return finders.single.best(position, proposer, partner)
  }

  /** Pairs are numbered as in rules/counterparts.ts. */
  private offerToPair(finders: Finders, position: Position, proposer: i32, pair: i32): List {
    if (isNone(finders.pair))
      finders.pair = new PairOfferFinder(
        this.incidence,
        this.negotiation,
        this.bundles,
        finders.lens,
        this.payoff,
      )
    const last = this.negotiation.present.length - 2
    let first = last - 1
    let place = pair
    for (; place >= last - first; first--) place -= last - first
    return finders.pair.best(
      position,
      proposer,
      this.other(first, proposer),
      this.other(last - place, proposer),
    )
  }

  /** The player at some place among those present, counted without the proposer. */
  private other(place: i32, proposer: i32): i32 {
    const present = this.negotiation.present
    return present[place] < proposer ? present[place] : present[place + 1]
  }

  /** The counterpart that an earlier search chose, if its tree would not reach the last turn from here, or else −1. */
  recall(position: Position, turn: i32): i32 {
    const proposer = this.negotiation.proposers[turn]
    for (let known = position.searches; !isNone(known); known = known.next)
      if (known.proposer === proposer) return turn + known.depth < this.negotiation.turns ? known.partner : -1
    return -1
  }

  remember(position: Position, turn: i32, partner: i32, depth: i32): void {
    position.searches = new PastSearch(this.negotiation.proposers[turn], partner, depth, position.searches)
  }
}

/** Evaluates with a lens file, by asking the host. Its positions are only the host's numbers for them. */
@unmanaged
export class HostedEvaluator {
  constructor(readonly negotiation: Negotiation) {}

  value(position: Position, player: i32, byPayoff: bool): f64 {
    return host.value(changetype<i32>(position), player, byPayoff)
  }

  afterBestOffer(position: Position, turn: i32, counterpart: i32): Position {
    return changetype<Position>(host.afterBestOffer(changetype<i32>(position), turn, counterpart))
  }

  /** Such a lens may depend on the turns left, so no search serves on another turn. */
  recall(_position: Position, _turn: i32): i32 {
    return -1
  }

  remember(_position: Position, _turn: i32, _partner: i32, _depth: i32): void {}
}
