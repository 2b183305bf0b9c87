import { z } from 'zod'
import { InputError } from '../../engine/errors'
import * as schema from '../../engine/schema'
import { writeYaml } from '../../experiments/formats/spec-text'
import {
  deleteSweep,
  failuresOf,
  getSweep,
  renameSweep,
  setNotes,
  specsOf,
} from '../../experiments/store/sweeps'
import { combinedSpec, portableSpec } from '../../experiments/sweeps/combine'
import { download, query, rowId } from './procedure'

const MAX_NOTES = 100_000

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
  renameSweep: query(z.object({ id: rowId, name: schema.name }), ({ id, name }, { store }) =>
    renameSweep(store, id, name),
  ),
  setNotes: query(
    z.object({
      id: rowId,
      notes: z.string().max(MAX_NOTES, 'Notes hold at most 100,000 characters. Shorten them.'),
    }),
    ({ id, notes }, { store }) => setNotes(store, id, notes),
  ),
  deleteSweep: query(z.object({ id: rowId }), ({ id }, { store }) => deleteSweep(store, id)),
}
