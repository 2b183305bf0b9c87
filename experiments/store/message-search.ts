// Searches what was said. Every message is read, since SQLite knows the letter case of ASCII alone.
import type { Message } from '../../engine/core/talk'
import { excerptOf, foldText, type Excerpt } from '../../engine/input/phrase'
import type { Store } from './database'

const CONTEXT = 120

export interface MessageHit extends Omit<Message, 'text'>, Excerpt {
  /** Of its episode or saved game. */
  key: string
  /** The first sweep that holds the episode, of those searched. Null for a saved game. */
  sweep: string | null
}

export interface MessageSearch {
  text: string
  /** Without one, every sweep and saved game. */
  sweep?: number
  offset: number
  count: number
}

export interface FoundMessages {
  hits: MessageHit[]
  /** Of all pages. An episode that several sweeps share counts once. */
  messages: number
  episodes: number
}

// A game that is under way is left out, since its players could read what they have not heard.
const SAVED_GAMES = `
  SELECT key, line ->> 'messages' AS messages FROM saved_games
  WHERE over AND messages IS NOT NULL AND @sweep IS NULL ORDER BY id`

const EPISODES = `
  SELECT key, messages FROM records CROSS JOIN episodes ON episodes.id = records.episode_id
  WHERE messages IS NOT NULL AND (@sweep IS NULL OR EXISTS (
    SELECT 1 FROM slots CROSS JOIN cells ON cells.id = cell_id WHERE slots.episode_id = episodes.id AND sweep_id = @sweep))
  ORDER BY records.episode_id`

const SWEEP_OF = `
  SELECT name FROM episodes JOIN slots ON episode_id = episodes.id JOIN cells ON cells.id = cell_id
  JOIN sweeps ON sweeps.id = sweep_id WHERE key = @key AND sweep_id = coalesce(@sweep, sweep_id) ORDER BY sweep_id`

/** In the order in which they were stored, so that a page stays as it is while a sweep runs. */
export function searchMessages(store: Store, { text, sweep, offset, count }: MessageSearch): FoundMessages {
  const [phrase, within] = [foldText(text).trim(), { sweep: sweep ?? null }]
  const page: (Message & { key: string })[] = []
  let [messages, episodes] = [0, 0]
  return store.read(() => {
    for (const sql of [SAVED_GAMES, EPISODES]) {
      for (const [key, json] of store.each<[string, string]>(sql, within)) {
        const found = (JSON.parse(json) as Message[]).filter((said) => foldText(said.text).includes(phrase))
        if (found.length > 0) episodes++
        for (const said of found) if (messages++ >= offset && page.length < count) page.push({ ...said, key })
      }
    }
    const hits = page.map(({ text, ...said }) => ({
      ...said,
      ...excerptOf(text, phrase, CONTEXT),
      sweep: store.value<string>(SWEEP_OF, { ...within, key: said.key }) ?? null,
    }))
    return { hits, messages, episodes }
  })
}
