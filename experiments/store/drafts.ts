import { checkUnchanged } from '../../engine/input/errors'
import type { Store } from './database'

export interface Draft {
  id: number
  text: string
  folder: string
}

/** The last edited first. */
export const listDrafts = (store: Store): Draft[] =>
  store.rows('SELECT id, text, folder FROM drafts ORDER BY edited_at DESC, id DESC')

/** An untouched draft of the same text is used again, so that they do not pile up. */
export function createDraft(store: Store, text: string, folder: string): Draft {
  const same = store.value<number>('SELECT id FROM drafts WHERE text = ? AND folder = ?', text, folder)
  const sql = 'INSERT OR REPLACE INTO drafts (id, text, folder, edited_at) VALUES (?, ?, ?, ?)'
  const { lastInsertRowid } = store.run(sql, same ?? null, text, folder, new Date().toISOString())
  return { id: Number(lastInsertRowid), text, folder }
}

/**
 * `replaces` is the text that the writer last saw. A draft that another window has deleted meanwhile comes back, so
 * that no typing is lost.
 */
export function saveDraft(store: Store, { id, text, folder }: Draft, replaces?: string): void {
  store.write(() => {
    const stored = store.value<string>('SELECT text FROM drafts WHERE id = ?', id) ?? text
    if (stored !== text) checkUnchanged('This draft', stored, replaces)
    const sql = 'INSERT OR REPLACE INTO drafts (id, text, folder, edited_at) VALUES (?, ?, ?, ?)'
    store.run(sql, id, text, folder, new Date().toISOString())
  })
}

/** For a change that the user did not type, which must not make this the draft that they last worked on. */
export function rewriteDraft(store: Store, id: number, text: string): void {
  store.run('UPDATE drafts SET text = ? WHERE id = ?', text, id)
}

export function deleteDraft(store: Store, id: number): void {
  store.run('DELETE FROM drafts WHERE id = ?', id)
}
