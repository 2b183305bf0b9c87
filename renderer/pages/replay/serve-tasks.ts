// The worker's end of `useAnalyst`.
import { isEqual } from 'es-toolkit'
import type { NamedEpisode } from '../../../engine/core/episode'
import { messageOf } from '../../../engine/input/errors'

/** Every task takes an episode first. */
export type Tasks = Record<string, (episode: NamedEpisode, ...inputs: never[]) => unknown>
export type TaskOutcome = { result: unknown } | { failure: string }

export function serveTasks(tasks: Tasks): void {
  let known: object | undefined
  self.onmessage = async ({ data }: MessageEvent<[string, [NamedEpisode, ...never[]]]>) => {
    const [name, [episode, ...inputs]] = data
    // Each message brings a new copy of the game, and the engine remembers its work by the object.
    const game = (known = isEqual(known, episode.game) ? known! : episode.game)
    try {
      self.postMessage({ result: await tasks[name]({ ...episode, game }, ...inputs) })
    } catch (error) {
      self.postMessage({ failure: messageOf(error) })
    }
  }
}
