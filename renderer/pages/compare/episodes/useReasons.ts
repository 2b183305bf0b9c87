// The judge's reasons behind one model-labelled figure of an episode list.
import { sortBy } from 'es-toolkit'
import { ref, shallowRef, type Ref, type ShallowRef } from 'vue'
import type { OutputOf } from '../../../../main/api/types'
import { call } from '../../../app/api'
import { useAction } from '../../../app/useAction'

export interface Reasons {
  measures: ShallowRef<OutputOf<'episodeMeasures'>>
  shown: Ref<boolean>
  /** The measure that gives this metric comes first. */
  show: (episode: string, metric: string) => Promise<void>
}

export function useReasons(): Reasons {
  const { attempt, busy } = useAction()
  const [measures, shown] = [shallowRef<OutputOf<'episodeMeasures'>>([]), ref(false)]
  async function show(key: string, metric: string): Promise<void> {
    if (busy.value) return
    const found = await attempt(() => call('episodeMeasures', { key }))
    if (!found) return
    measures.value = sortBy(found, [({ name }) => (metric.startsWith(name) ? -name.length : 0)])
    shown.value = true
  }
  return { measures, shown, show }
}
