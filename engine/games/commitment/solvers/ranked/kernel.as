// The loops of ranked induction, in AssemblyScript. index.ts gives the method and layout.ts the memory.
// `npm run kernel` compiles this file into binary.ts.
//
// A vector holds the ranks of eight neighbouring states, or of four where ranks are wide, so the lowest bits of a
// state choose a lane and the others a vector. An offer leads every state of a vector to one other vector. It is
// weighed for all of them at once, after a shuffle if it has any of the lowest bits.
//
// `Rank` is i16 or i32. A mask of actions times the size of a rank is a mask of byte offsets into a table.

const VECTOR: usize = 16
/** An offer is four integers: its actions, the actions that bar it, its partner and its second partner. */
const OFFER: usize = 16

// Each thread has its own copy of these.
let tileStates: usize = 0
let ranksAt: usize = 0
let tableBytes: usize = 0
let choiceBytes: usize = 0
/** While choosing, it holds a tile's ranks to beat and then its best offers. After that it holds the tile's deals. */
let scratchAt: usize = 0

export function setUp(tile: usize, ranks: usize, table: usize, choice: usize, scratch: usize): void {
  tileStates = tile
  ranksAt = ranks
  tableBytes = table
  choiceBytes = choice
  scratchAt = scratch
}

@inline
function tableOf(player: usize): usize {
  return ranksAt + player * tableBytes
}

// Ranking

/**
 * Ranks a player's payoffs by their distance above `lowest`, in steps of 1 / `perUnit`. False if one is further
 * than `slack` steps from a whole number of them.
 */
export function rankOnGrid(
  wide: bool,
  player: usize,
  payoffs: usize,
  states: u32,
  lowest: f64,
  perUnit: f64,
  slack: f64,
): bool {
  const table = tableOf(player)
  for (let state: u32 = 0; state < states; state += 4) {
    const first = stepsAbove(v128.load(payoffs + 8 * state), lowest, perUnit)
    const second = stepsAbove(v128.load(payoffs + 8 * state, 16), lowest, perUnit)
    if (v128.any_true(v128.or(isOffGrid(first, slack), isOffGrid(second, slack)))) return false
    const ranks = i32x4.shuffle(asRank(first), asRank(second), 0, 2, 4, 6)
    if (wide) v128.store(table + 4 * state, ranks)
    else v128.store64_lane(table + 2 * state, i16x8.narrow_i32x4_s(ranks, ranks), 0)
  }
  return true
}

@inline
function stepsAbove(payoffs: v128, lowest: f64, perUnit: f64): v128 {
  return f64x2.mul(f64x2.sub(payoffs, f64x2.splat(lowest)), f64x2.splat(perUnit))
}

@inline
function isOffGrid(steps: v128, slack: f64): v128 {
  return f64x2.gt(f64x2.abs(f64x2.sub(steps, f64x2.nearest(steps))), f64x2.splat(slack))
}

/** Adding 2^52 leaves the nearest whole number in the low bits of a float. Ranks start at 1. */
@inline
function asRank(steps: v128): v128 {
  return f64x2.add(steps, f64x2.splat(2.0 ** 52 + 1))
}

const CROWDED: u32 = 128

let slotsAt: usize = 0
let slotBits: u32 = 0
let distinctAt: usize = 0

/** The slot of the hash table that holds a payoff's place in the distinct ones, plus 1, or else 0. */
@inline
function slotOf(payoff: u64): usize {
  let slot = <usize>((payoff * 0x9e3779b97f4a7c15) >> (<u64>(64 - slotBits)))
  while (true) {
    const held = load<u32>(slotsAt + 4 * slot)
    if (held == 0 || load<u64>(distinctAt + 8 * (held - 1)) == payoff) break
    slot = (slot + 1) & ((1 << slotBits) - 1)
  }
  return slotsAt + 4 * slot
}

function rehash(bits: u32, count: u32): void {
  slotBits = bits
  memory.fill(slotsAt, 0, 4 << bits)
  for (let place: u32 = 0; place < count; place++)
    store<u32>(slotOf(load<u64>(distinctAt + 8 * place)), place + 1)
}

/** Lists and counts the distinct payoffs, and overwrites the first half of `payoffs` with each one's place. */
export function listDistinct(payoffs: usize, states: u32, slots: usize, distinct: usize): u32 {
  slotsAt = slots
  distinctAt = distinct
  rehash(min<u32>(ctz(states) + 1, 12), 0)
  let count: u32 = 0
  for (let state: u32 = 0; state < states; state++) {
    const payoff = load<u64>(payoffs + 8 * state)
    let held = load<u32>(slotOf(payoff))
    if (held == 0) {
      if (2 * count == 1 << slotBits) rehash(slotBits + 1, count)
      store<u64>(distinct + 8 * count, payoff)
      store<u32>(slotOf(payoff), (held = ++count))
    }
    store<u32>(payoffs + 4 * state, held - 1)
  }
  return count
}

@inline
function bucketOf(payoff: f64, lowest: f64, perUnit: f64, buckets: usize): usize {
  return buckets + 4 * <u32>((payoff - lowest) * perUnit)
}

/**
 * Sorts the distinct payoffs in about linear time: into as many buckets of equal width, and then by insertion. It
 * gives up, and returns false, if they are so unevenly spread that insertion would be slow.
 */
export function sortDistinct(sorted: usize, count: u32, buckets: usize): bool {
  let lowest = Infinity
  let highest = -Infinity
  for (let i: u32 = 0; i < count; i++) {
    const payoff = load<f64>(distinctAt + 8 * i)
    if (payoff < lowest) lowest = payoff
    if (payoff > highest) highest = payoff
  }
  const perUnit = <f64>(count - 1) / (highest - lowest)
  if (!isFinite(perUnit)) return false
  memory.fill(buckets, 0, 4 * count)
  for (let i: u32 = 0; i < count; i++) {
    const bucket = bucketOf(load<f64>(distinctAt + 8 * i), lowest, perUnit, buckets)
    store<u32>(bucket, load<u32>(bucket) + 1)
  }
  for (let i: u32 = 0, start: u32 = 0; i < count; i++) {
    const size = load<u32>(buckets + 4 * i)
    if (size > CROWDED) return false
    store<u32>(buckets + 4 * i, start)
    start += size
  }
  for (let i: u32 = 0; i < count; i++) {
    const payoff = load<f64>(distinctAt + 8 * i)
    const bucket = bucketOf(payoff, lowest, perUnit, buckets)
    store<f64>(sorted + 8 * load<u32>(bucket), payoff)
    store<u32>(bucket, load<u32>(bucket) + 1)
  }
  for (let i: u32 = 1; i < count; i++) {
    const payoff = load<f64>(sorted + 8 * i)
    let at = sorted + 8 * i
    for (; at > sorted && load<f64>(at - 8) > payoff; at -= 8) store<f64>(at, load<f64>(at - 8))
    store<f64>(at, payoff)
  }
  return true
}

/**
 * Gives each distinct payoff a rank from 1 up, and returns the highest. It returns 0 unless ranks decide every
 * comparison as the rules' own sums do. Those sums are monotone, so it is enough to try the two ends of each rank.
 */
export function rankDistinct(sorted: usize, count: u32, tolerance: f64, rankOf: usize): u32 {
  let rank: u32 = 0
  let lowest = -Infinity
  let previous = -Infinity
  for (let i: u32 = 0; i < count; i++) {
    const payoff = load<f64>(sorted + 8 * i)
    if (payoff > previous + tolerance) {
      if (previous - payoff >= -tolerance) return 0
      rank++
      lowest = payoff
    } else if (payoff > lowest + tolerance || lowest - payoff < -tolerance) return 0
    store<u32>(rankOf + 4 * (load<u32>(slotOf(reinterpret<u64>(payoff))) - 1), rank)
    previous = payoff
  }
  return rank
}

export function writeRanks(wide: bool, player: usize, places: usize, states: u32, rankOf: usize): void {
  const table = tableOf(player)
  for (let state: u32 = 0; state < states; state++) {
    const rank = load<u32>(rankOf + 4 * load<u32>(places + 4 * state))
    if (wide) store<i32>(table + 4 * state, rank)
    else store<i16>(table + 2 * state, rank)
  }
}

// Choosing offers

/** Makes one offer wherever it is legal in a tile, keeping it where it is accepted and the best so far. */
@inline
function weigh<Rank>(
  proposer: usize,
  offer: usize,
  choice: u32,
  tile: usize,
  shuffled: bool,
  toPair: bool,
): void {
  const actions = load<u32>(offer) * sizeof<Rank>()
  const barredBy = load<u32>(offer, 4) * sizeof<Rank>()
  const next = (tile | actions) & ~(VECTOR - 1)
  const own = tableOf(proposer) + next
  const partner = tableOf(load<u32>(offer, 8))
  const second = tableOf(load<u32>(offer, 12))
  const toBeat = scratchAt
  const best = scratchAt + 4 * tileStates

  // A lane in which the offer is barred takes no lane's rank but 0, which beats nothing.
  const bytes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
  const barred = i8x16.ne(v128.and(bytes, i8x16.splat(<i8>barredBy)), i8x16.splat(0))
  const shuffle = v128.or(v128.or(bytes, i8x16.splat(<i8>(actions & (VECTOR - 1)))), barred)

  const choices = v128.splat<Rank>(<Rank>choice)
  const free = (tileStates * sizeof<Rank>() - VECTOR) & ~barredBy
  let at: usize = 0
  do {
    let refused = v128.gt<Rank>(v128.load(partner + tile + at), read(partner + next + at, shuffle, shuffled))
    if (toPair)
      refused = v128.or(
        refused,
        v128.gt<Rank>(v128.load(second + tile + at), read(second + next + at, shuffle, shuffled)),
      )
    const worth = v128.andnot(read(own + at, shuffle, shuffled), refused)
    const soFar = v128.load(toBeat + at)
    const better = v128.gt<Rank>(worth, soFar)
    if (v128.any_true(better)) {
      v128.store(toBeat + at, v128.max<Rank>(soFar, worth))
      v128.store(best + at, v128.bitselect(choices, v128.load(best + at), better))
    }
    // The next subset of the bits in `free`.
    at = (at - free) & free
  } while (at != 0)
}

@inline
function read(at: usize, shuffle: v128, shuffled: bool): v128 {
  return shuffled ? i8x16.swizzle(v128.load(at), shuffle) : v128.load(at)
}

/** Eight choices, in lanes of 16 bits. */
@inline
function eightChoices<Rank>(state: usize): v128 {
  const at = scratchAt + 4 * tileStates + state * sizeof<Rank>()
  return sizeof<Rank>() == 2 ? v128.load(at) : i16x8.narrow_i32x4_s(v128.load(at), v128.load(at, 16))
}

/** Weighs all the proposer's offers in the tile that starts at the state `first`, and writes its choices. */
function chooseInTile<Rank>(proposer: usize, offers: usize, count: u32, choices: usize, first: usize): void {
  const tile = first * sizeof<Rank>()
  const best = scratchAt + 4 * tileStates
  memory.copy(scratchAt, tableOf(proposer) + tile, tileStates * sizeof<Rank>())
  memory.fill(best, 0, tileStates * sizeof<Rank>())
  for (let choice: u32 = 1; choice <= count; choice++) {
    const offer = offers + (choice - 1) * OFFER
    const barredBy = load<u32>(offer, 4)
    if (first & barredBy) continue
    // With constants for flags, each call compiles to a loop that does only what it needs.
    const shuffled = ((barredBy * sizeof<Rank>()) & (VECTOR - 1)) != 0
    if (load<u32>(offer, 8) != load<u32>(offer, 12)) weigh<Rank>(proposer, offer, choice, tile, true, true)
    else if (shuffled) weigh<Rank>(proposer, offer, choice, tile, true, false)
    else weigh<Rank>(proposer, offer, choice, tile, false, false)
  }
  if (choiceBytes == 1) {
    for (let i: usize = 0; i < tileStates; i += 16)
      v128.store(choices + first + i, i8x16.narrow_i16x8_u(eightChoices<Rank>(i), eightChoices<Rank>(i + 8)))
  } else {
    for (let i: usize = 0; i < tileStates; i++)
      store<u32>(choices + 4 * (first + i), load<Rank>(best + i * sizeof<Rank>()))
  }
}

// Taking the ranks back a turn

/** Lists each state of a tile that makes a deal, and the state that it leads to. Returns the end of the list. */
function listDeals(offers: usize, choices: usize, first: usize): usize {
  let deal = scratchAt
  for (let group = first; group < first + tileStates; group += 16) {
    let dealing =
      choiceBytes == 1 ? i8x16.bitmask(i8x16.ne(v128.load(choices + group), i8x16.splat(0))) : 0xffff
    for (; dealing != 0; dealing &= dealing - 1) {
      const state = group + ctz(dealing)
      const choice: u32 = choiceBytes == 1 ? load<u8>(choices + state) : load<u32>(choices + 4 * state)
      if (choice == 0) continue
      store<u32>(deal, state)
      store<u32>(deal, state | load<u32>(offers + (choice - 1) * OFFER), 4)
      deal += 8
    }
  }
  return deal
}

@inline
function copyRanks<Rank>(table: usize, dealsEnd: usize): void {
  for (let deal = scratchAt; deal < dealsEnd; deal += 8)
    store<Rank>(
      table + load<u32>(deal) * sizeof<Rank>(),
      load<Rank>(table + load<u32>(deal, 4) * sizeof<Rank>()),
    )
}

/**
 * Takes the states from `first` up to `end` back one turn, and writes the proposer's choice in each: 0 for a pass,
 * or an offer's place plus 1. A deal leads to a higher state, so going upwards reads each rank before it is
 * overwritten.
 */
export function solveTurn(
  wide: bool,
  players: usize,
  proposer: usize,
  offers: usize,
  count: u32,
  choices: usize,
  first: usize,
  end: usize,
): void {
  for (let state = first; state < end; state += tileStates) {
    if (wide) chooseInTile<i32>(proposer, offers, count, choices, state)
    else chooseInTile<i16>(proposer, offers, count, choices, state)
    const dealsEnd = listDeals(offers, choices, state)
    for (let player: usize = 0; player < players; player++) {
      if (wide) copyRanks<i32>(tableOf(player), dealsEnd)
      else copyRanks<i16>(tableOf(player), dealsEnd)
    }
  }
}

/** Overwrites `copy` with `original`, and says whether they were equal already. */
export function refresh(copy: usize, original: usize, bytes: usize): bool {
  let differences = i8x16.splat(0)
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    differences = v128.or(differences, v128.xor(v128.load(copy + at), v128.load(original + at)))
    v128.store(copy + at, v128.load(original + at))
  }
  return !v128.any_true(differences)
}
