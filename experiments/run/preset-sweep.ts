import { isEqual, omit } from 'es-toolkit'
import { InputError } from '../../engine/input/errors'
import type { Plan } from '../spec/plan'
import { PRESETS } from '../spec/presets'
import { resolveSpec, writeSpec } from '../spec/resolve'
import { parseSpec } from '../spec/spec'
import type { Store } from '../store/database'
import { getSweep, specsOf, sweepIdNamed } from '../store/sweeps'
import { shelfOf } from './shelf'

type Fields = Record<string, unknown>

/** With the defaults of any keys that came after it was recorded. Null if it seats the user's agents. */
function upToDate(store: Store, recorded: object): object | null {
  const shelf = omit(shelfOf(store, '.'), ['withOwnAgents'])
  try {
    return writeSpec('', resolveSpec(parseSpec(recorded, shelf), shelf))
  } catch (error) {
    if (error instanceof InputError) return null
    throw error
  }
}

/**
 * Whether a preset's plan may be stored under this name: it is free, or the preset was run under it before.
 * That run may have differed in the `adjustable` keys.
 */
export function suitsPreset(store: Store, name: string, plan: Plan, adjustable: string[] = []): boolean {
  const id = sweepIdNamed(store, name)
  if (id === undefined) return true
  const { needsData, takesData, needsModel } = PRESETS.find((preset) => preset.name === plan.name)!
  const essence = (spec: object): Fields => ({
    ...omit(spec as Fields, ['name', ...adjustable, ...(needsModel ? ['agents'] : [])]),
    // A data folder decides which stored games there are.
    games: (spec as { games: Fields[] }).games
      .filter((entry) => !((needsData || takesData) && 'stored' in entry))
      .map((entry) => omit(entry, adjustable)),
  })
  return specsOf(store, getSweep(store, id)).some(({ spec }) => {
    const recorded = upToDate(store, needsModel ? omit(spec as Fields, ['agents']) : spec)
    return recorded !== null && isEqual(essence(recorded), essence(plan.spec))
  })
}
