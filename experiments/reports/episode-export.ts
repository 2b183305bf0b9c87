import type { EpisodeRows } from '../store/episode-rows'
import { episodesCsv } from './result-csv'
import { messagesCsv, transcriptsJsonl, transcriptsText } from './transcripts'

function* episodesJsonl({ pages }: Pick<EpisodeRows, 'pages'>): Iterable<string> {
  for (const page of pages) yield page.map((row) => `${JSON.stringify(row)}\n`).join('')
}

export const EPISODE_WRITERS = {
  csv: (rows: EpisodeRows) => episodesCsv(rows),
  jsonl: episodesJsonl,
  transcripts: transcriptsText,
  'transcripts-jsonl': transcriptsJsonl,
  'messages-csv': messagesCsv,
}
export const EPISODE_FORMATS = Object.keys(EPISODE_WRITERS) as (keyof typeof EPISODE_WRITERS)[]

/** For a measure's answers, whose reasons are prose. */
export const ANSWER_WRITERS = {
  csv: (rows: Pick<EpisodeRows, 'columns' | 'pages'>) => episodesCsv(rows, { prose: true }),
  jsonl: episodesJsonl,
}
