// Imports episode files into a sweep, where they can be compared as any others are.
import { basename } from 'node:path'
import { agentAxisOf, rolesOf } from '../../engine/core/contest'
import type { AgentSetup, Handover, Lineup, Setup, NamedEpisode } from '../../engine/core/episode'
import type { Family } from '../../engine/core/family'
import {
  agentOfSeat,
  describeLineup,
  isPerson,
  lineupAt,
  makeLineup,
  needsPerson,
  PERSON,
} from '../../engine/core/lineup'
import type { Score } from '../../engine/core/metrics'
import type { Parameter, Values } from '../../engine/core/parameter'
import { replay } from '../../engine/core/play'
import { ITSELF } from '../../engine/core/seating'
import { familyNamed, familyOf } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { range } from '../../engine/input/numbers'
import { plural, quote } from '../../engine/input/words'
import { packGame, setupKey, type PackedGame } from '../formats/keys'
import { cellAxes } from '../spec/cell-axes'
import { planSweep } from '../spec/plan'
import { parseSpec, type Spec } from '../spec/spec'
import { dropEmptyCells, saveCell } from '../store/cells'
import type { Store } from '../store/database'
import { EpisodeWriter, packRecord } from '../store/episodes'
import { saveGame } from '../store/games'
import { addImported } from '../store/imports'
import { fingerprintOf } from '../store/saved-games'
import { createSweep, getSweep, savePlan, sweepIdNamed } from '../store/sweeps'
import { scoreOf } from './batch'
import { shelfOf } from './shelf'

/** Stands for a seat that passed from one agent to another. */
const MIXED: AgentSetup = { use: 'mixed', version: 1, settings: {} }

export interface FiledEpisode {
  fileName: string
  episode: NamedEpisode
}

export interface ImportResult {
  sweep: number
  added: number
  /** Those that the set had already. */
  skipped: number
  /** With `withAgents`: the games in which no agent can take a person's seat against the same opponent. */
  unmatched?: number
}

interface Entry extends FiledEpisode {
  setup: Setup
  axes: Values
  game: PackedGame
  score: Score
}

const stintsOf = (episode: NamedEpisode): Handover[] => [
  { after: 0, ...lineupAt(episode, 0) },
  ...(episode.handovers ?? []).filter(({ after }) => after > 0 && after < episode.moves.length),
]

/** A seat that a person held for even one turn counts as a person's. */
function whoPlayed(family: Family, episode: NamedEpisode): Lineup {
  const names = family.games.seats({ file: episode.game })
  const holders = names.map((name) => {
    const agents = stintsOf(episode).map((stint) => agentOfSeat(stint, name))
    if (agents.some(isPerson)) return PERSON
    if (new Set(agents.map((agent) => JSON.stringify(agent))).size > 1) return MIXED
    // Settings become axes, and only those of a known agent are sure not to clash with the others.
    return family.spec.agents.some(({ name }) => name === agents[0].use)
      ? agents[0]
      : { ...agents[0], settings: {} }
  })
  return makeLineup(names, holders)
}

/** Nothing proves that a file's agent made its moves, so it is not pooled with that agent's own results. */
function axesOf(family: Family, { seats, ...setup }: Setup, { game, label }: NamedEpisode): Values {
  const hasPeople = [setup.agent, ...Object.values(seats ?? {})].some(isPerson)
  const marked = (name: string): string => (hasPeople ? name : `${name} (imported)`)
  if (family.spec.contest) {
    const axes = cellAxes(family, { ...setup, seats }, { file: game }, label)
    for (const name of range(rolesOf(axes).length).map(agentAxisOf))
      if (axes[name] !== ITSELF) axes[name] = marked(String(axes[name]))
    return axes
  }
  const lineup = describeLineup(family.spec.agents, { agent: { ...setup.agent, settings: {} }, seats })
  return { ...cellAxes(family, setup, { file: game }, label), agent: marked(lineup) }
}

async function scoreAll(files: readonly FiledEpisode[]): Promise<Entry[]> {
  // Episodes that are given one `game` object share its exact solve.
  const games = new Map<string, object>()
  const entries: Entry[] = []
  for (const { fileName, episode } of files) {
    const family = familyOf(episode)
    const game = packGame(episode.game)
    if (!games.has(game.hash)) games.set(game.hash, episode.game)
    const played = replay(family, { ...episode, game: games.get(game.hash)! })
    if (played.awaits) {
      const message = `The game stops after ${plural(episode.moves.length, 'turn')}. Finish it, or leave the file out.`
      throw new InputError(message, fileName)
    }
    const { version, game: source, settings } = episode.setup
    const setup: Setup = {
      family: family.spec.name,
      version,
      game: source,
      settings,
      ...whoPlayed(family, episode),
      imported: true,
    }
    const score = await scoreOf(played, setup)
    entries.push({ fileName, episode, setup, axes: axesOf(family, setup, episode), game, score })
  }
  return entries
}

function addEntry(
  store: Store,
  sweep: number,
  { fileName, episode, setup, axes, game, score }: Entry,
): boolean {
  const gameId = saveGame(store, game)
  const cell = saveCell(store, sweep, setupKey(setup), setup, axes)
  const provenance = {
    fingerprint: fingerprintOf({ ...episode, setup }),
    origin: episode.origin,
    fileName: basename(fileName),
    handovers: stintsOf(episode),
  }
  const result = { ...packRecord(episode), ...score }
  return addImported(store, cell, episode.seed, provenance, (repeat) =>
    new EpisodeWriter(store, setup.family).save(cell, episode.seed, repeat, gameId, result),
  )
}

/**
 * Where sides compete, the seats that agents are to play against: those that no person had and that the game does not
 * fill itself. Null unless a person played against built-in agents or other people.
 */
function opponentsIn({ setup, episode }: Entry): Record<string, Values> | null {
  const { spec, games } = familyNamed(setup.family)
  const source = { file: episode.game }
  const fixed = games.fixedSeats?.(source).map(({ seat }) => seat) ?? []
  const open = games.seats(source).filter((seat) => !fixed.includes(seat))
  const held = open
    .map((seat) => [seat, agentOfSeat(setup, seat)] as const)
    .filter(([, agent]) => !isPerson(agent))
  if (
    held.length === open.length ||
    held.some(([, agent]) => agent.outside || needsPerson(spec.agents, agent))
  )
    return null
  return Object.fromEntries(held.map(([seat, { use, settings }]) => [seat, { use, ...settings }]))
}

/** A sweep of the family's usual agents on these very games, seeds and settings, and against the same opponents. */
function sameGames(store: Store, entries: readonly Entry[]): Spec {
  const games = entries.map((entry) => {
    const [{ family, game, settings }, { label, seed }] = [entry.setup, entry.episode]
    const pick = (parameters: readonly Parameter[]): Values =>
      Object.fromEntries(parameters.map(({ name }) => [name, settings[name]]))
    const source = 'hash' in game ? { stored: game.hash } : game
    const { settings: sizes, ruleOptions, contest } = familyNamed(family).spec
    const seating = (contest && opponentsIn(entry)) ?? undefined
    return { ...source, label, seating, ...pick(sizes), rules: pick(ruleOptions), seeds: [seed] }
  })
  return parseSpec(
    {
      family: entries[0].setup.family,
      games: [...new Map(games.map((game) => [JSON.stringify(game), game])).values()],
    },
    shelfOf(store, '.'),
  )
}

/**
 * Creates the set, or adds to the sweep of that name. If any file is refused, none is imported. `withAgents`
 * also plans episodes to compare them with, and leaves those to be run.
 */
export async function importSet(
  store: Store,
  name: string,
  files: readonly FiledEpisode[],
  { withAgents = false } = {},
): Promise<ImportResult> {
  const entries = await scoreAll(files)
  return store.write(() => {
    const sweep = sweepIdNamed(store, name) ?? createSweep(store, name, entries[0].setup.family)
    const { family } = getSweep(store, sweep)
    const stranger = entries.find(({ setup }) => setup.family !== family)
    if (stranger)
      throw new InputError(`${quote(name)} holds ${family} games. Choose another name.`, stranger.fileName)
    const added = entries.filter((entry) => addEntry(store, sweep, entry)).length
    dropEmptyCells(store, sweep)
    if (added > 0)
      store.run('UPDATE sweeps SET planned = planned + ?, revision = revision + 1 WHERE id = ?', added, sweep)
    const result = { sweep, added, skipped: entries.length - added }
    if (!withAgents) return result
    savePlan(store, planSweep(name, sameGames(store, entries), shelfOf(store, '.')))
    const unmatched = familyNamed(family).spec.contest ? entries.filter((entry) => !opponentsIn(entry)) : []
    return { ...result, unmatched: unmatched.length }
  })
}
