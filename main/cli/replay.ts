import { makeEpisodeFile, transcribe } from '../../engine/core/episode-file'
import { familyOf } from '../../engine/games'
import { readEpisode } from '../../experiments/formats/episode'
import { loadTrunk } from '../../experiments/store/branches'
import { isPath, notify, withStore, type StoreOption } from './inputs'
import { print, printJson, type OutOption } from './output'

export async function showEpisode(
  given: string,
  options: StoreOption & OutOption & { json?: boolean; calls?: boolean },
): Promise<void> {
  if (options.calls) return (await import('./calls')).printCalls(given, options)
  const episode = await (isPath(given)
    ? readEpisode(given)
    : withStore(options, (store) => loadTrunk(store, given)))
  if (episode.pending) notify(['The move that awaits its answer is left out, since its turn is not over.'])
  const family = familyOf(episode)
  await (options.json
    ? printJson(makeEpisodeFile(family, episode), options)
    : print(transcribe(family, episode), options))
}
