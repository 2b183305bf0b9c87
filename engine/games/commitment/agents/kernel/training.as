// What the host can call of a learner's episode.
import { count } from './action-set'
import { Episode, Opponent, Seat } from './episode'
import { Bundles, Incidence, Negotiation } from './game'
import { LensName } from './lens'
import { List, Table } from './memory'

export { observe } from './observation'

export function newOpponent(
  bundles: Bundles,
  lens: LensName,
  published: bool,
  simulations: i32,
  exploration: f64,
  rootOfLog: Table<f64>,
): Opponent {
  return new Opponent(bundles, lens, published, simulations, exploration, rootOfLog)
}

export function newEpisode(
  incidence: Incidence,
  negotiation: Negotiation,
  opponent: Opponent,
  owners: List,
  player: i32,
  firstAction: i32,
  given: List,
): Episode {
  return new Episode(new Seat(incidence, negotiation, opponent, owners, player, firstAction), given)
}

export function maskOf(episode: Episode): Table<u8> {
  return episode.mask
}

/** Like the next, it returns whether the game is then over. */
export function startEpisode(episode: Episode): bool {
  episode.start()
  return episode.isOver
}

export function takeAction(episode: Episode, choice: i32): bool {
  episode.take(choice)
  return episode.isOver
}

export function learnersPayoff(episode: Episode): f64 {
  const seat = episode.seat
  const incidence = seat.incidence
  let total = 0.0
  for (let goal = 0; goal < incidence.goalCount; goal++) {
    const missing = count(seat.requires[goal] & ~episode.committed)
    const share = incidence.satisfaction[incidence.firstSatisfaction[goal] + missing]
    total += incidence.utility[goal * incidence.playerCount + seat.player] * share
  }
  return total
}
