import * as schema from '../../engine/schema'
import { plural, quote } from '../../engine/words'
import { readEpisode } from '../../experiments/formats/episode'
import { importSet, type FiledEpisode } from '../../experiments/store/sets'
import { parseFlag, withStore, type StoreOption } from './inputs'

export async function importEpisodes(
  files: string[],
  options: StoreOption & { name: string },
): Promise<void> {
  const name = parseFlag('--name', schema.name, options.name)
  const read: FiledEpisode[] = []
  for (const fileName of files) read.push({ fileName, episode: await readEpisode(fileName) })
  const { added, skipped } = await withStore(options, (store) => importSet(store, name, read), {
    create: true,
  })
  console.log(
    `Imported ${plural(added, 'episode')} into ${quote(name)}.` +
      (skipped > 0 ? ` It already had ${plural(skipped, 'other')}.` : ''),
  )
}
