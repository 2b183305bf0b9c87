// A kind of game, as one registered value. docs/adding-a-game.md goes through it.
import type { InputError, Path, Problem } from '../input/errors'
import type { Contest } from './contest'
import type { Demand } from './cost'
import type { QuickEpisodes } from './encoding'
import type { AgentSetup, GameSource, Setup } from './episode'
import type { External } from './external'
import type { FolderExport, FolderFormat } from './folder-format'
import type { ActionName } from './list-values'
import type { Account, Match } from './match'
import type { Metric } from './metrics'
import {
  isRead,
  withoutOmitted,
  type GameParameter,
  type Parameter,
  type Value,
  type Values,
} from './parameter'
import type { Prompt } from './question'
import type { Seating } from './seating'
import type { Table } from './tables'

export interface AgentKind {
  name: string
  label: string
  help: string
  /** Raise it whenever the agent's moves change, so that stored episodes are not taken for new ones. */
  version: number
  parameters: Parameter[]
  /** False if another repeat of the same episode can come out differently. */
  deterministic(settings: Values): boolean
  /** Why it cannot play under a match's settings, or null if it can. Absent for an agent that plays under all. */
  protocolRefusal?(settings: Values): string | null
  /** Present for a built-in lens. A lens of the user's own is used with the same search, and so the same parameters. */
  lens?: string
  /** Present for the user's own agents. */
  outside?: External
  /** Settings that no spec can change, such as a model's id. */
  fixed?: Values
}

/** A chart that a sweep opens with. Axes that the sweep does not vary are ignored. */
export interface Headline {
  metric: string
  /** `agent` is for a chart of the agents alone. */
  x: string
  facets: string[]
  /** Null keeps the cells that lack the axis. */
  filters: Record<string, (Value | null)[]>
}

/** Settings that together say who knows what and who moves when. Results under different ones are never pooled. */
export interface Protocols {
  settings: string[]
  /** Other settings that some protocol sets itself, whatever the spec says. They do not change the game. */
  overruled: string[]
  /** Distinct for each combination of the settings. Those at their defaults may be absent. */
  nameOf(settings: Values): string
}

/** What a family declares. The spec's schema, the forms, the store's columns and the analysis are made from it. */
export interface FamilySpec {
  name: string
  label: string
  /** Raise it whenever a result changes. It is part of every episode's key. */
  version: number
  /**
   * It came after users could write agents, so it asks nothing of theirs until they play it: its names are not reserved,
   * and a program is checked on it only if it lists it. Every new family says so.
   */
  addedLater?: true
  /** The parameters of `games.generate`. */
  generator: Parameter[]
  settings: Parameter[]
  protocols?: Protocols
  ruleOptions: Parameter[]
  /** The first is the default. */
  ruleSets: Record<string, { help: string; options: Values }>
  /** Present where a spec's `params` can change a game file. `values` become the axes of its cells. */
  params?: {
    declared(file: object): GameParameter[]
    values(file: object): Values
    /** Keys that this game takes and then drops, each with the reason. */
    idle(file: object): Record<string, string>
  }
  agents: AgentKind[]
  defaultAgents: string[]
  /** The first is the default. */
  seatings: Seating[]
  /** A new metric needs no new version: it is worked out for stored episodes from their moves. */
  metrics: Metric[]
  /** Its tidy tables, beside those of episodes, players and calls, which every family has. */
  tables?: Table[]
  contest?: Contest
  prompts: Prompt[]
  /** Whether, under these settings, a payoff would give away values that the other seats must not know. */
  privatePayoffs?(settings: Values): boolean
  /** Whether a program must be started once for each of its seats, so that no process is shown two seats' views. */
  separateSeats?(settings: Values): boolean
  /** The keys of an account besides `turns`. They follow from the moves, so readers ignore them. */
  outcomeKeys: string[]
  /** Small games on which a program is checked, as entries of a spec's `games`. `AGENT` stands for its name. */
  trials: { title: string; entry: object }[]
  /** `cells` holds the axis values of each cell of a sweep. */
  headlines(cells: readonly Values[]): Headline[]
  /** What a reader must know about results that include this cell. */
  caveats(cell: Values, metric: string): string[]
}

/** A checked game, with what its origin says about how to play it. */
export interface FoundGame {
  file: object
  /** What results call it, where that is not the name in the file. */
  label?: string
  /** Games of one origin, which results can pool. */
  group?: string
  /** Settings that apply unless the user gives others. */
  defaults?: Values
  notices?: string[]
  /** What the user wrote, before defaults, so that keys with no effect get a notice. */
  given?: unknown
}

/** Hears of each faulty game in a file of several, which is then left out. Without it, one fault refuses the file. */
export type LeaveOut = (label: string, fault: InputError) => void

/** A seat that the game fills itself, whatever the sweep's seating. */
export interface FixedSeat {
  seat: string
  /** A built-in agent, one of the user's, or the id of a model. */
  agent: string
  /** Where a spec's entry of `games` names it, and what to write there if there is no such agent. */
  field: Path
  cure: string
}

/** Where a family's games come from. A game is always handed on as the content of its file. */
export interface Games {
  builtIn: Record<string, object>
  /** Whether a file that does not say `family:` is this family's. No two families may claim the same file. */
  recognises(data: unknown): boolean
  /** Checks a game file, and gives it in its one canonical form. That must be recognised, or say `family:`. */
  check(data: unknown): object
  /** Present where files come in other systems' formats too, which may hold several games. */
  find?(data: unknown, leaveOut?: LeaveOut): FoundGame[]
  /** Other systems' formats in which a game is a folder. */
  folders?: FolderFormat[]
  /** The ways to write a game as such a folder. */
  exports?: FolderExport[]
  generate?(parameters: Values, seed: number): Promise<object>
  /** Why no game can be generated with these, although each is within its range. */
  recipeProblems?(parameters: Values): Problem[]
  seats(source: GameSource): string[]
  /** Present where settings list the players' actions. A form offers these. */
  actions?(file: object): ActionName[]
  fixedSeats?(source: GameSource): FixedSeat[]
}

/** What a setup would take, known before anything is played. Times are rough, for one core. */
export interface Review {
  /** Paths are relative to the spec's entry of `games`. */
  problems: Problem[]
  notices: string[]
  secondsPerEpisode: number
  /** Work that all episodes of one game share. */
  secondsPerGame: number
  bytes: number
  /** Of those, what the shared work takes. */
  bytesPerGame?: number
  /** Present where a model has a seat. */
  demand?: Demand
}

export interface ScriptedPlay {
  /** The game, after the script's changes to it. */
  file: object
  config: unknown
  account: Account
  lines: string[]
  notices: string[]
}

/** What can be known of a game without playing it, as JSON and in words. */
export interface Solved {
  data: object
  lines: string[]
}

export interface Family<State = unknown, Move = unknown, View = unknown> {
  spec: FamilySpec
  games: Games
  /** Fills in the settings whose defaults depend on the game. */
  settle?(settings: Values, source: GameSource): Values
  /** The settings under which an episode file's turns were played, where those show draws that are not the seed's. */
  settleRecord?(game: object, settings: Values, seed: number, turns: readonly unknown[]): Values
  review(setup: Setup, source: GameSource): Review
  /** It is called for each episode, so work that a game's episodes share is kept by the `game` object. */
  open(game: object, settings: Values, seed: number): Match<State, Move, View>
  /** For training, where there is a quicker way than `open` to play one learner's seat with one agent in all the others. */
  quickEpisodes?(
    source: GameSource,
    settings: Values,
    seat: number,
    others: AgentSetup,
  ): QuickEpisodes | undefined
  /** Present where a game has solutions that are no line of play. */
  solve?(game: object, settings: Values): Solved
  /** Without a seed, the game has no noise but what the script itself sets. */
  playScript?(game: object, script: unknown, seed?: number): Promise<ScriptedPlay>
}

/** The settings as a setup holds them. */
export function settle(family: Family, given: Values, source: GameSource): Values {
  const settings = withoutOmitted(family.spec.settings, given)
  for (const setting of family.spec.settings) if (!isRead(setting, given)) delete settings[setting.name]
  return family.settle?.(settings, source) ?? settings
}

export const gameFrom = async ({ games }: Family, source: GameSource, seed: number): Promise<object> =>
  'file' in source ? source.file : await games.generate!(source.generate, seed)

export const withAgents = (family: Family, more: readonly AgentKind[]): Family => ({
  ...family,
  spec: { ...family.spec, agents: [...family.spec.agents, ...more] },
})

/** The options of the rule set that applies unless another is named. */
export const usualRules = ({ ruleSets }: FamilySpec): Values => Object.values(ruleSets)[0].options
