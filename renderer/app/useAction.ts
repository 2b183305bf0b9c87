import { useMessage } from 'naive-ui'
import { computed, ref, type ComputedRef } from 'vue'
import { messageOf } from '../../engine/input/errors'

export interface Action {
  /** Gives undefined if the work failed, once the user has been told why. */
  attempt: <Result>(work: () => Result | Promise<Result>) => Promise<Result | undefined>
  busy: ComputedRef<boolean>
}

/** For what a button does. */
export function useAction(): Action {
  const message = useMessage()
  const pending = ref(0)
  return {
    busy: computed(() => pending.value > 0),
    async attempt(work) {
      pending.value++
      try {
        return await work()
      } catch (error) {
        message.error(messageOf(error), { closable: true, duration: 10_000, keepAliveOnHover: true })
        return undefined
      } finally {
        pending.value--
      }
    },
  }
}
