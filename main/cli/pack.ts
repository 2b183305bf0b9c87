import { existsSync, statSync } from 'node:fs'
import { InputError } from '../../engine/input/errors'
import { asFileName, isPackStart, GZIP_START, PACK_ENDING } from '../../engine/input/pack-file'
import { plural, quote } from '../../engine/input/words'
import { readStart } from '../../experiments/formats/document'
import { writePack } from '../../experiments/formats/pack'
import { packLines } from '../../experiments/store/packs/lines'
import { notify, sweepWithMetrics, withStore, type StoreOption } from './inputs'
import { checkOut, print, printLine, type OutOption } from './output'

export const holdsPack = (path: string): boolean =>
  existsSync(path) && statSync(path).isFile() && isPackStart(readStart(path, GZIP_START.length))

export const pack = (name: string, flags: StoreOption & OutOption): Promise<void> =>
  withStore(flags, async (store) => {
    const sweep = await sweepWithMetrics(store, name)
    const path = flags.out ?? asFileName(sweep.name + PACK_ENDING)
    if (existsSync(path) && !holdsPack(path))
      throw new InputError(
        'This exists and is not a pack, so it is left alone. Give --out another file.',
        path,
      )
    checkOut(path)
    const stored = sweep.done + sweep.failed
    if (stored < sweep.planned)
      notify([
        `The sweep is ${sweep.state}. Whoever imports it can resume its ${plural(sweep.planned - stored, 'unplayed episode')}.`,
      ])
    await print(writePack(packLines(store, sweep.id)), { out: path })
    await printLine(`Packed ${plural(stored, 'episode')} of ${quote(sweep.name)} into ${path}.`)
  })
