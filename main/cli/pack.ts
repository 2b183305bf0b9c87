import { createWriteStream, existsSync, statSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { InputError } from '../../engine/input/errors'
import { asFileName, isPackStart, GZIP_START, PACK_ENDING } from '../../engine/input/pack-file'
import { plural, quote } from '../../engine/input/words'
import { readStart } from '../../experiments/formats/document'
import { writePack } from '../../experiments/formats/pack'
import { packLines } from '../../experiments/store/packs/lines'
import { notify, sweepWithMetrics, withStore, type StoreOption } from './inputs'

export const holdsPack = (path: string): boolean =>
  existsSync(path) && statSync(path).isFile() && isPackStart(readStart(path, GZIP_START.length))

/** The file gets its name only once it is whole, so that a fault never costs an earlier pack. */
async function writeWhole(path: string, chunks: Iterable<Uint8Array>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`
  try {
    await pipeline(chunks, createWriteStream(partial, { flush: true }))
    await rename(partial, path)
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {})
    const { code, syscall } = cause as NodeJS.ErrnoException
    if (!syscall) throw cause
    if (syscall === 'open')
      throw new InputError(
        `The pack cannot be written here (${code}). Give --out a file in a writable folder.`,
        path,
      )
    throw new Error(
      `${path}: The pack could not be finished (${code}). Free some space, or give --out another disk.`,
      { cause },
    )
  }
}

export const pack = (name: string, flags: StoreOption & { out?: string }): Promise<void> =>
  withStore(flags, async (store) => {
    const sweep = await sweepWithMetrics(store, name)
    const path = flags.out ?? asFileName(sweep.name + PACK_ENDING)
    if (existsSync(path) && !holdsPack(path))
      throw new InputError(
        'This exists and is not a pack, so it is left alone. Give --out another file.',
        path,
      )
    const stored = sweep.done + sweep.failed
    if (stored < sweep.planned)
      notify([
        `The sweep is ${sweep.state}. Whoever imports it can resume its ${plural(sweep.planned - stored, 'unplayed episode')}.`,
      ])
    await writeWhole(path, writePack(packLines(store, sweep.id)))
    console.log(`Packed ${plural(stored, 'episode')} of ${quote(sweep.name)} into ${path}.`)
  })
