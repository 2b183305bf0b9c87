// How agents that the engine cannot run, such as language models and other programs, take a seat.
import { groups } from 'd3-array'
import type { AgentSetup, GameSource, Lineup, Setup } from './episode'
import type { AgentKind, Family, Review } from './family'
import { agentsOf } from './lineup'
import { MODEL_METRICS } from './metrics'
import { MODEL_PARAMETERS, type Demand } from './models'
import type { Parameter } from './parameter'
import type { Prompt, Respondent } from './question'

/** Marks an agent as the user's. Nothing in it, or in the agent's settings, says where it runs. */
export type Outside = { kind: 'model'; prompts: Record<string, string> } | { kind: 'program' | 'lens' }

/** The setting that tells an agent from its earlier selves: a declared version, or a digest of a file or of prompts. */
export const EDITION = 'edition'

/** A lens of the user's own. Its arguments are the family's to define. */
export type ValueFunction = (...inputs: never[]) => unknown

export interface OwnLens {
  value: ValueFunction
  /** Runs one move's calls to `value`, and throws if they take too long. */
  inTime: <Result>(work: () => Result) => Result
}

/** The caller's stand-ins for the outside agents of one episode. */
export interface Guests {
  respondent(agent: AgentSetup): Respondent
  lens(agent: AgentSetup): OwnLens
}

/** What a family supplies so that the user's agents can play its games. */
export interface Hosting {
  prompts: Prompt[]
  demand(setup: Setup, source: GameSource): Demand
  /** The agents that a game names itself. */
  namedIn?: (source: GameSource) => string[]
  /** Present where a payoff would give away values that the other seats must not know. */
  privatePayoffs?: true
  /** Small games on which an agent is checked, as entries of a spec's `games`. `AGENT` stands for its name. */
  trials: { title: string; entry: object }[]
  /** Present where the family has lenses. */
  lenses?: {
    /** Those of the search that every lens is used with. */
    parameters: Parameter[]
    /** The names of the built-in ones. */
    builtIn: string[]
    /** Games that are quick to solve, as an entry of a spec's `games`. */
    sample: object
    /** The gaps between the values of the setup's lens and exact values, over a sample of one game's states. */
    errors(setup: Setup, source: GameSource, seed: number, guests: Guests): Promise<number[]>
  }
}

/** Whether it is asked for each move, and has to be waited for. */
export const isAsked = ({ outside }: AgentSetup): boolean => outside !== undefined && outside.kind !== 'lens'

export const isModel = ({ outside }: { outside?: Outside }): boolean => outside?.kind === 'model'

/** A guess, with a few calls under way at once. A run measures its own pace. */
const SECONDS_PER_CALL = 1
const SECONDS_PER_PROGRAM = 0.02

/** The family's review, with the time spent waiting for outside agents. */
export function reviewOf(family: Family, setup: Setup, source: GameSource): Review {
  const review = family.review(setup, source)
  if (review.problems.length > 0 || !agentsOf(setup).some(isAsked)) return review
  const demand = family.hosting.demand(setup, source)
  const waiting = SECONDS_PER_PROGRAM + SECONDS_PER_CALL * demand.calls
  return { ...review, demand, secondsPerEpisode: review.secondsPerEpisode + waiting }
}

/** The family as results need it: with the outside agents of these lineups, and their metrics. */
export function withGuests(family: Family, lineups: readonly Lineup[]): Family {
  const guests = lineups.flatMap(agentsOf).filter(({ outside }) => outside)
  if (guests.length === 0) return family
  const known = [...MODEL_PARAMETERS, ...(family.hosting.lenses?.parameters ?? [])]
  const kinds = groups(guests, ({ use }) => use).map(([name, seated]): AgentKind => {
    const settings = groups(
      seated.flatMap(({ settings }) => Object.entries(settings)),
      ([setting]) => setting,
    )
    const parameters = settings.map(([setting, entries]): Parameter => {
      const [only, other] = new Set(entries.map(([, value]) => value))
      // A value that never changes counts as the default, so that labels leave it out.
      const usual = other === undefined ? only : undefined
      const domain = { kind: 'text' } as const
      return (
        known.find((parameter) => parameter.name === setting) ?? {
          name: setting,
          label: setting,
          help: '',
          domain,
          default: usual,
        }
      )
    })
    const { version, outside } = seated[0]
    return { name, label: name, help: '', version, outside, parameters, deterministic: () => false }
  })
  const metrics = guests.some(isModel) ? [...family.metrics, ...MODEL_METRICS] : family.metrics
  return { ...family, agents: [...family.agents, ...kinds], metrics }
}
