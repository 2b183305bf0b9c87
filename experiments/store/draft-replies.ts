// A model's replies to a draft from papers, kept until the draft is finished.
import type { Completion } from '../../engine/core/models'
import type { Store } from './database'

export function keptReply(store: Store, key: string): Completion | undefined {
  const json = store.value<string>('SELECT completion FROM draft_replies WHERE key = ?', key)
  return json === undefined ? undefined : (JSON.parse(json) as Completion)
}

export function keepReply(store: Store, key: string, completion: Completion): void {
  const sql = 'INSERT OR REPLACE INTO draft_replies VALUES (?, ?)'
  store.write(() => store.run(sql, key, JSON.stringify(completion)))
}

export function forgetReplies(store: Store, keys: readonly string[]): void {
  store.write(() => keys.forEach((key) => store.run('DELETE FROM draft_replies WHERE key = ?', key)))
}
