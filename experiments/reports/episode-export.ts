import type { Store } from '../store/database'
import { episodeRows, type EpisodeRows } from '../store/episode-rows'
import type { Sweep } from '../store/sweeps'
import { tableParquet } from './parquet'
import { episodesCsv } from './result-csv'
import { tidyTable, type TidyTable } from './tidy-tables'
import { messagesCsv, transcriptsJsonl, transcriptsText } from './transcripts'

function* episodesJsonl({ pages }: Pick<EpisodeRows, 'pages'>): Iterable<string> {
  for (const page of pages) yield page.map((row) => `${JSON.stringify(row)}\n`).join('')
}

const TABLE_WRITERS = {
  csv: ({ types, pages, lists }: TidyTable, table: string) =>
    episodesCsv({ columns: [...types.keys()], pages, lists }, { prose: table === 'calls' }),
  jsonl: episodesJsonl,
  parquet: tableParquet,
}

const TRANSCRIPT_WRITERS = {
  transcripts: transcriptsText,
  'transcripts-jsonl': transcriptsJsonl,
  'messages-csv': messagesCsv,
}

type TableFormat = keyof typeof TABLE_WRITERS
export type EpisodeFormat = TableFormat | keyof typeof TRANSCRIPT_WRITERS

export const TABLE_FORMATS = Object.keys(TABLE_WRITERS) as TableFormat[]
export const EPISODE_FORMATS = [...TABLE_FORMATS, ...Object.keys(TRANSCRIPT_WRITERS)] as EpisodeFormat[]

const isTableFormat = (format: EpisodeFormat): format is TableFormat => format in TABLE_WRITERS

/** A table that the sweep's family lacks is refused at once. The rows are read as the pieces are taken. */
export const exportPieces = (
  store: Store,
  sweep: Sweep,
  { table = 'episodes', format, timing }: { table?: string; format: EpisodeFormat; timing?: boolean },
): Iterable<string> | Iterable<Uint8Array> =>
  isTableFormat(format)
    ? TABLE_WRITERS[format](tidyTable(store, sweep, table, { timing }), table)
    : TRANSCRIPT_WRITERS[format](episodeRows(store, sweep, { timing }), store)

/** For a measure's answers, whose reasons are prose. */
export const ANSWER_WRITERS = {
  csv: (rows: Pick<EpisodeRows, 'columns' | 'pages'>) => episodesCsv(rows, { prose: true }),
  jsonl: episodesJsonl,
}
