import { inject, provide, type InjectionKey } from 'vue'
import { InputError } from '../../../engine/input/errors'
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

/** Saving replaces an entry of the same name, which a form that adds one must not do unasked. */
export function checkNew(name: string, entries: readonly { name: string }[]): void {
  if (nameFinder(entries.map((entry) => entry.name))(name) >= 0)
    throw new InputError(`${quote(name)} is there already. Edit it, or choose another name.`)
}
