// An episode as the board reads it, and how much of it the person at the keyboard may see.
import type { Episode } from '../../../../engine/core/episode'
import { agentOfSeat, isPerson, lineupAt } from '../../../../engine/core/lineup'
import type { Attempt } from '../../../../engine/games/bargaining/action'
import { matchOf } from '../../../../engine/games/bargaining/family'
import { isRedline, statesOf, type Match, type State } from '../../../../engine/games/bargaining/match'
import { visibleTo } from '../../../../engine/games/bargaining/platform/state'
import { NEUTRAL_ROLES } from '../../../../engine/games/bargaining/platform/view'

export interface Tale {
  episode: Episode
  match: Match
  /** Before each turn, and after the last. */
  states: State[]
  end: State
}

/** A turn, with its place in the record, from 1. */
export type Seen = Attempt & { turn: number }

/** What is on the board at the cursor. */
export interface Scene {
  match: Match
  state: State
  seen: Seen[]
  roles: readonly string[]
  /** The one seat whose private information may show. Null for an onlooker, who sees it all. */
  viewer: number | null
}

export function taleOf(episode: Episode): Tale {
  const match = matchOf(episode)
  const states = statesOf(match, episode.moves)
  return { episode, match, states, end: states.at(-1)! }
}

/** The seats that people hold in a game that is still under way. */
export function peopleIn({ episode, match, end }: Tale): number[] {
  const lineup = lineupAt(episode, episode.moves.length)
  return end.seat === null
    ? []
    : [0, 1].filter((seat) => isPerson(agentOfSeat(lineup, match.game.roles[seat])))
}

export function sceneOf({ match, states, end }: Tale, turn: number, viewer: number | null): Scene {
  const state = states[turn] ?? end
  const known = viewer === null || isRedline(match) ? end.attempts : visibleTo(match.game, end, viewer)
  const seen = state.attempts
    .map((attempt, index) => ({ ...attempt, turn: index + 1 }))
    .filter(
      (attempt, index) =>
        known.includes(end.attempts[index]) && (viewer === null || attempt.seat === viewer || !attempt.fault),
    )
  const neutral = viewer !== null && !isRedline(match) && match.neutralLabels
  return { match, state, seen, viewer, roles: neutral ? NEUTRAL_ROLES : match.game.roles }
}
