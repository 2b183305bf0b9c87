import type { EpisodeRows } from '../store/episode-rows'
import { episodesCsv } from './result-csv'

function* episodesJsonl({ pages }: EpisodeRows): Iterable<string> {
  for (const page of pages) yield page.map((row) => `${JSON.stringify(row)}\n`).join('')
}

export const EPISODE_WRITERS = { csv: episodesCsv, jsonl: episodesJsonl }
export const EPISODE_FORMATS = Object.keys(EPISODE_WRITERS) as (keyof typeof EPISODE_WRITERS)[]
