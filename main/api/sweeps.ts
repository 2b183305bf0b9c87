import { z } from 'zod'
import { InputError } from '../../engine/input/errors'
import { MAX_NOTES } from '../../engine/input/limits'
import * as schema from '../../engine/input/schema'
import { writePack } from '../../experiments/formats/pack'
import { writeYaml } from '../../experiments/formats/spec-text'
import { combinedSpec, portableSpec } from '../../experiments/run/combine'
import { completeMetrics } from '../../experiments/run/rescore'
import { importPack } from '../../experiments/store/packs/import'
import { packLines } from '../../experiments/store/packs/lines'
import { packThreads } from '../../experiments/store/packs/threads'
import {
  deleteSweep,
  failuresOf,
  getSweep,
  renameSweep,
  setNotes,
  specsOf,
} from '../../experiments/store/sweeps'
import { builtFile } from '../scripts'
import { renameExtensions } from './draft-origins'
import { download, intake, query, rowId } from './procedure'

export const sweeps = {
  sweepDetails: query(z.object({ id: rowId }), ({ id }, { store }) => {
    const sweep = getSweep(store, id)
    const spec = combinedSpec(store, sweep)
    return {
      spec: spec && writeYaml(spec),
      versions: [...new Set(specsOf(store, sweep).map(({ productVersion }) => productVersion))],
      failures: failuresOf(store, id),
    }
  }),
  specFile: download(z.object({ id: rowId }), ({ id }, { store }) => {
    const spec = portableSpec(store, getSweep(store, id))
    if (!spec) throw new InputError('A set of imported episodes has no spec.')
    return [writeYaml(spec)]
  }),
  packFile: download(z.object({ id: rowId }), async ({ id }, { store }) => {
    await completeMetrics(store, id)
    return writePack(packLines(store, id))
  }),
  importPack: intake(z.object({ fileName: z.string() }), ({ fileName }, { store, path }) =>
    importPack(store, path, { fileName, helpers: packThreads(builtFile('pack-thread.js')) }),
  ),
  renameSweep: query(z.object({ id: rowId, name: schema.name }), ({ id, name }, { store }) =>
    store.write(() => {
      renameExtensions(store, getSweep(store, id).name, name)
      renameSweep(store, id, name)
    }),
  ),
  setNotes: query(
    z.object({
      id: rowId,
      notes: z.string().max(MAX_NOTES, 'Notes hold at most 100,000 characters. Shorten them.'),
      replaces: z.string().optional(),
    }),
    ({ id, notes, replaces }, { store }) => setNotes(store, id, notes, replaces),
  ),
  deleteSweep: query(z.object({ id: rowId }), ({ id }, { store }) => deleteSweep(store, id)),
}
