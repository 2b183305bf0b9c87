import { Incidence } from './game'
import { isNone, List, none, Table, zeroed } from './memory'

/** Where the best offers to some counterparts lead. `Evaluator` says what `id` stands for. */
@unmanaged
export class OfferRow {
  constructor(
    readonly id: i32,
    readonly leadsTo: Table<Position>,
    readonly next: OfferRow,
  ) {}
}

/** The counterpart that a search chose, if its tree did not reach the last turn. */
@unmanaged
export class PastSearch {
  constructor(
    readonly proposer: i32,
    readonly partner: i32,
    readonly depth: i32,
    readonly next: PastSearch,
  ) {}
}

/** A set of committed actions, with what one agent has worked out about it so far. Its tables follow it in memory. */
@unmanaged
export class Position {
  /** A bit for each action. */
  words: Table<u32> = none<Table<u32>>()
  /** By goal: its actions that are not committed. */
  missing: Table<u16> = none<Table<u16>>()
  /** By goal: those of them whose owner values it below zero. Kept only for lenses that count threats. */
  opposed: Table<u16> = none<Table<u16>>()
  /** Payoffs by player, then lens values by player. NaN until asked for. */
  values: Table<f64> = none<Table<f64>>()
  hash: u32 = 0
  /** The next position in the same bucket of the `PositionTable`. */
  sameBucket: Position = none<Position>()
  bestOffers: OfferRow = none<OfferRow>()
  searches: PastSearch = none<PastSearch>()
  /** The planner's first `CachedState` of it. */
  byTurn: usize = 0

  @inline
  holds(action: i32): bool {
    return ((this.words[action >> 5] >> action) & 1) !== 0
  }

  @inline
  holdsAny(actions: List): bool {
    return this.open(actions) < actions.length
  }

  /** How many of `actions` are not committed. */
  @inline
  open(actions: List): i32 {
    let count = actions.length
    for (let i = 0; i < actions.length; i++) count -= i32(this.holds(actions[i]))
    return count
  }
}

@inline
function hashOf(action: i32): u32 {
  const mixed = <u32>(action + 1) * 0x9e3779b1
  return (mixed ^ (mixed >> 15)) * 0x85ebca6b
}

@inline
function countDown(counts: Table<u16>, goals: List): void {
  for (let i = 0; i < goals.length; i++) counts[goals[i]] -= 1
}

/** Tables are copied and compared 16 bytes at a time. */
@inline
function padded(bytes: i32): usize {
  return (bytes + 15) & ~15
}

const FIRST_BUCKETS = 512

/** A transposition table: one `Position` for each state, however it is reached. */
@unmanaged
export class PositionTable {
  empty: Position = none<Position>()
  private buckets: Table<Position> = zeroed<Position>(FIRST_BUCKETS)
  private bucketCount: i32 = FIRST_BUCKETS
  private size: i32 = 0
  private readonly wordBytes: usize
  private readonly countBytes: usize
  private readonly valueBytes: usize
  /** The words of the state that is being looked up. */
  private readonly sought: Table<u32>

  constructor(
    private readonly incidence: Incidence,
    private readonly tracksThreats: bool,
    /** How many lenses, the payoff included, keep their values in a position. */
    lenses: i32,
  ) {
    const wordCount = (incidence.actionCount + 31) >> 5
    this.wordBytes = padded(4 * wordCount)
    this.countBytes = padded(2 * incidence.goalCount)
    this.valueBytes = padded(8 * incidence.playerCount * lenses)
    this.sought = zeroed<u32>(wordCount)

    const empty = this.add(0)
    for (let goal = 0; goal < incidence.goalCount; goal++) {
      empty.missing[goal] = <u16>incidence.size[goal]
      if (tracksThreats) empty.opposed[goal] = 0
    }
    for (let action = 0; tracksThreats && action < incidence.actionCount; action++) {
      const goals = incidence.opposedGoalsOf[action]
      for (let i = 0; i < goals.length; i++) empty.opposed[goals[i]] += 1
    }
    this.empty = empty
  }

  /** `actions` must be open. */
  after(from: Position, actions: List): Position {
    if (actions.length === 0) return from
    const sought = this.sought
    copy(from.words.address(0), sought.address(0), this.wordBytes)
    let hash = from.hash
    for (let i = 0; i < actions.length; i++) {
      const action = actions[i]
      sought[action >> 5] |= 1 << action
      hash ^= hashOf(action)
    }
    for (let known = this.buckets[this.bucketOf(hash)]; !isNone(known); known = known.sameBucket)
      if (known.hash === hash && same(known.words.address(0), sought.address(0), this.wordBytes)) return known

    const position = this.add(hash)
    copy(from.missing.address(0), position.missing.address(0), this.countBytes << i32(this.tracksThreats))
    for (let i = 0; i < actions.length; i++) {
      countDown(position.missing, this.incidence.goalsOf[actions[i]])
      if (this.tracksThreats) countDown(position.opposed, this.incidence.opposedGoalsOf[actions[i]])
    }
    return position
  }

  @inline
  private bucketOf(hash: u32): i32 {
    return hash >> clz(this.bucketCount - 1)
  }

  /** A position with the words of `sought`, whose counts are yet to be set. */
  private add(hash: u32): Position {
    const counts = padded(offsetof<Position>()) + this.wordBytes
    const values = counts + (this.countBytes << i32(this.tracksThreats))
    const start = heap.alloc(values + this.valueBytes)
    const position = changetype<Position>(start)
    position.words = changetype<Table<u32>>(start + padded(offsetof<Position>()))
    position.missing = changetype<Table<u16>>(start + counts)
    position.opposed = changetype<Table<u16>>(start + counts + this.countBytes)
    position.values = changetype<Table<f64>>(start + values)
    position.hash = hash
    position.bestOffers = none<OfferRow>()
    position.searches = none<PastSearch>()
    position.byTurn = 0
    copy(this.sought.address(0), position.words.address(0), this.wordBytes)
    for (let at: usize = 0; at < this.valueBytes; at += 16) v128.store(start + values + at, f64x2.splat(NaN))
    if (++this.size > this.bucketCount) this.spread()
    this.link(position)
    return position
  }

  @inline
  private link(position: Position): void {
    const bucket = this.bucketOf(position.hash)
    position.sameBucket = this.buckets[bucket]
    this.buckets[bucket] = position
  }

  private spread(): void {
    const buckets = this.buckets
    const count = this.bucketCount
    this.bucketCount = 4 * count
    this.buckets = zeroed<Position>(4 * count)
    for (let bucket = 0; bucket < count; bucket++) {
      for (let position = buckets[bucket]; !isNone(position);) {
        const next = position.sameBucket
        this.link(position)
        position = next
      }
    }
  }
}

@inline
function copy(from: usize, to: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at))
}

@inline
function same(a: usize, b: usize, bytes: usize): bool {
  for (let at: usize = 0; at < bytes; at += 16)
    if (v128.any_true(v128.xor(v128.load(a + at), v128.load(b + at)))) return false
  return true
}
