import { makeEpisodeFile, transcribe } from '../../engine/core/episode-file'
import { familyOf } from '../../engine/games'
import { readEpisode } from '../../experiments/formats/episode'
import { loadTrunk } from '../../experiments/store/branches'
import { isPath, withStore, type StoreOption } from './inputs'

export async function showEpisode(
  given: string,
  options: StoreOption & { json?: boolean; calls?: boolean },
): Promise<void> {
  if (options.calls) return (await import('./calls')).printCalls(given, options)
  const episode = await (isPath(given)
    ? readEpisode(given)
    : withStore(options, (store) => loadTrunk(store, given)))
  process.stdout.write(
    options.json
      ? `${JSON.stringify(makeEpisodeFile(familyOf(episode), episode), null, 2)}\n`
      : transcribe(familyOf(episode), episode),
  )
}
