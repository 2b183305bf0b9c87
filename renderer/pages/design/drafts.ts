import { useEventListener } from '@vueuse/core'
import { defineStore } from 'pinia'
import { shallowReactive, shallowRef } from 'vue'
import { ConflictError } from '../../../engine/input/errors'
import type { OutputOf } from '../../../main/api/types'
import { call } from '../../app/api'
import { useAutosave } from '../../app/useAutosave'

export type Draft = OutputOf<'listDrafts'>[number]

export const useDrafts = defineStore('drafts', () => {
  /** The last edited first, as of the last load. */
  const drafts = shallowRef<Draft[]>([])
  /** The text that the store is known to hold, which the next save replaces. */
  const saved = new Map<number, string>()
  /** The drafts that another window has changed too. They are not saved until the user chooses a version. */
  const conflicts = shallowReactive(new Map<number, ConflictError>())
  const { save, settled, error: notSaved } = useAutosave()

  useEventListener(
    'beforeunload',
    (event) => (conflicts.size > 0 || notSaved.value) && event.preventDefault(),
  )

  /** What was typed here stays, if it could not be saved or came while the list was on its way. */
  async function load(): Promise<void> {
    await settled()
    const asked = new Map(saved)
    const listed = await call('listDrafts', {})
    const unsaved = drafts.value.filter(({ id, text }) => conflicts.has(id) || asked.get(id) !== text)
    drafts.value = listed.map((draft) => {
      const own = unsaved.find(({ id }) => id === draft.id)
      if (!own) saved.set(draft.id, draft.text)
      return own ?? draft
    })
  }

  function update(draft: Draft): void {
    drafts.value = drafts.value.map((other) => (other.id === draft.id ? draft : other))
    save(draft.id, async () => {
      try {
        await call('saveDraft', { ...draft, replaces: saved.get(draft.id) })
        saved.set(draft.id, draft.text)
        conflicts.delete(draft.id)
      } catch (error) {
        if (!(error instanceof ConflictError)) throw error
        conflicts.set(draft.id, error)
      }
    })
  }

  function keepMine(draft: Draft): void {
    saved.delete(draft.id)
    update(draft)
  }

  async function takeTheirs({ id, text }: Draft): Promise<void> {
    await settled()
    conflicts.delete(id)
    saved.set(id, text)
    await load()
  }

  async function discard(id: number): Promise<void> {
    await settled()
    await call('deleteDraft', { id })
    conflicts.delete(id)
  }

  return { drafts, conflicts, notSaved, load, update, keepMine, takeTheirs, discard }
})
