import type { EpisodeRows } from '../store/episode-rows'
import { episodesCsv } from './result-csv'
import { messagesCsv, transcriptsJsonl, transcriptsText } from './transcripts'

function* episodesJsonl({ pages }: EpisodeRows): Iterable<string> {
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
