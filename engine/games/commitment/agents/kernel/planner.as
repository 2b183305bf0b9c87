// What the host can call of the learned value and the planner's search. An answer of several numbers is written to the
// `Report`, which ../learned/value.ts reads in the same order.
import { Candidate, CandidateGenerator, Expectation } from './candidates'
import { FEATURES } from './features'
import { Bundles, Incidence, Negotiation } from './game'
import { Lookahead } from './lookahead'
import { isNone, List, none, Table, table } from './memory'
import { Layer } from './network'
import { OutcomeModel } from './outcome-model'
import { Position } from './position'
import { StateCache } from './state-cache'
import { LearnedValue } from './value'

@unmanaged
class Report {
  readonly numbers: Table<f64>
  private count: i32 = 0

  constructor(most: i32) {
    this.numbers = table<f64>(most)
  }

  put(number: f64): void {
    this.numbers[this.count] = number
    this.count++
  }

  putAll(numbers: Table<f64>, count: i32): void {
    for (let i = 0; i < count; i++) this.put(numbers[i])
  }

  putOffer(offer: Candidate): void {
    this.put(offer.partner)
    this.put(offer.actions.length)
    for (let i = 0; i < offer.actions.length; i++) this.put(offer.actions[i])
  }
}

function locate(cache: StateCache, committed: List): Position {
  return cache.positions.after(cache.positions.empty, committed)
}

export function newLayer(inputs: i32, units: i32, weights: Table<f64>, next: Layer): Layer {
  return new Layer(inputs, units, weights, next)
}

export function newStateCache(
  incidence: Incidence,
  negotiation: Negotiation,
  bundles: Bundles,
  owner: List,
  requires: Table<List>,
  exclusive: List,
  networks: List,
  width: i32,
): StateCache {
  const outcome = new OutcomeModel(incidence, negotiation, owner, requires)
  return new StateCache(new LearnedValue(outcome, networks, exclusive), bundles, width)
}

export function estimate(cache: StateCache, committed: List, turn: i32): Table<f64> {
  const incidence = cache.value.outcome.incidence
  const found = cache.evaluate(cache.at(cache.positions.empty, committed, turn))
  const report = new Report(incidence.playerCount + incidence.actionCount + 1)
  report.putAll(found.values, incidence.playerCount)
  report.putAll(found.chances, incidence.actionCount)
  report.put(found.uncertainty)
  return report.numbers
}

/** The open actions, each with the features that one more network would be given. */
export function describe(cache: StateCache, committed: List, turn: i32): Table<f64> {
  const value = cache.value
  value.predict(locate(cache, committed), turn)
  value.features.describe()
  const count = value.outcome.openCount
  const report = new Report(1 + count * (1 + FEATURES))
  report.put(count)
  for (let i = 0; i < count; i++) {
    report.put(value.outcome.open[i])
    for (let feature = 0; feature < FEATURES; feature++)
      report.put(value.features.rows[i * FEATURES + feature])
  }
  return report.numbers
}

export function newExpectation(chances: Table<f64>, ignored: List): Expectation {
  return new Expectation(chances, ignored)
}

export function rankOffers(
  cache: StateCache,
  committed: List,
  proposer: i32,
  expectations: List,
  length: i32,
  refusal: f64,
): Table<f64> {
  const generator = new CandidateGenerator(
    cache.value.outcome,
    cache.value.exclusive,
    cache.bundles,
    length,
    refusal,
  )
  generator.generate(locate(cache, committed), proposer, expectations.items<Expectation>())
  let size = 1
  for (let i = 0; i < generator.count; i++) size += 2 + generator.best[i].actions.length
  const report = new Report(size)
  report.put(generator.count)
  for (let i = 0; i < generator.count; i++) report.putOffer(generator.best[i])
  return report.numbers
}

/** `offered` is none unless there is an offer to `partner` on the table. */
export function lookAhead(
  cache: StateCache,
  committed: List,
  turn: i32,
  resume: i32,
  partner: i32,
  offered: List,
  effort: i32,
  deepens: bool,
): Table<f64> {
  const only = isNone(offered) ? none<Candidate>() : new Candidate(partner, offered)
  const search = new Lookahead(cache, effort, cache.at(cache.positions.empty, committed, turn), resume, only)
  if (deepens) search.deepen()
  const root = search.root
  const players = cache.value.outcome.players
  let size = 4 + root.offers.items[root.choice].actions.length
  let valued = 0
  for (let i = 0; i < root.offers.count; i++) {
    size += 3 + players + root.offers.items[i].actions.length
    valued += i32(!isNone(root.children[i]))
  }
  const report = new Report(size)
  report.put(search.size)
  report.putOffer(root.offers.items[root.choice])
  report.put(valued)
  for (let i = 0; i < root.offers.count; i++) {
    if (isNone(root.children[i])) continue
    report.putOffer(root.offers.items[i])
    report.putAll(root.children[i].values, players)
    report.put(i32(search.consents(root, i)))
  }
  return report.numbers
}
