import { useEventListener } from '@vueuse/core'
import { defineStore } from 'pinia'
import { reactive, watch } from 'vue'
import type { Sweep } from '../../../main/api/types'
import { call } from '../../app/api'
import { useSweeps } from '../../app/sweeps'
import { useAutosave } from '../../app/useAutosave'

export type Keeping = 'mine' | 'theirs' | 'both'

interface Edit {
  text: string
  /** The stored notes that it was typed over. */
  replaces: string
  error?: Error
}

/** Holds what was typed into a sweep's notes until the list of sweeps shows it, whether or not its box stays open. */
export const useNotes = defineStore('notes', () => {
  const sweeps = useSweeps()
  const edits = reactive(new Map<number, Edit>())
  const { save } = useAutosave()

  useEventListener('beforeunload', (event) => {
    if ([...edits.values()].some(({ text, replaces }) => text !== replaces)) event.preventDefault()
  })
  watch(
    () => sweeps.sweeps,
    () => [...edits.keys()].forEach((id) => sweeps.byId(id) ?? edits.delete(id)),
  )

  async function write(id: number): Promise<void> {
    const edit = edits.get(id)
    if (!edit) return
    const { text, replaces } = edit
    const error = await call('setNotes', { id, notes: text, replaces }).then(
      () => void (edit.replaces = text),
      (refusal: Error) => refusal,
    )
    await sweeps.reload()
    edit.error = error
    if (!error && edit.text === text) edits.delete(id)
  }

  function type({ id, notes }: Sweep, text: string): void {
    if (edits.has(id)) edits.get(id)!.text = text
    else edits.set(id, { text, replaces: notes })
    save(id, () => write(id))
  }

  const textOf = ({ id, notes }: Sweep): string => edits.get(id)?.text ?? notes
  const errorOf = ({ id }: Sweep): Error | undefined => edits.get(id)?.error

  /** Ends a conflict with the notes that `sweep` holds. */
  function settle(sweep: Sweep, keeping: Keeping): void {
    const { text, replaces } = edits.get(sweep.id)!
    edits.delete(sweep.id)
    if (keeping === 'theirs') return
    // An import adds to the end of what both versions started from, which need not be there twice.
    const added = sweep.notes.startsWith(`${replaces}\n`) ? sweep.notes.slice(replaces.length) : sweep.notes
    type(sweep, keeping === 'mine' ? text : `${text}\n\n${added.trimStart()}`)
  }

  return { textOf, errorOf, type, settle }
})
