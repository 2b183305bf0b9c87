import { inject, provide, type InjectionKey } from 'vue'
import { ConflictError, InputError } from '../../../engine/input/errors'
import { nameFinder, quote } from '../../../engine/input/words'
import type { OutputOf } from '../../../main/api/types'
import { useCall, type Called } from '../../app/api'

export type Settings = OutputOf<'readSettings'>

/** Waits for a change, and then reads the settings again. */
type Saver = (change: Promise<unknown>) => Promise<void>

const SAVER: InjectionKey<Saver> = Symbol('settings')

export function provideSettings(): Called<Settings> {
  const read = useCall('readSettings', () => ({}))
  provide(SAVER, (change) => change.then(read.reload))
  return read
}

export const useSaver = (): Saver => inject(SAVER)!

/** Saves in place of the version that a form was opened on. If that is gone, it asks, and a second save replaces any. */
export function useReplacer(
  what: string,
  opened: string,
): (change: (replaces?: string) => Promise<unknown>) => Promise<void> {
  const saved = useSaver()
  let replaces: string | undefined = opened
  return async (change) => {
    try {
      await saved(change(replaces))
    } catch (error) {
      if (!(error instanceof ConflictError)) throw error
      replaces = undefined
      await saved(Promise.resolve())
      throw new Error(
        `This ${what} was changed elsewhere. Save again to replace it with yours, or Cancel to keep it.`,
        { cause: error },
      )
    }
  }
}

/** Saving replaces an entry of the same name, which a form that adds one must not do unasked. */
export function checkNew(name: string, entries: readonly { name: string }[]): void {
  if (nameFinder(entries.map((entry) => entry.name))(name) >= 0)
    throw new InputError(`${quote(name)} is there already. Edit it, or choose another name.`)
}
