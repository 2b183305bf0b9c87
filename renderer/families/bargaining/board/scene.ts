// An episode as the board reads it, and how much of it the person at the keyboard may see.
import type { Episode } from '../../../../engine/core/episode'
import { historyOf } from '../../../../engine/core/machine'
import type { Move, Attempt } from '../../../../engine/games/bargaining/action'
import {
  isRedline,
  machineOf,
  negotiationOf,
  type Negotiation,
  type State,
} from '../../../../engine/games/bargaining/negotiation'
import { visibleTo } from '../../../../engine/games/bargaining/platform/state'
import { NEUTRAL_ROLES } from '../../../../engine/games/bargaining/platform/view'

export interface ReplayedEpisode {
  episode: Episode
  negotiation: Negotiation
  /** Before each turn, and after the last. */
  states: State[]
  end: State
}

/** A turn, with its place in the record, from 1. */
export type Seen = Attempt & { turn: number }

/** What is on the board at the cursor. */
export interface Scene {
  negotiation: Negotiation
  state: State
  seen: Seen[]
  roles: readonly string[]
  /** The one seat whose private information may show. Null for an onlooker, who sees it all. */
  viewer: number | null
}

export function replayEpisode(episode: Episode): ReplayedEpisode {
  const negotiation = negotiationOf(episode)
  const { states } = historyOf(machineOf(negotiation), episode.moves as Move[])
  return { episode, negotiation, states, end: states.at(-1)! }
}

export function sceneOf(
  { negotiation, states, end }: ReplayedEpisode,
  turn: number,
  viewer: number | null,
): Scene {
  const state = states[turn] ?? end
  const known =
    viewer === null || isRedline(negotiation) ? end.attempts : visibleTo(negotiation.game, end, viewer)
  const seen = state.attempts
    .map((attempt, index) => ({ ...attempt, turn: index + 1 }))
    .filter(
      (attempt, index) =>
        known.includes(end.attempts[index]) && (viewer === null || attempt.seat === viewer || !attempt.fault),
    )
  const neutral = viewer !== null && !isRedline(negotiation) && negotiation.neutralLabels
  return { negotiation, state, seen, viewer, roles: neutral ? NEUTRAL_ROLES : negotiation.game.roles }
}
