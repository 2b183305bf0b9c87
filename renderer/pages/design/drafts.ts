import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import type { OutputOf } from '../../../main/api/types'
import { call } from '../../app/api'
import { useAutosave } from '../../app/useAutosave'

export type Draft = OutputOf<'listDrafts'>[number]

export const useDrafts = defineStore('drafts', () => {
  /** The last edited first, as of the last load. */
  const drafts = shallowRef<Draft[]>([])
  const { save, settled, error: notSaved } = useAutosave()

  async function load(): Promise<void> {
    await settled()
    drafts.value = await call('listDrafts', {})
  }

  function update(draft: Draft): void {
    drafts.value = drafts.value.map((other) => (other.id === draft.id ? draft : other))
    save(draft.id, () => call('saveDraft', draft))
  }

  async function discard(id: number): Promise<void> {
    await settled()
    await call('deleteDraft', { id })
  }

  return { drafts, notSaved, load, update, discard }
})
