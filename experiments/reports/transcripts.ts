// What was done and said in every episode of a sweep. One episode is held at a time.
import { pick } from 'es-toolkit'
import { filedMessages, transcribe } from '../../engine/core/episode-file'
import { agentAt, describeAgent } from '../../engine/core/lineup'
import { replay } from '../../engine/core/play'
import { familyOf } from '../../engine/games'
import { printableLines } from '../../engine/input/words'
import type { Store } from '../store/database'
import type { EpisodeRow, EpisodeRows } from '../store/episode-rows'
import { loadEpisode, type StoredEpisode } from '../store/episodes'
import { episodesCsv } from './result-csv'

/** Grading takes up to seconds for each episode. */
const UNGRADED = { graded: false }

/** An episode that failed has no record. */
function* withRecords({ pages }: EpisodeRows, store: Store): Iterable<[EpisodeRow, StoredEpisode | null]> {
  for (const page of pages)
    for (const row of page)
      yield [row, row.status === 'done' ? loadEpisode(store, String(row.episode)) : null]
}

export function* transcriptsText(rows: EpisodeRows, store: Store): Iterable<string> {
  for (const [row, episode] of withRecords(rows, store)) {
    yield printableLines([`=== Episode ${String(row.episode)}, repeat ${String(row.repeat)} ===`])
    yield episode
      ? transcribe(familyOf(episode), episode, UNGRADED)
      : printableLines([`It failed: ${String(row.error)}`])
    yield '\n'
  }
}

export function* transcriptsJsonl(rows: EpisodeRows, store: Store): Iterable<string> {
  for (const [row, episode] of withRecords(rows, store)) {
    const played = episode && replay(familyOf(episode), episode)
    // Under a key of their own, since a measure could well be called "turns" or "messages".
    const transcript = played && {
      turns: played.match.account(played, UNGRADED).turns,
      messages: filedMessages(played),
    }
    yield `${JSON.stringify({ ...row, transcript })}\n`
  }
}

export function messagesCsv(rows: EpisodeRows, store: Store): Iterable<string> {
  const naming = [...new Set(['episode', 'agent', 'seed', 'repeat', ...rows.axes])]
  function* pages(): Iterable<EpisodeRow[]> {
    for (const [row, episode] of withRecords(rows, store)) {
      if (!episode?.messages) continue
      const family = familyOf(episode)
      const { match, states, messages } = replay(family, episode)
      yield messages.map(({ turn, from, to, text }) => ({
        ...pick(row, naming),
        turn: turn + 1,
        round: match.talk?.roundOf?.(states.at(-1), turn) ?? null,
        speaker: from,
        speaker_agent: describeAgent(family.spec.agents, agentAt(episode, turn, from)),
        to: to ? JSON.stringify(to) : null,
        text,
      }))
    }
  }
  const columns = [...naming, 'turn', 'round', 'speaker', 'speaker_agent', 'to', 'text']
  return episodesCsv({ columns, pages: pages() }, { prose: true })
}
