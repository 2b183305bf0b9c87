import '../../app/no-eval'
import type { Episode } from '../../../engine/core/episode'
import { messageOf } from '../../../engine/input/errors'
import { TASKS, type TaskName, type TaskReply } from './tasks'

let known: { json: string; game: object } | undefined

/** Each message brings a new copy of the game, and the engine remembers its work by the object. */
function withKnownGame(episode: Episode): Episode {
  const json = JSON.stringify(episode.game)
  if (known?.json !== json) known = { json, game: episode.game }
  return { ...episode, game: known.game }
}

/** Every task takes an episode first. */
type Inputs = [Episode, ...unknown[]]

async function answer(name: TaskName, [episode, ...rest]: Inputs): Promise<TaskReply> {
  try {
    return {
      result: await (TASKS[name] as (...inputs: unknown[]) => unknown)(withKnownGame(episode), ...rest),
    }
  } catch (error) {
    return { failure: messageOf(error) }
  }
}

self.onmessage = async ({ data }: MessageEvent<[TaskName, Inputs]>) => self.postMessage(await answer(...data))
