import type { OnProgress } from '../../../core/match'
import { OfferFinder } from './best-offer'
import type { Committed } from '../rules/game'
import { incidenceOf, type Incidence } from '../rules/incidence'
import { Lens, type LensName } from './lens'
import { PositionTable, type Position } from './position'
import { proposerAt, type Negotiation, type Offer } from '../rules/protocol'

/** Roughly how many numbers the cached positions may hold before the cache starts afresh. */
const CACHE_BUDGET = 10_000_000

export type StateValue = Pick<Lens, 'value'>

/** What the partner search asks of a lens, whether built in or from a lens file. */
export interface Evaluator extends Pick<
  LensEvaluator,
  'negotiation' | 'tolerance' | 'afterBestOffer' | 'bestOffer' | 'accepts'
> {
  readonly lens: StateValue
  readonly payoff: StateValue
  lensAt(turn: number): StateValue
  /** The position of a state in which `turn` is the next to be played. */
  locate(committed: Committed, turn: number): Position
}

/** Evaluates with a built-in lens. It caches what each state is worth, and where its best offers lead. */
export class LensEvaluator implements Evaluator {
  readonly lens: Lens
  /** The real payoff, which also stands in for every lens on the last turn. */
  readonly payoff: Lens
  readonly tolerance: number
  private readonly incidence: Incidence
  private readonly offers: OfferFinder
  private lastOffers: OfferFinder | undefined
  private positions: PositionTable
  private searches = 0
  private located: { committed: Committed; position: Position } | undefined

  constructor(
    readonly negotiation: Negotiation,
    name: LensName,
    private readonly onProgress?: OnProgress,
  ) {
    const { game, rules } = negotiation
    this.incidence = incidenceOf(game)
    this.tolerance = this.incidence.tolerance
    this.payoff = new Lens(this.incidence, 'myopic', rules.lenses)
    this.lens = name === 'myopic' ? this.payoff : new Lens(this.incidence, name, rules.lenses)
    this.offers = this.finderFor(this.lens)
    this.positions = new PositionTable(this.incidence, this.lens.countsThreats)
  }

  private finderFor(lens: Lens): OfferFinder {
    return new OfferFinder(
      this.incidence,
      lens,
      this.payoff,
      this.negotiation.budget,
      this.negotiation.rules.ties,
    )
  }

  locate(committed: Committed): Position {
    const { goalCount, playerCount } = this.incidence
    if (this.positions.size * 2 * (goalCount + 2 * playerCount) > CACHE_BUDGET) {
      this.positions = new PositionTable(this.incidence, this.lens.countsThreats)
      this.located = undefined
    }
    if (this.located?.committed !== committed)
      this.located = { committed, position: this.positions.at(committed) }
    return this.located.position
  }

  after(position: Position, actions: readonly number[]): Position {
    return this.positions.after(position, actions)
  }

  /** The lens that judges the offers of this turn. */
  lensAt(turn: number): Lens {
    return turn === this.negotiation.turns - 1 ? this.payoff : this.lens
  }

  /** Where the best offer to `partner` leads, if it is accepted. */
  afterBestOffer(position: Position, turn: number, proposer: number, partner: number): Position {
    const { playerCount } = this.incidence
    const usual = this.lensAt(turn) === this.lens
    const byProposer = (position.bestOffers ??= new Array<undefined>(playerCount + 1))
    const byPartner = (byProposer[usual ? proposer : playerCount] ??= new Array<undefined>(playerCount))
    const known = byPartner[partner]
    if (known) return known
    this.onProgress?.(`best offers found: ${this.searches++}`)
    const finder = usual ? this.offers : (this.lastOffers ??= this.finderFor(this.payoff))
    return (byPartner[partner] = this.after(position, finder.best(position, proposer, partner)))
  }

  bestOffer(position: Position, turn: number, partner: number): Offer {
    const proposer = proposerAt(this.negotiation, turn)
    const next = this.afterBestOffer(position, turn, proposer, partner)
    if (next === position) return { partner, actions: [] }
    const { actionsOf } = this.incidence
    const owned = partner === proposer ? actionsOf[proposer] : [...actionsOf[proposer], ...actionsOf[partner]]
    return { partner, actions: owned.filter((action) => next.holds(action) && !position.holds(action)) }
  }

  accepts(position: Position, turn: number, { partner, actions }: Offer): boolean {
    const lens = this.lensAt(turn)
    return (
      lens.value(this.after(position, actions), partner) >= lens.value(position, partner) - this.tolerance
    )
  }
}
