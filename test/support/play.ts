// The engine's entry points, for tests that have an episode of a registered family in hand.
import type { Episode, NamedEpisode } from '../../engine/core/episode'
import * as episodeFile from '../../engine/core/episode-file'
import { gameFrom } from '../../engine/core/family'
import { drive, type Agent, type History, type Machine } from '../../engine/core/machine'
import { play, progressOf, type PlayOptions } from '../../engine/core/play'
import { familyOf } from '../../engine/games'
import type { PlannedCell } from '../../experiments/spec/plan'

export const playOn = async (episode: Episode, move?: unknown) =>
  progressOf(await play(familyOf(episode), episode, { move }))

export const makeEpisodeFile = (episode: NamedEpisode, options?: { graded: boolean }) =>
  episodeFile.makeEpisodeFile(familyOf(episode), episode, options)

export const transcribe = (episode: NamedEpisode, options?: { graded: boolean }) =>
  episodeFile.transcribe(familyOf(episode), episode, options)

/** Plays one episode of a planned cell, and scores it. */
export async function playCell(cell: Pick<PlannedCell, 'setup' | 'source'>, seed = 0, options?: PlayOptions) {
  const { setup, source } = cell
  const game = await gameFrom(familyOf(cell), source, seed)
  const opening = { origin: 'test', label: 'test', setup, seed, repeat: 0, game, moves: [] }
  const played = await play(familyOf(cell), opening, options)
  const episode: NamedEpisode = { ...opening, moves: progressOf(played).moves }
  return { episode, score: await played.match.score(played, setup) }
}

/** Drives a machine with an agent in each seat. */
export async function driveSeats<State, Move, View>(
  machine: Machine<State, Move, View>,
  seats: Agent<View, Move | null>[],
  from?: History<State, Move>,
) {
  const history = await drive(machine, (seat, state) => seats[seat].move(machine.observe(state, seat)), from)
  return { ...history, state: history.states.at(-1)! }
}
