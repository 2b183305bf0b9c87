// How agents that the engine cannot run, such as language models and other programs, take a seat.
import { groups } from 'd3-array'
import type { AgentKind, AgentSetup, Family, GameSource, Lineup, Metric, Review, Setup } from './family'
import type { Parameter } from './parameter'
import type { Reply } from './replies/reply'
import { formatCount, plural } from './words'

/** Marks an agent as the user's. Nothing in it, or in the agent's settings, says where it runs. */
export type Outside = { kind: 'model'; prompts: Record<string, string> } | { kind: 'program' | 'lens' }

/** The setting that tells an agent from its earlier selves: a declared version, or a digest of a file or of prompts. */
export const EDITION = 'edition'

export type JsonSchema = Record<string, unknown>

/** A text for language models. Its `{{blanks}}` are filled in for each move. */
export interface Prompt {
  name: string
  help: string
  text: string
  /** What each blank holds. */
  blanks: Record<string, string>
}

/** One decision, put to whoever has the seat. */
export interface Question<Move = unknown> {
  /** The seat's name, as the lineup has it. */
  seat: string
  /** The place, among the episode's `moves`, that shows this attempt. Attempts count from 0. */
  turn(attempt: number): number
  /** What is asked, such as "propose" or "answer". */
  task: string
  /** All that the seat may know, as JSON. */
  view(): object
  /** The move's JSON, within the subset that servers can enforce: every key is required. */
  schema(): JsonSchema
  /** The names of the prompts for the system message and the user message. */
  prompts: [string, string]
  blanks(): Record<string, string>
  /** Throws `UnreadableReply`, or `IllegalMove` for a move that is clear but forbidden. */
  read(reply: Reply): Move
}

export interface Response<Move> {
  /** Null if every attempt failed. The family records that as a forfeit, never as a chosen pass. */
  move: Move | null
  failed: FailedReply[]
}

/** Its text is what the reader saw, with no think blocks, since a family may read it again. */
export interface FailedReply extends Reply {
  fault: ReplyFault
}

export type Respondent = <Move>(question: Question<Move>) => Promise<Response<Move>>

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

/** What an episode asks of models, roughly, if no reply has to be asked for again. */
export interface Demand {
  calls: number
  tokens: number
}

export function describeDemand({
  calls,
  tokens,
  spent,
  cap,
}: Demand & { spent: Demand; cap: Partial<Demand> }): string {
  const asked = `About ${plural(calls, 'model call')} and ${formatCount(Number(tokens.toPrecision(2)))} tokens, without retries or reasoning.`
  const caps = (['calls', 'tokens'] as const).flatMap((unit) =>
    cap[unit]
      ? `${formatCount(cap[unit])} ${unit}${spent[unit] > 0 ? ` (${formatCount(spent[unit])} spent)` : ''}`
      : [],
  )
  return `${asked} ${caps.length > 0 ? `It stops at ${caps.join(' or ')}.` : 'No cap is set.'}`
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

export const CHARACTERS_PER_TOKEN = 3.5

export const agentsOf = ({ agent, seats = {} }: Lineup): AgentSetup[] => [agent, ...Object.values(seats)]

/** Whether it is asked for each move, and has to be waited for. */
export const isAsked = ({ outside }: AgentSetup): boolean => outside !== undefined && outside.kind !== 'lens'

export const isModel = ({ outside }: { outside?: Outside }): boolean => outside?.kind === 'model'

export const MODEL_PREFIX = 'model:'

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

export const BLANK = /\{\{\s*(\w+)\s*\}\}/g

export const fillIn = (text: string, blanks: Record<string, string>): string =>
  text.replace(BLANK, (whole, name: string) => (Object.hasOwn(blanks, name) ? blanks[name] : whole))

export const objectSchema = (properties: Record<string, JsonSchema>): JsonSchema => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
})

export const MODEL_PARAMETERS: Parameter[] = [
  {
    name: 'temperature',
    label: 'Temperature',
    help: 'How freely the model samples. It is left out for a model that refuses it.',
    domain: { kind: 'real', min: 0, max: 2 },
    default: 1,
  },
  {
    name: 'maxTokens',
    label: 'Tokens a reply',
    help: 'The longest reply, reasoning included.',
    domain: { kind: 'whole', min: 1, max: 1_000_000 },
    default: 4096,
  },
  {
    name: 'structured',
    label: 'Structured output',
    help: "Ask the server to hold replies to the move's JSON schema, where it can.",
    domain: { kind: 'switch' },
    default: true,
  },
]

/** Why a model's reply could not be used. */
export const REPLY_FAULTS = {
  empty: 'Empty',
  cut_off: 'Cut-off',
  unreadable: 'Unreadable',
  illegal: 'Illegal',
} as const
export type ReplyFault = keyof typeof REPLY_FAULTS

/** One call's cost, in a line. */
export function describeCall(call: {
  agent: string
  promptTokens: number | null
  replyTokens: number | null
  seconds: number
  omitted: string[]
}): string {
  const tokens = (count: number | null, kind: string): string | false =>
    count !== null && plural(count, `${kind} token`)
  const omitted = call.omitted.length > 0 && `sent without ${call.omitted.join(', ')}`
  return [
    call.agent,
    tokens(call.promptTokens, 'prompt'),
    tokens(call.replyTokens, 'reply'),
    `${call.seconds.toFixed(2)} s`,
    omitted,
  ]
    .filter(Boolean)
    .join(' · ')
}

const count = (name: string, label: string, help: string): Metric => ({ name, label, help, better: 'lower' })

/** Totals over an episode's model seats. They are null in an episode that has none. */
export const MODEL_METRICS: Metric[] = [
  count('model_calls', 'Model calls', 'Replies received, second and third attempts included.'),
  count('prompt_tokens', 'Prompt tokens', 'As the server counted them. Null if it did not say.'),
  count('reply_tokens', 'Reply tokens', 'As the server counted them. Null if it did not say.'),
  ...Object.entries(REPLY_FAULTS).map(([fault, word]) =>
    count(`${fault}_replies`, `${word} replies`, `Attempts that failed as ${word.toLowerCase()}.`),
  ),
  count('forfeits', 'Forfeits', 'Moves lost because every attempt failed.'),
]
