// What every board asks of the engine away from the window's thread.
import '../../app/no-eval'
import type { Episode, NamedEpisode } from '../../../engine/core/episode'
import { makeEpisodeFile, transcribe } from '../../../engine/core/episode-file'
import { play, progressOf, type Progress } from '../../../engine/core/play'
import type { Speech } from '../../../engine/core/talk'
import { familyOf } from '../../../engine/games'
import { quote } from '../../../engine/input/words'
import { serveTasks } from './serve-tasks'

const playOn = async (episode: Episode, move?: unknown, speech?: Speech): Promise<Progress> =>
  progressOf(await play(familyOf(episode), episode, { move, speech }))

export const TASKS = {
  playOn,
  async playOut(episode: NamedEpisode): Promise<NamedEpisode> {
    const { awaits, ...played } = await playOn(episode)
    if (awaits)
      throw new Error(`${quote(awaits.use)} has a seat, and plays only in a branch. Make one with What if.`)
    return { ...episode, ...played }
  },
  episodeFile: (episode: NamedEpisode): string =>
    `${JSON.stringify(makeEpisodeFile(familyOf(episode), episode), null, 2)}\n`,
  transcript: (episode: NamedEpisode): string => transcribe(familyOf(episode), episode),
}

serveTasks(TASKS)
