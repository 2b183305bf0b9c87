import { commit, type Committed } from '../../rules/game'
import { proposerAt, type Negotiation } from '../../rules/protocol'
import { CandidateGenerator, type Candidate } from './candidates'
import type { Estimate, LearnedValue } from './value'

/** The most offers that are weighed in one state. */
export const WIDTH = 20
/** Roughly how many numbers the cache may hold before it is emptied. */
const CACHE_BUDGET = 4_000_000

/** A state and the turn to come, with what has been worked out for it so far. */
export interface CachedState {
  committed: Committed
  turn: number
  estimate: Estimate | undefined
  offers: Candidate[] | undefined
}

/**
 * Caches each state's learned value and candidate offers, since one turn's search meets many states of the last
 * one's. It only saves time: a cached state still counts against the effort, so moves do not depend on it.
 */
export class StateCache {
  private readonly known = new Map<string, CachedState>()
  private readonly generator: CandidateGenerator

  constructor(
    readonly negotiation: Negotiation,
    readonly value: LearnedValue,
  ) {
    this.generator = new CandidateGenerator(negotiation, value.outcome.scale)
  }

  /** Call it only between searches, since a search tells states apart by identity. */
  evictIfFull(): void {
    const { actions, players } = this.negotiation.game
    if (this.known.size * (actions.length + players.length + 5 * WIDTH) > CACHE_BUDGET) this.known.clear()
  }

  at(from: Committed, actions: readonly number[], turn: number): CachedState {
    const words = [turn >> 16, turn & 0xffff]
    for (let action = 0; action < from.length; action++) {
      if ((action & 15) === 0) words.push(0)
      words[2 + (action >> 4)] |= from[action] << (action & 15)
    }
    for (const action of actions) words[2 + (action >> 4)] |= 1 << (action & 15)
    const key = String.fromCharCode(...words)
    let cached = this.known.get(key)
    if (!cached) {
      cached = { committed: commit(from, actions), turn, estimate: undefined, offers: undefined }
      this.known.set(key, cached)
    }
    return cached
  }

  evaluate(cached: CachedState): Estimate {
    return (cached.estimate ??= this.value.evaluate(cached.committed, cached.turn))
  }

  /** The offers worth valuing, given the state that a pass leads to. */
  offersAt(cached: CachedState, passed: CachedState): Candidate[] {
    const generate = (): Candidate[] =>
      this.generator.generate(
        cached.committed,
        proposerAt(this.negotiation, cached.turn),
        () => this.evaluate(passed),
        WIDTH,
      )
    return passed.turn === cached.turn + 1 ? (cached.offers ??= generate()) : generate()
  }
}
