const TOLERANCE = 1e-9

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null

/**
 * What a release gave that is now missing or different, each with its path. An object may have gained keys, but a
 * list keeps its length. Numbers may differ by one part in 10⁹, as they do between runtimes.
 */
export function differences(released: unknown, now: unknown, path = ''): string[] {
  if (isObject(released) && isObject(now) && Array.isArray(released) === Array.isArray(now)) {
    if (Array.isArray(released) && released.length !== now.length)
      return [`${path} had ${released.length} items, and has ${now.length}`]
    return Object.keys(released).flatMap((key) => differences(released[key], now[key], `${path}/${key}`))
  }
  const same =
    typeof released === 'number' && typeof now === 'number'
      ? Math.abs(released - now) <= TOLERANCE * Math.max(1, Math.abs(released))
      : released === now
  return same ? [] : [`${path} was ${JSON.stringify(released)}, and is ${JSON.stringify(now)}`]
}
