// What decides an episode, and the record that it leaves.
import type { External } from './external'
import type { Values } from './parameter'
import type { Message } from './talk'

export interface AgentSetup {
  use: string
  version: number
  settings: Values
  /** Present for an external agent. The name of this key is part of every such episode's key. */
  outside?: External
}

/** All that decides an episode, except for its seed and repeat number. */
export interface Setup {
  family: string
  /** The version of the family's rules. */
  version: number
  game: { generate: Values } | { hash: string }
  /** Settings and rule options, all filled in. */
  settings: Values
  /** The agent in every seat that `seats` does not name. */
  agent: AgentSetup
  seats?: Record<string, AgentSetup>
  /** Set on episodes read from files, so that their keys are never those of episodes played here. */
  imported?: true
}

/** Generator parameters, or the checked content of a game file. */
export type GameSource = { generate: Values } | { file: object }

/** Who sits where. */
export type Lineup = Pick<Setup, 'agent' | 'seats'>

/** The seats change hands once `after` turns have been played. */
export interface Handover extends Lineup {
  after: number
}

export interface StoredMoves {
  /** One for each turn. A game that people are playing may not have them all yet. */
  moves: unknown[]
  /** The part of a turn that has been played, such as an offer that awaits its answer. */
  pending?: unknown
}

/** A record that replays by itself. */
export interface Episode extends StoredMoves {
  setup: Setup
  seed: number
  repeat: number
  /** The game file. */
  game: object
  /** In order of turn. Only where somebody played on from the middle of a game. */
  handovers?: Handover[]
  /** In the order in which they were sent. */
  messages?: Message[]
}

export interface NamedEpisode extends Episode {
  /** The key that it had where it was first played. Copies keep it, so that they are known for copies. */
  origin: string
  /** What results call its game. */
  label: string
}

export const agentsOf = ({ agent, seats = {} }: Lineup): AgentSetup[] => [agent, ...Object.values(seats)]
