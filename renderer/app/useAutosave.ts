import { shallowRef, type ShallowRef } from 'vue'

export interface Autosave {
  /** Saves as soon as the save before it is done. A newer one with the same key takes its place meanwhile. */
  save: (key: unknown, write: () => Promise<unknown>) => void
  settled: () => Promise<void>
  error: ShallowRef<Error | null>
}

/** Saves on every change, with no delay in which closing the window could lose one. */
export function useAutosave(): Autosave {
  const waiting = new Map<unknown, () => Promise<unknown>>()
  const error = shallowRef<Error | null>(null)
  let last = Promise.resolve()

  async function writeNewest(key: unknown): Promise<void> {
    const write = waiting.get(key)
    waiting.delete(key)
    await write?.().then(
      () => (error.value = null),
      (failure: Error) => (error.value = failure),
    )
  }

  return {
    save(key, write) {
      waiting.set(key, write)
      last = last.then(() => writeNewest(key))
    },
    settled: () => last,
    error,
  }
}
