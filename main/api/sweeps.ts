import { z } from 'zod'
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
import { query, rowId } from './procedure'

const MAX_NOTES = 100_000

export const sweeps = {
  sweepDetails: query(z.object({ id: rowId }), ({ id }, { store }) => ({
    specs: specsOf(store, getSweep(store, id)).map(({ spec, ...rest }) => ({
      ...rest,
      text: writeYaml(spec),
    })),
    failures: failuresOf(store, id),
  })),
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
