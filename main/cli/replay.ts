import { makeEpisodeFile, transcribe } from '../../engine/core/episode-file'
import { readEpisode } from '../../experiments/formats/episode'
import { loadTrunk } from '../../experiments/store/branches'
import { isPath, withStore, type StoreOption } from './inputs'

export async function replay(
  given: string,
  options: StoreOption & { json?: boolean; calls?: boolean },
): Promise<void> {
  if (options.calls) return (await import('./calls')).printCalls(given, options)
  const episode = await (isPath(given)
    ? readEpisode(given)
    : withStore(options, (store) => loadTrunk(store, given)))
  process.stdout.write(
    options.json ? `${JSON.stringify(await makeEpisodeFile(episode), null, 2)}\n` : await transcribe(episode),
  )
}
