// Where ranked induction keeps each of its tables. The estimate of its memory comes from here too.

/** The kernel takes the choices of this many states at once, so smaller games are padded. */
const FEWEST_STATES = 16
/** The states that are weighed together, whose best offers so far fit the processor's nearest cache. */
const TILE = 2 ** 12
/** The fewest states that are worth a thread's while to take, and the most blocks that threads need. */
const [BLOCK, MOST_BLOCKS] = [2 ** 14, 2 ** 8]
/** Tables are set this far apart, or the same state of each would compete for one place in the cache. */
const STAGGER = 320
/** Watching for a round that repeats takes a copy of the ranks, which a large game spares only for many rounds. */
const unwatchedRounds = (states: number): number => (states > 2 ** 20 ? 6 : 2)
const COUNTER_BYTES = 64
/** The most that a lane of 16 bits holds, of a rank or of an offer's number. */
export const MOST_NARROW = 2 ** 15 - 1
export const OFFER_BYTES = 16
/** Four tables of 8 bytes a state: see ranks.ts. */
const RANKING_BYTES = 32

export interface Size {
  states: number
  players: number
  turns: number
  /** The turns in a round. */
  round: number
  /** By proposer. */
  offers: readonly number[]
  threads: number
  /** In place of the usual states of a tile and of a block. */
  grain?: number
}

/** A name that ends in `At` is a place in memory, in bytes. The threads' counters are at 0. */
export interface Layout {
  /** With any padding. */
  states: number
  tile: number
  /** The states of one task, which are whole tiles. */
  block: number
  offersAt: number
  scratchAt: number
  /** Of one thread. */
  scratchBytes: number
  ranksAt: number
  /** From one player's ranks to the next's. There is room for wide ranks, and narrow ones leave half untouched. */
  tableBytes: number
  /** The ranks of one round later, if they are kept. */
  copyAt: number | null
  /** By turn from the last, then state. The payoffs are ranked here first. */
  choicesAt: number
  choiceBytes: 1 | 4
  bytes: number
}

export function layOut(size: Size): Layout {
  const { players, turns, round, offers, threads, grain } = size
  const states = Math.max(size.states, FEWEST_STATES)
  const tile = Math.min(states, grain ?? TILE)
  const block = threads > 1 ? Math.min(states, Math.max(grain ?? BLOCK, states / MOST_BLOCKS)) : states
  const choiceBytes = offers.every((count) => count < 2 ** 8) ? 1 : 4
  const [scratchBytes, tableBytes] = [8 * tile, 4 * states + STAGGER]
  let bytes = COUNTER_BYTES
  const take = (length: number): number => (bytes += length) - length
  const scratchAt = take(threads * scratchBytes)
  const ranksAt = take(players * tableBytes)
  const copyAt = turns > unwatchedRounds(states) * round ? take(players * tableBytes) : null
  const choicesAt = take(states * Math.max(turns * choiceBytes, RANKING_BYTES))
  const offersAt = take(offers.reduce((total, count) => total + count * OFFER_BYTES, 0))
  return {
    states,
    tile,
    block,
    offersAt,
    scratchAt,
    scratchBytes,
    ranksAt,
    tableBytes,
    copyAt,
    choicesAt,
    choiceBytes,
    bytes,
  }
}
