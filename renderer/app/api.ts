import { onScopeDispose, ref, shallowRef, watch, type Ref, type ShallowRef } from 'vue'
import { ConflictError, InputError } from '../../engine/input/errors'
import type { CallName, Failure, InputOf, IntakeName, OutputOf } from '../../main/api/types'

/** Throws an `InputError`, with the fields at fault, where the input is to blame. */
export const call = <Name extends CallName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> =>
  post(`/api/${name}`, 'application/json', JSON.stringify(input))

/** As `call`, with a file that the page never holds. */
export async function sendFile<Name extends IntakeName>(
  name: Name,
  input: InputOf<Name>,
  file: File,
): Promise<OutputOf<Name>> {
  const path = `/intake/${name}?${new URLSearchParams({ input: JSON.stringify(input) })}`
  if (!window.parley?.pathOf(file)) return post(path, 'application/octet-stream', file)
  const { status, json } = await window.parley.sendFile(path, file)
  return outputOf(new Response(json, { status }))
}

async function post<Output>(path: string, type: string, body: BodyInit): Promise<Output> {
  const response = await fetch(path, { method: 'POST', headers: { 'Content-Type': type }, body }).catch(
    () => {
      throw new Error('Parley has stopped answering. Start it again: what was stored is kept.')
    },
  )
  return outputOf(response)
}

async function outputOf<Output>(response: Response): Promise<Output> {
  if (response.ok) return (await response.json()) as Output
  if (response.status === 401)
    throw new Error('Parley was started again. Open the new address that it printed.')
  const { message, problems, source, conflict } = (await response.json()) as Failure
  if (conflict) throw new ConflictError(message)
  throw problems ? new InputError(problems, source) : new Error(message)
}

export interface Called<Output> {
  /** The last answer, which stays while the next is on its way. Null before the first, and after an error. */
  data: ShallowRef<Output | null>
  error: ShallowRef<Error | null>
  loading: Ref<boolean>
  reload: () => Promise<void>
}

/**
 * Calls whenever the input changes, or what `alsoOn` returns (a sweep's revision, say). A null input calls
 * nothing. One call is out at a time, so that quick changes do not pile up work.
 */
export function useCall<Name extends CallName>(
  name: Name,
  input: () => InputOf<Name> | null,
  alsoOn: () => unknown = () => null,
): Called<OutputOf<Name>> {
  const data = shallowRef(null) as ShallowRef<OutputOf<Name> | null>
  const error = shallowRef<Error | null>(null)
  const loading = ref(false)
  let wanted = false
  let running = Promise.resolve()

  async function catchUp(): Promise<void> {
    loading.value = true
    while (wanted) {
      wanted = false
      const asked = input()
      const sent = JSON.stringify(asked)
      const outcome = await Promise.allSettled([asked === null ? null : call(name, asked)]).then(
        ([settled]) => settled,
      )
      if (sent !== JSON.stringify(input())) continue
      data.value = outcome.status === 'fulfilled' ? outcome.value : null
      error.value = outcome.status === 'rejected' ? (outcome.reason as Error) : null
    }
    loading.value = false
  }

  function reload(): Promise<void> {
    wanted = true
    return loading.value ? running : (running = catchUp())
  }

  watch(() => JSON.stringify([input(), alsoOn()]), reload, { immediate: true })
  onScopeDispose(() => (wanted = false))
  return { data, error, loading, reload }
}
