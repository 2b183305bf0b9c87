import { isMapping } from './schema'
import { nameFinder } from './words'

/** The key of `base` that a person means by `typed`, or else `typed` itself. */
export function keyIn(base: object, typed: string): string {
  const keys = Object.keys(base)
  return keys[nameFinder(keys)(typed)] ?? typed
}

/** Whether a mapping has this key, in any letter case. */
export const hasKey = (data: unknown, key: string): boolean =>
  isMapping(data) && Object.hasOwn(data, keyIn(data, key))

/** Lays `changes` over `base`. Mappings merge key by key; lists and plain values are replaced. */
export function mergeOver(base: unknown, changes: unknown): unknown {
  if (!isMapping(base) || !isMapping(changes)) return changes ?? base
  const merged = new Map(Object.entries(base))
  for (const [typed, change] of Object.entries(changes)) {
    const key = keyIn(base, typed)
    merged.set(key, mergeOver(merged.get(key), change))
  }
  return Object.fromEntries(merged)
}

/** Exports join a nested name with dots, and a spec may do the same. */
export function nested(params: Record<string, unknown>): unknown {
  return Object.entries(params).reduce<unknown>(
    (all, [name, value]) =>
      mergeOver(
        all,
        name.split('.').reduceRight((inner, key) => ({ [key]: inner }), value),
      ),
    {},
  )
}
