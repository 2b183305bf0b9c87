// What a user should know about a game's parameters before trusting its results.
import type { Family } from './family'
import { keyIn } from '../input/merge'
import { valueAt, type GameParameter } from './parameter'
import { isMapping } from '../input/schema'

const isGiven = (data: unknown, [key, ...rest]: readonly string[]): boolean =>
  key === undefined ? data !== undefined : isMapping(data) && isGiven(data[keyIn(data, key)], rest)

/** Of the keys that the user wrote in `given`, those that change no score. */
export function inertNotices({ params }: Family, file: object, given: unknown): string[] {
  const inert = params?.declared(file).filter(({ inert, path }) => inert && isGiven(given, path)) ?? []
  const idle = Object.entries(params?.idle(file) ?? {}).filter(([key]) => isGiven(given, [key]))
  return [
    ...new Set(inert.map(({ path, inert }) => `${path[0]} ${inert}`)),
    ...idle.map((why) => why.join(' ')),
  ]
}

export const pitfallsIn = ({ params }: Family, file: object): GameParameter[] =>
  params?.declared(file).filter(({ pitfall, path }) => pitfall && valueAt(file, path) === pitfall.value) ?? []

export const pitfallNotices = (family: Family, file: object, label: string): string[] =>
  pitfallsIn(family, file).map(
    ({ name, pitfall }) =>
      `${label}: ${pitfall!.warning} For a harder game, set ${name}: ${pitfall!.harder}.`,
  )
