// The learned value of one negotiation, and the searches that use it. They are worked out in the kernel: kernel/value.as,
// kernel/candidates.as and kernel/lookahead.as have their methods.
import { committedActions, type Committed } from '../../rules/game'
import { incidenceOf } from '../../rules/incidence'
import type { Negotiation, Offer, State } from '../../rules/protocol'
import { uploadBundles, uploadIncidence, uploadNegotiation } from '../upload'
import { Resident, Workspace, type Address } from '../workspace'
import type { Decision } from './decision'
import { FEATURES, type Network } from './network'

/** The most offers that are weighed in one state. */
export const WIDTH = 20
/** As in kernel/candidates.as. */
const MOST_ACTIONS_BUNDLED = 6

export interface Estimate {
  /** By player: the expected final payoff. */
  values: number[]
  /** By action: the chance that it ends up committed. */
  chances: number[]
  /** The standard deviation of how many actions end up committed. It is 0 once nothing can change. */
  uncertainty: number
}

/** What a player expects if the turn is passed. */
export interface Expectation {
  /** By action: the chance that it ends up committed. */
  chances: readonly number[]
  /** By goal: true if the player takes no notice of it. */
  ignored?: readonly boolean[]
}

/** Roll-outs hold a lens's positions while they ask for values, so the two share no memory. */
const workspace = new Workspace(32 * 2 ** 20)

/** Reads the numbers that the kernel has written for it, in order. */
class Report {
  private next: number

  constructor(address: Address) {
    this.next = address >>> 3
  }

  number(): number {
    return workspace.reals[this.next++]
  }

  whole(): number {
    return this.number() | 0
  }

  several<Item>(count: number, read: () => Item): Item[] {
    const items: Item[] = []
    while (items.length < count) items.push(read())
    return items
  }

  numbers(count: number): number[] {
    return this.several(count, () => this.number())
  }

  offer(): Offer {
    return { partner: this.whole(), actions: this.several(this.whole(), () => this.whole()) }
  }
}

/** The first layer, which leads to the rest. */
const uploadNetwork = ({ sizes, weights }: Network): Address =>
  weights.reduceRight(
    (next, flat, layer) =>
      workspace.kernel.newLayer(sizes[layer], sizes[layer + 1], workspace.table(flat), next),
    0,
  )

const listOf = (committed: Committed): Address => workspace.list(committedActions(committed))

export class LearnedValue {
  private readonly cache: Resident

  /** The networks must not change while it is in use. */
  constructor(
    readonly negotiation: Negotiation,
    networks: readonly Network[],
  ) {
    const { game, budget } = negotiation
    this.cache = new Resident(workspace, () =>
      workspace.kernel.newStateCache(
        uploadIncidence(workspace, incidenceOf(game)),
        uploadNegotiation(workspace, negotiation),
        uploadBundles(workspace, MOST_ACTIONS_BUNDLED, budget),
        workspace.list(game.actions.map(({ owner }) => owner)),
        workspace.lists(game.goals.map(({ requires }) => requires)),
        workspace.list(game.exclusive.flat()),
        workspace.list(networks.map(uploadNetwork)),
        WIDTH,
      ),
    )
  }

  /** `turn` is the next to be played. */
  evaluate(committed: Committed, turn: number): Estimate {
    const { players, actions } = this.negotiation.game
    const cache = this.cache.enter()
    const report = new Report(workspace.kernel.estimate(cache, listOf(committed), turn))
    return {
      values: report.numbers(players.length),
      chances: report.numbers(actions.length),
      uncertainty: report.number(),
    }
  }

  /** The open actions, each with the features that one more network would be given. */
  describe(committed: Committed, turn: number): { action: number; features: number[] }[] {
    const cache = this.cache.enter()
    const report = new Report(workspace.kernel.describe(cache, listOf(committed), turn))
    return report.several(report.whole(), () => ({
      action: report.whole(),
      features: report.numbers(FEATURES),
    }))
  }

  /**
   * The `length` most promising legal offers, best first. `expectations` is by player, and a partner's loss counts
   * `refusal` times against an offer.
   */
  rankOffers(
    committed: Committed,
    proposer: number,
    expectations: readonly Expectation[],
    { length, refusal }: { length: number; refusal: number },
  ): Offer[] {
    const cache = this.cache.enter()
    const { kernel } = workspace
    const expected = expectations.map(({ chances, ignored }) =>
      kernel.newExpectation(workspace.table(chances), ignored ? workspace.list(ignored.map(Number)) : 0),
    )
    const report = new Report(
      kernel.rankOffers(cache, listOf(committed), proposer, workspace.list(expected), length, refusal),
    )
    return report.several(report.whole(), () => report.offer())
  }

  /**
   * Searches until `effort` states are valued or, if that is null, one move ahead. If an offer is on the table, only
   * that is weighed against the pass. Play is expected to go on at the turn `resume`.
   */
  lookAhead(
    { committed, turn, offer }: State,
    resume: number,
    effort: number | null,
  ): Omit<Decision, 'method'> {
    const cache = this.cache.enter()
    const players = this.negotiation.game.players.length
    const [partner, offered] = offer ? [offer.partner, workspace.list(offer.actions)] : [0, 0]
    const [most, deepens] = effort === null ? [WIDTH + 1, 0] : [effort, 1]
    const report = new Report(
      workspace.kernel.lookAhead(cache, listOf(committed), turn, resume, partner, offered, most, deepens),
    )
    const valued = report.whole()
    const choice = report.offer()
    const offers = report.several(report.whole(), () => {
      const { partner, actions } = report.offer()
      return { partner, actions, values: report.numbers(players), acceptable: report.whole() === 1 }
    })
    return { choice, offers, valued }
  }
}
