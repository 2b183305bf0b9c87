import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { InputError, inSource } from '../../engine/input/errors'
import { describeImport, PACK_ENDING, type Imported } from '../../engine/input/pack-file'
import * as schema from '../../engine/input/schema'
import { readEpisode } from '../../experiments/formats/episode'
import { importSet } from '../../experiments/run/sets'
import type { Store } from '../../experiments/store/database'
import { importPack } from '../../experiments/store/packs/import'
import { packThreads } from '../../experiments/store/packs/threads'
import { builtFile } from '../scripts'
import { parseFlag, readEach, withStore, type StoreOption } from './inputs'
import { printLine } from './output'
import { holdsPack } from './pack'

/** A folder stands for the episode files and packs that lie directly in it, since not every shell expands `*`. */
function filesAt(path: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path]
  const files = readdirSync(path)
    .filter((name) => !name.startsWith('.') && (/\.(json|ya?ml)$/i.test(name) || name.endsWith(PACK_ENDING)))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
  if (files.length === 0)
    throw new InputError('This folder holds no JSON or YAML file, and no pack. Name the one that does.', path)
  return files.map((name) => join(path, name))
}

async function importerOf(files: string[], name?: string): Promise<(store: Store) => Promise<Imported>> {
  const pack = files.find((path) => path.endsWith(PACK_ENDING) || inSource(path, () => holdsPack(path)))
  if (pack !== undefined) {
    if (files.length > 1) throw new InputError('A pack is a whole sweep. Import it by itself.', pack)
    // The threads that check a large pack keep the cores busy, and collectors that share out their work only wait for them.
    setFlagsFromString('--no-parallel-scavenge')
    // What has been checked and written is garbage, which V8 would let grow to several times the heap in use.
    setFlagsFromString('--heap-growing-percent=50')
    return (store) => importPack(store, pack, { name, helpers: packThreads(builtFile('pack-thread.js')) })
  }
  const read = await readEach(files, async (fileName) => ({ fileName, episode: await readEpisode(fileName) }))
  if (name === undefined) throw new InputError('--name: Episode files are imported as a set. Give it a name.')
  return async (store) => ({ name, ...(await importSet(store, name, read)) })
}

export async function importFiles(given: string[], options: StoreOption & { name?: string }): Promise<void> {
  const importer = await importerOf(
    given.flatMap(filesAt),
    parseFlag('--name', schema.name.optional(), options.name),
  )
  await printLine(describeImport(await withStore(options, importer, { create: true })))
}
