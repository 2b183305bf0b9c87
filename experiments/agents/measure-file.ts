// A measure of the user's own, as a function in a JavaScript or TypeScript file.
import { basename } from 'node:path'
import { inspect } from 'node:util'
import type { EpisodeFile } from '../../engine/core/episode-file'
import type { Definition } from '../../engine/core/measures/definition'
import { InputError } from '../../engine/input/errors'
import { plural, shorten } from '../../engine/input/words'
import { SCRIPT } from './lens-imports'
import { loadScript } from './script-file'
import { within } from './time-limit'

/** In seconds, to load the file, and for each episode. */
export const MEASURE_TIMEOUT = 10

export class Overdue extends Error {}

export interface MeasureFile {
  definition: Definition
  /** One value, or one for each seat. Throws what the function throws. */
  measure(episode: EpisodeFile, seats: readonly string[]): (number | null)[]
}

const show = (value: unknown): string => shorten(inspect(value, { breakLength: Infinity }), 80)

/** Undefined is refused, since a slip in a field's name would otherwise pass for "does not apply". */
function valueOf(given: unknown): number | null {
  if (given === null) return null
  if (typeof given === 'boolean' || Number.isFinite(given)) return Number(given)
  const cure = Array.isArray(given) ? ' For a value for each seat, export perSeat = true.' : ''
  throw new Error(`It returned ${show(given)}. Return a number, true, false or null.${cure}`)
}

export function loadMeasure(path: string, timeout = MEASURE_TIMEOUT): MeasureFile {
  if (!SCRIPT.test(path)) throw new InputError('A function is in a .js or .ts file.', path)
  const { edition, exported } = loadScript(path, timeout)
  const { measure, perSeat } = exported
  if (typeof measure !== 'function')
    throw new InputError('It must export a function measure(episode, seats).', path)
  const overdue = `${basename(path)} took over ${timeout} s for one episode. Look for an endless loop.`
  return {
    definition: { kind: 'function', file: basename(path), edition, about: perSeat ? 'player' : 'episode' },
    measure(episode, seats) {
      let given: unknown
      try {
        // Episodes share objects, which the function must not be able to change for the next.
        const inputs = structuredClone([episode, seats])
        given = within(timeout, () => (measure as (...inputs: unknown[]) => unknown)(...inputs), overdue)
      } catch (error) {
        throw (error as Error | null)?.message === overdue ? new Overdue(overdue) : error
      }
      // An async function is refused below, and its rejection must not end the process.
      if (given instanceof Promise) given.catch(() => {})
      if (!perSeat) return [valueOf(given)]
      if (given === null) return seats.map(() => null)
      if (Array.isArray(given) && given.length === seats.length) return Array.from(given, valueOf)
      throw new Error(
        `It returned ${show(given)}. Return a list of ${plural(seats.length, 'value')}, one for each seat.`,
      )
    },
  }
}
