// A sweep that has been added to has several resolved specs. This makes one that gives all of it, in the form that
// a person would have written: each entry of `games` is taken with the conditions that it inherits, those that add
// nothing are dropped, two that differ in one list are joined, and what they share goes back to the top.
import { groups } from 'd3-array'
import { isEqual, memoize, omit, pickBy, sumBy, union, unionWith } from 'es-toolkit'
import type { Lineup } from '../../engine/core/episode'
import { isModel, withExternalAgents } from '../../engine/core/external'
import type { Family } from '../../engine/core/family'
import { modelParameters, promptsFor } from '../../engine/core/model-options'
import { InputError } from '../../engine/input/errors'
import { labelsOf } from '../spec/cell-axes'
import { planSweep, tally, type PlannedCell } from '../spec/plan'
import type { GameShelf } from '../spec/shelf-games'
import { countSeeds, eachSeed, parseSpec, seedsSchema } from '../spec/spec'
import type { Store } from '../store/database'
import { externalLineups } from '../store/external-agents'
import { gameByHash } from '../store/games'
import { seedsStillLabelled, wasRelabelled } from '../store/labels'
import { specsOf, type Sweep } from '../store/sweeps'
import { shelfOf } from './shelf'

type Fields = Record<string, unknown>
type Written = Fields & { games: Fields[] }
/** Null for a spec that cannot be planned. */
type Planner = (spec: Written) => PlannedCell[] | null
/** How many rows these specs give together. NaN, which equals no other count, if one cannot be planned. */
type Counter = (specs: readonly Written[]) => number

/** The keys of a spec that its entries do not inherit. */
const HEAD = ['version', 'name', 'family', 'games']
/** More scattered seeds than this would swamp the form. */
const MOST_LISTED = 1000

/** The user's agents are taken as the sweep recorded them, which needs no settings and starts no program. */
function withRecordedAgents(family: Family, lineups: readonly Lineup[]): Family {
  const spec = withExternalAgents(family.spec, lineups)
  // A spec gives all of a model's options, and an episode records only those that mattered.
  const parameters = modelParameters(promptsFor(spec))
  const agents = spec.agents.map((kind) => (isModel(kind) ? { ...kind, parameters } : kind))
  return { ...family, spec: { ...spec, agents } }
}

function plannerFor(store: Store, sweep: Sweep): Planner {
  const lineups = externalLineups(store, [sweep.id])
  const shelf: GameShelf = {
    ...shelfOf(store, '.'),
    withOwnAgents: (family) => withRecordedAgents(family, lineups),
  }
  return memoize((spec: Written) => {
    try {
      return planSweep(sweep.name, parseSpec(spec, shelf), shelf).cells
    } catch (error) {
      if (error instanceof InputError) return null
      throw error
    }
  })
}

function countRows(plans: (PlannedCell[] | null)[]): number {
  if (!plans.every((cells) => cells !== null)) return NaN
  const byLabel = groups(plans.flat(), ({ axes }) => labelsOf(axes))
  return sumBy(byLabel, ([, cells]) => tally(cells).episodeCount)
}

/** Leaves out each spec that adds nothing to the others, the oldest first. */
function essential(specs: Written[], count: Counter): Written[] {
  if (specs.length < 2) return specs
  const whole = count(specs)
  return specs.reduce((kept, spec) => {
    const without = kept.filter((other) => other !== spec)
    return count(without) === whole ? without : kept
  }, specs)
}

/** All that applies to the first entry of a spec. */
const flattened = (spec: Written): Fields => ({ ...omit(spec, HEAD), ...spec.games[0] })

/** As a count or a range, where they make one. */
function writeSeeds(given: number[]): unknown {
  const seeds = given.toSorted((x, y) => x - y)
  const range = { from: seeds[0], to: seeds.at(-1)! }
  if (countSeeds(range) > seeds.length) return seeds
  return range.from === 0 ? seeds.length : range
}

function seedsOfBoth(both: unknown[]): unknown {
  const [a, b] = both.map((seeds) => [...eachSeed(seedsSchema.parse(seeds))])
  const seeds = writeSeeds(union(a, b))
  return Array.isArray(seeds) && seeds.length > MOST_LISTED ? undefined : seeds
}

/** A spec of one entry, with only the seeds that are still under its label and group. */
function narrowed(part: Written, kept: number[]): Written[] {
  if (kept.length === 0) return []
  const isWhole = kept.length === countSeeds(seedsSchema.parse(flattened(part).seeds))
  return [isWhole ? part : { ...part, games: [{ ...part.games[0], seeds: writeSeeds(kept) }] }]
}

/** Two specs of one entry each as one, if they differ in one list alone and that gives no further episode. */
function joined(older: Written, newer: Written, count: Counter): Written | undefined {
  const [a, b] = [older, newer].map(flattened)
  const [key, another] = Object.keys({ ...a, ...b }).filter((name) => !isEqual(a[name], b[name]))
  if (another || !(key in a && key in b)) return undefined
  const value =
    key === 'seeds' ? seedsOfBoth([a.seeds, b.seeds]) : unionWith([a[key]].flat(), [b[key]].flat(), isEqual)
  const [entry] = newer.games
  const both = key in entry ? { ...newer, games: [{ ...entry, [key]: value }] } : { ...newer, [key]: value }
  // Agents that meet in pairs would gain new opponents, and some keys take no list.
  return value !== undefined && count([both]) === count([older, newer]) ? both : undefined
}

function fewest(parts: Written[], count: Counter): Written[] {
  const kept: Written[] = []
  const add = (part: Written): unknown => {
    for (const [place, older] of kept.entries()) {
      const both = joined(older, part, count)
      if (!both) continue
      kept.splice(place, 1)
      return add(both)
    }
    return kept.push(part)
  }
  essential(parts, count).forEach(add)
  return essential(kept, count)
}

/** The last part's conditions stand at the top, where the form changes them. An entry holds those in which it differs. */
function assembled(parts: Written[]): Written {
  const entries = parts.map(flattened)
  // An entry cannot unset a key, so one that some part lacks stays off the top.
  const top = pickBy(parts.at(-1)!, (_, key) => HEAD.includes(key) || entries.every((entry) => key in entry))
  const games = parts.map(({ games: [own] }, place) => ({
    ...own,
    ...pickBy(entries[place], (value, key) => !isEqual(value, top[key])),
  }))
  return { ...top, games }
}

/** Null for a set of imported episodes. */
export function combinedSpec(store: Store, sweep: Sweep): Written | null {
  const recorded = specsOf(store, sweep).map(({ spec }) => spec as Written)
  if (recorded.length < 2) return recorded[0] ?? null
  const cellsOf = plannerFor(store, sweep)
  const count: Counter = (specs) => countRows(specs.map((spec) => cellsOf(spec)))
  const parts = essential(recorded, count)
    .flatMap((spec) => spec.games.map((entry): Written => ({ ...spec, games: [entry] })))
    .flatMap((part) => {
      const cells = wasRelabelled(store, sweep.id) && cellsOf(part)
      return cells ? narrowed(part, seedsStillLabelled(store, sweep.id, cells)) : part
    })
  const byGame = groups(parts, ({ games: [{ stored, label, group }] }) =>
    JSON.stringify([stored, label, group]),
  )
  return assembled(byGame.flatMap(([, twins]) => fewest(twins, count)))
}

/** The combined spec with its games written out, so that it runs on any machine. */
export function portableSpec(store: Store, sweep: Sweep): object | null {
  const spec = combinedSpec(store, sweep)
  const inline = ({ stored, ...rest }: Fields): object =>
    typeof stored === 'string' ? { ...rest, game: gameByHash(store, stored) } : rest
  return spec && { ...spec, games: spec.games.map(inline) }
}
