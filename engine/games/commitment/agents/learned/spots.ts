import { commit, type Committed } from '../../rules/game'
import { proposerAt, type Negotiation } from '../../rules/protocol'
import { Shortlist, type Candidate } from './shortlist'
import type { Appraisal, LearnedValue } from './value'

/** The most offers that are weighed in one state. */
export const WIDTH = 20
/** Roughly how many numbers the spots may hold before they are all forgotten. */
const CACHE_BUDGET = 4_000_000

/** A state with a turn to come. */
export interface Spot {
  committed: Committed
  turn: number
  appraisal: Appraisal | undefined
  offers: Candidate[] | undefined
}

/**
 * Remembers the learned value and the shortlist of each spot, since one turn's search meets many of the last
 * one's. That only saves time: a search is charged for every spot that it values, and finds the same without it.
 */
export class Spots {
  private readonly known = new Map<string, Spot>()
  private readonly shortlist: Shortlist

  constructor(
    readonly negotiation: Negotiation,
    readonly value: LearnedValue,
  ) {
    this.shortlist = new Shortlist(negotiation, value.prospects.scale)
  }

  /** Only between searches, since a search tells spots apart by identity. */
  tidy(): void {
    const { actions, players } = this.negotiation.game
    if (this.known.size * (actions.length + players.length + 5 * WIDTH) > CACHE_BUDGET) this.known.clear()
  }

  at(from: Committed, actions: readonly number[], turn: number): Spot {
    const words = [turn >> 16, turn & 0xffff]
    for (let action = 0; action < from.length; action++) {
      if ((action & 15) === 0) words.push(0)
      words[2 + (action >> 4)] |= from[action] << (action & 15)
    }
    for (const action of actions) words[2 + (action >> 4)] |= 1 << (action & 15)
    const key = String.fromCharCode(...words)
    let spot = this.known.get(key)
    if (!spot) {
      spot = { committed: commit(from, actions), turn, appraisal: undefined, offers: undefined }
      this.known.set(key, spot)
    }
    return spot
  }

  appraise(spot: Spot): Appraisal {
    return (spot.appraisal ??= this.value.appraise(spot.committed, spot.turn))
  }

  /** The offers worth valuing, given the spot that a pass leads to. */
  offersAt(spot: Spot, passed: Spot): Candidate[] {
    const draw = (): Candidate[] =>
      this.shortlist.draw(
        spot.committed,
        proposerAt(this.negotiation, spot.turn),
        () => this.appraise(passed),
        WIDTH,
      )
    return passed.turn === spot.turn + 1 ? (spot.offers ??= draw()) : draw()
  }
}
