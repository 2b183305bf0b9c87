// A sweep that has been added to has several resolved specs. This makes one that gives all of it.
import { isEqual } from 'es-toolkit'
import { planSweep, tally } from '../spec/plan'
import { parseSpec } from '../spec/spec'
import type { Store } from '../store/database'
import { externalLineups } from '../store/external-agents'
import { gameByHash } from '../store/games'
import { specsOf, type Sweep } from '../store/sweeps'
import { shelfOf } from './shelf'

type Written = Record<string, unknown> & { games: Record<string, unknown>[] }

/** Leaves out each spec that adds nothing to the others, the oldest first. */
function essentialSpecs(store: Store, sweep: Sweep): Written[] {
  const specs = specsOf(store, sweep).map(({ spec }) => spec as Written)
  if (specs.length < 2) return specs
  const shelf = shelfOf(store, '.')
  // Planning these would take the user's settings, and start their programs.
  if (externalLineups(store, [sweep.id]).length > 0) return specs
  const cells = new Map(
    specs.map((spec) => [spec, planSweep(sweep.name, parseSpec(spec, shelf), shelf).cells]),
  )
  const count = (some: Written[]): number => tally(some.flatMap((spec) => cells.get(spec)!)).episodeCount
  const whole = count(specs)
  return specs.reduce((kept, spec) => {
    const without = kept.filter((other) => other !== spec)
    return count(without) === whole ? without : kept
  }, specs)
}

/** What the specs disagree on moves into their entries of `games`. Null for a set of imported episodes. */
export function combinedSpec(store: Store, sweep: Sweep): Written | null {
  const specs = essentialSpecs(store, sweep)
  if (specs.length < 2) return specs[0] ?? null
  const isShared = (key: string): boolean => specs.every((spec) => isEqual(spec[key], specs[0][key]))
  const part = (spec: Written, shared: boolean): object =>
    Object.fromEntries(Object.entries(spec).filter(([key]) => key !== 'games' && isShared(key) === shared))
  const games = specs.flatMap((spec) =>
    spec.games.map((entry) => ({ ...entry, ...part(spec, false), ...entry })),
  )
  return { version: 1, name: sweep.name, games, ...part(specs[0], true) }
}

/** The combined spec with its games written out, so that it runs on any machine. */
export function portableSpec(store: Store, sweep: Sweep): object | null {
  const spec = combinedSpec(store, sweep)
  const inline = ({ stored, ...rest }: Record<string, unknown>): object =>
    typeof stored === 'string' ? { ...rest, game: gameByHash(store, stored) } : rest
  return spec && { ...spec, games: spec.games.map(inline) }
}
