import type { Problem } from '../input/errors'
import type { Claim } from './claim'
import type { Contest } from './contest'
import type { AgentSetup, Episode, GameSource, Setup } from './episode'
import type { Guests, Hosting, Outside } from './external'
import type { Maximise } from './integer-program'
import type { Metric, Score } from './metrics'
import type { Demand } from './models'
import type { GameParameter, Parameter, Value, Values } from './parameter'
import type { Seating } from './seating'

export interface AgentKind {
  name: string
  label: string
  help: string
  /** Raise it whenever the agent's moves change, so that stored episodes are not taken for new ones. */
  version: number
  parameters: Parameter[]
  /** False if another repeat of the same episode can come out differently. */
  deterministic(settings: Values): boolean
  /** Present for the user's own agents. */
  outside?: Outside
  /** Settings that no spec can change, such as a model's id. */
  fixed?: Values
}

/** An episode by name, as files hold it. A family adds whatever else describes its outcome. */
export interface Account {
  payoffs: number[]
  turns: object[]
}

/** How far a game has been played. */
export interface Progress<Pending = unknown> {
  moves: unknown[]
  /** A move that awaits a person's answer, or null. It joins `moves` once it has one. */
  pending: Pending | null
  over: boolean
}

/** How a family's moves are checked, continued, written down and read back. Faults are input errors that name the turn. */
export interface Records {
  /** The keys of an account besides `turns`. They follow from the moves, so readers ignore them. */
  outcome: string[]
  /** Plays the moves again, and says whether they finish the game. */
  check(episode: Episode): Promise<{ over: boolean }>
  /** Plays until the game ends or a person must move. `move`, unless null, is the first that falls to a person. */
  playOn(episode: Episode, pending: unknown, move: unknown): Promise<Progress>
  /** Grading can take a few seconds. */
  write(episode: Episode, options: { graded: boolean }): Promise<Account>
  /** The moves behind an account's `turns`. They are yet to be checked. */
  read(episode: Omit<Episode, 'moves'>, turns: readonly unknown[]): unknown[]
  /** The turns and the outcome, as lines of plain words. */
  transcribe(episode: Episode, options: { graded: boolean }): Promise<string[]>
}

export interface FoundGame {
  file: object
  /** The game's name in a source system's file, which may hold several. */
  name?: string
  /** What the user wrote, before defaults. */
  given: unknown
}

export interface ScriptedPlay {
  /** The game, after the script's changes to it. */
  file: object
  config: unknown
  account: Account
  lines: string[]
  notices: string[]
}

/** One game, ready for any number of episodes. */
export interface Table {
  file: object
  /** The moves, in the form that is stored. A setup with outside agents needs `guests`. */
  play(setup: Setup, repeat: number, guests?: Guests): Promise<unknown[]>
  needsSolver?: (setup: Setup) => boolean
  /** The metrics that need a solver are null without one. */
  score(setup: Setup, moves: unknown[], solver?: Maximise): Score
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
  /** Present where an episode waits on outside agents. */
  demand?: Demand
}

/** A chart that a sweep opens with. Axes that the sweep does not vary are ignored. */
export interface Headline {
  metric: string
  x: string
  facets: string[]
  /** Null keeps the cells that lack the axis. */
  filters: Record<string, (Value | null)[]>
}

/** A kind of game, with all that the planner, the store, the statistics and the forms need to know of it. */
export interface Family {
  name: string
  label: string
  /** Raise it whenever a result changes. It is part of every episode's key. */
  version: number
  generator: Parameter[]
  settings: Parameter[]
  ruleOptions: Parameter[]
  /** The first is the default. */
  ruleSets: Record<string, Values>
  /** A line on each rule set. */
  ruleSetHelp: Record<string, string>
  agents: AgentKind[]
  defaultAgents: string[]
  /** The first is the default. */
  seatings: Seating[]
  metrics: Metric[]
  contest?: Contest
  claims: Claim[]
  /** Game files, by name. */
  builtIn: Record<string, object>
  /** Checks a game file and gives it in its one canonical form. */
  checkGame(data: unknown): object
  /** The checked games in a file's data, or null if it is not this family's. The first family takes the rest. */
  findGames?: (data: unknown) => FoundGame[] | null
  /** Present where a spec's `params` can change a game file. `values` become the axes of its cells. */
  params?: {
    declared(file: object): GameParameter[]
    values(file: object): Values
    /** Keys that this game takes and then drops, each with the reason. */
    idle(file: object): Record<string, string>
  }
  seatNames(source: GameSource): string[]
  /** The seats that a game fills itself, with one of `agents`, whatever the sweep's seating. */
  ownSeats?: (source: GameSource, agents: readonly AgentKind[]) => Record<string, AgentSetup>
  /** Fills in the settings whose defaults depend on the game. */
  settle(settings: Values, source: GameSource): Values
  review(setup: Setup, source: GameSource): Review
  open(source: GameSource, seed: number): Promise<Table>
  /** Without a seed, the game has no noise but what the script itself sets. */
  playScript?: (file: object, script: unknown, seed?: number) => Promise<ScriptedPlay>
  records: Records
  hosting: Hosting
  /** `cells` holds the axis values of each cell of a sweep. */
  headlines(cells: readonly Values[]): Headline[]
  /** What a reader must know about results that include this cell. */
  caveats(cell: Values, metric: string): string[]
}
