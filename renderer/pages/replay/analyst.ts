import { useTimeoutFn } from '@vueuse/core'
import { onScopeDispose, ref, shallowRef, watch, type Ref, type ShallowRef } from 'vue'
import type { TaskOutcome, Tasks } from './serve-tasks'
import type { TASKS } from './worker'

/** A task that is no longer wanted may finish within this time, since that is cheaper than a new worker. */
const GRACE_MS = 400

type ResultOf<Task extends Tasks[string]> = Awaited<ReturnType<Task>>

/** Starts a worker that serves these tasks. */
export interface TaskWorker<Table extends Tasks> {
  start(): Worker
  /** Never set: it carries the tasks' types. */
  tasks?: Table
}

export const REPLAY_WORKER: TaskWorker<typeof TASKS> = {
  start: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
}

export interface Analyst<Table extends Tasks> {
  busy: Ref<boolean>
  /** One task at a time: another cancels it. Gives undefined if it is cancelled. */
  run: <Name extends keyof Table>(
    name: Name,
    ...inputs: Parameters<Table[Name]>
  ) => Promise<ResultOf<Table[Name]> | undefined>
  cancel: () => void
}

/** A worker of the caller's own. The engine never yields, so cancelling ends the worker. */
export function useAnalyst<Table extends Tasks>(kind: TaskWorker<Table>): Analyst<Table> {
  const busy = ref(false)
  let worker: Worker | undefined
  let abandon = (): void => {}

  function end(): void {
    worker?.terminate()
    worker = undefined
    busy.value = false
    abandon()
  }

  const cancel = (): void => (busy.value ? end() : undefined)

  function run<Name extends keyof Table>(
    name: Name,
    ...inputs: Parameters<Table[Name]>
  ): Promise<ResultOf<Table[Name]> | undefined> {
    cancel()
    return new Promise((resolve, reject) => {
      abandon = () => resolve(undefined)
      worker ??= kind.start()
      worker.onmessage = ({ data }: MessageEvent<TaskOutcome>) => {
        busy.value = false
        if ('result' in data) resolve(data.result as ResultOf<Table[Name]>)
        else reject(new Error(data.failure))
      }
      worker.onerror = () => {
        reject(new Error('The analysis stopped unexpectedly. Try again.'))
        end()
      }
      worker.postMessage([name, inputs])
      busy.value = true
    })
  }

  onScopeDispose(end)
  return { busy, run, cancel }
}

export interface Analysis<Result> {
  /** Always for the present inputs, and null until it is known. */
  result: ShallowRef<Result | null>
  error: ShallowRef<Error | null>
  busy: Ref<boolean>
  cancel: () => void
  retry: () => void
}

/**
 * Runs a task whenever one of its inputs becomes another value. Null inputs run nothing. A result that
 * depends on an episode alone is kept, so that going back to a line does not solve it again.
 */
export function useAnalysis<Table extends Tasks, Name extends keyof Table>(
  kind: TaskWorker<Table>,
  name: Name,
  inputs: () => Parameters<Table[Name]> | null,
): Analysis<ResultOf<Table[Name]>> {
  const analyst = useAnalyst(kind)
  const result = shallowRef(null) as ShallowRef<ResultOf<Table[Name]> | null>
  const error = shallowRef<Error | null>(null)
  const busy = ref(false)
  const grace = useTimeoutFn(analyst.cancel, GRACE_MS, { immediate: false })
  const kept = new WeakMap<object, ResultOf<Table[Name]> | undefined>()
  let wanted: Parameters<Table[Name]> | null = null

  async function catchUp(): Promise<void> {
    busy.value = true
    for (let asked = wanted; asked; asked = asked === wanted ? null : wanted) {
      const [outcome] = await Promise.allSettled([analyst.run(name, ...asked)])
      grace.stop()
      if (outcome.status === 'fulfilled' && asked.length === 1) kept.set(asked[0], outcome.value)
      if (asked !== wanted) continue
      if (outcome.status === 'fulfilled') result.value = outcome.value ?? null
      else error.value = outcome.reason as Error
    }
    busy.value = false
  }

  function retry(): void {
    const now = inputs()
    result.value = (now && kept.get(now[0])) ?? null
    error.value = null
    wanted = result.value ? null : now
    if (!busy.value) void catchUp()
    else if (!grace.isPending.value) grace.start()
  }

  function cancel(): void {
    wanted = null
    analyst.cancel()
  }

  watch(
    inputs,
    (now, before) => {
      if (!now || !before || now.some((input, i) => input !== before[i])) retry()
    },
    { immediate: true },
  )
  onScopeDispose(cancel)
  return { result, error, busy, cancel, retry }
}
