import { InputError } from '../../engine/input/errors'
import { choice } from '../../engine/input/schema'
import { plural } from '../../engine/input/words'
import { EPISODE_FORMATS, exportPieces, TABLE_FORMATS } from '../../experiments/reports/episode-export'
import { TABLE_NAMES } from '../../experiments/reports/tidy-tables'
import type { Pieces } from '../chunks'
import { notify, parseFlag, sweepWithMetrics, withStore, type StoreOption } from './inputs'
import { print, type OutOption } from './output'

interface ExportFlags extends StoreOption, OutOption {
  table?: string
  format?: string
  timing?: boolean
}

/** Without --format, a file whose name says Parquet must not get CSV. A table's file can say JSON Lines too. */
function formatOf({ format, table, out = '' }: ExportFlags): string {
  if (format !== undefined) return format
  return /\.parquet$/i.test(out) ? 'parquet' : table !== undefined && /\.jsonl$/i.test(out) ? 'jsonl' : 'csv'
}

export const exportSweep = (name: string, flags: ExportFlags): Promise<void> =>
  writeExport(name, flags, (pieces) => print(pieces, flags))

export async function writeExport(
  name: string,
  flags: ExportFlags,
  write: (pieces: Pieces) => unknown,
): Promise<void> {
  const formats = flags.table === undefined ? EPISODE_FORMATS : TABLE_FORMATS
  const format = parseFlag('--format', choice(formats), formatOf(flags))
  const table = parseFlag('--table', choice(TABLE_NAMES), flags.table ?? 'episodes')
  if (flags.timing && table !== 'episodes')
    throw new InputError('--timing: Only the table of episodes has their seconds. Leave it out.')
  if (format === 'parquet' && flags.out === undefined && process.stdout.isTTY)
    throw new InputError('--format: Parquet is not text. Name a file with --out.')
  await withStore(flags, async (store) => {
    const sweep = await sweepWithMetrics(store, name)
    const pieces = exportPieces(store, sweep, { table, format, timing: flags.timing })
    const unplayed = sweep.planned - sweep.done - sweep.failed
    if (unplayed > 0)
      notify([`The sweep is ${sweep.state}. The export lacks ${plural(unplayed, 'unplayed episode')}.`])
    if (sweep.failed > 0 && table !== 'episodes' && table !== 'calls')
      notify([`This table has no rows for ${plural(sweep.failed, 'failed episode')}.`])
    await write(pieces)
  })
}
