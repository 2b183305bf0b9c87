// What a user should know about a game's parameters before trusting its results.
import { keyIn } from '../input/merge'
import { isMapping } from '../input/schema'
import type { FamilySpec } from './family'
import { valueAt, type GameParameter } from './parameter'

const isGiven = (data: unknown, [key, ...rest]: readonly string[]): boolean =>
  key === undefined ? data !== undefined : isMapping(data) && isGiven(data[keyIn(data, key)], rest)

/** Of the keys that the user wrote in `given`, those that change no score. */
export function inertNotices({ params }: FamilySpec, file: object, given: unknown): string[] {
  const inert = params?.declared(file).filter(({ inert, path }) => inert && isGiven(given, path)) ?? []
  const idle = Object.entries(params?.idle(file) ?? {}).filter(([key]) => isGiven(given, [key]))
  return [
    ...new Set(inert.map(({ path, inert }) => `${path[0]} ${inert}`)),
    ...idle.map((why) => why.join(' ')),
  ]
}

export const pitfallsIn = ({ params }: FamilySpec, file: object): GameParameter[] =>
  params?.declared(file).filter(({ pitfall, path }) => pitfall && valueAt(file, path) === pitfall.value) ?? []

export const pitfallNotices = (family: FamilySpec, file: object, label: string): string[] =>
  pitfallsIn(family, file).map(
    ({ name, pitfall }) =>
      `${label}: ${pitfall!.warning} For a harder game, set ${name}: ${pitfall!.harder}.`,
  )
