// All that the board asks of the engine away from the window's thread.
import type { Episode, NamedEpisode } from '../../../engine/core/episode'
import { makeEpisodeFile, transcribe } from '../../../engine/core/episode-file'
import type { Progress } from '../../../engine/core/family'
import { familyNamed } from '../../../engine/games'
import { COMMITMENT_TASKS } from '../../families/commitment/board/tasks'

const playOn = (episode: Episode, pending: unknown, move: unknown): Promise<Progress> =>
  familyNamed(episode.setup.family).records.playOn(episode, pending, move)

export const TASKS = {
  playOn,
  playOut: async (episode: NamedEpisode): Promise<NamedEpisode> => ({
    ...episode,
    ...(await playOn(episode, null, null)),
  }),
  episodeFile: async (episode: NamedEpisode): Promise<string> =>
    `${JSON.stringify(await makeEpisodeFile(episode), null, 2)}\n`,
  transcript: (episode: NamedEpisode): Promise<string> => transcribe(episode),
  ...COMMITMENT_TASKS,
}

export type TaskName = keyof typeof TASKS
export type TaskInputs<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>
export type TaskReply = { result: unknown } | { failure: string }
