import { Candidate, CandidateGenerator, Expectation } from './candidates'
import { Bundles } from './game'
import { isNone, list, List, none, Table, table } from './memory'
import { Position, PositionTable } from './position'
import { Estimate, LearnedValue } from './value'

/** A partner's loss counts this many times against an offer. */
const REFUSAL = 4

/** The offers that are weighed in a state, of which the first is the pass. */
@unmanaged
export class Offers {
  readonly items: Table<Candidate>

  constructor(
    readonly count: i32,
    proposer: i32,
  ) {
    const items = table<Candidate>(count)
    items[0] = new Candidate(proposer, list(0))
    this.items = items
  }
}

/** A state and the turn to come, with what has been worked out for it so far. */
@unmanaged
export class CachedState {
  estimate: Estimate = none<Estimate>()
  offers: Offers = none<Offers>()
  /** The latest search that valued it, and its node there. */
  search: usize = 0
  node: usize = 0

  constructor(
    readonly position: Position,
    readonly turn: i32,
    /** The same position at another turn. */
    readonly next: CachedState,
  ) {}
}

/**
 * Caches each state's learned value and candidate offers, since one turn's search meets many states of the last
 * one's. It only saves time: a cached state still counts against the effort, so moves do not depend on it.
 */
@unmanaged
export class StateCache {
  readonly positions: PositionTable
  private readonly generator: CandidateGenerator
  private readonly expectations: Table<Expectation>

  constructor(
    readonly value: LearnedValue,
    /** For the `CandidateGenerator`. */
    readonly bundles: Bundles,
    /** The most offers that are weighed in one state. */
    width: i32,
  ) {
    this.positions = new PositionTable(value.outcome.incidence, false, 0)
    this.generator = new CandidateGenerator(value.outcome, value.exclusive, bundles, width, REFUSAL)
    this.expectations = table<Expectation>(value.outcome.players)
  }

  at(from: Position, actions: List, turn: i32): CachedState {
    const position = this.positions.after(from, actions)
    const first = changetype<CachedState>(position.byTurn)
    for (let known = first; !isNone(known); known = known.next) if (known.turn === turn) return known
    const cached = new CachedState(position, turn, first)
    position.byTurn = changetype<usize>(cached)
    return cached
  }

  evaluate(cached: CachedState): Estimate {
    if (isNone(cached.estimate)) cached.estimate = this.value.evaluate(cached.position, cached.turn)
    return cached.estimate
  }

  /** The offers worth valuing, given the state that a pass leads to. */
  offersAt(cached: CachedState, passed: CachedState): Offers {
    if (passed.turn !== cached.turn + 1) return this.generate(cached, passed)
    if (isNone(cached.offers)) cached.offers = this.generate(cached, passed)
    return cached.offers
  }

  private generate(cached: CachedState, passed: CachedState): Offers {
    const generator = this.generator
    const outcome = this.value.outcome
    const proposer = outcome.negotiation.proposers[cached.turn]
    const expectation = new Expectation(this.evaluate(passed).chances, none<List>())
    for (let p = 0; p < outcome.players; p++) this.expectations[p] = expectation
    generator.generate(cached.position, proposer, this.expectations)
    const offers = new Offers(generator.count + 1, proposer)
    for (let i = 0; i < generator.count; i++) offers.items[i + 1] = generator.best[i].copy()
    return offers
  }
}
