// Who plays which seat, and when.
import type { AgentKind, AgentSetup, Episode, Handover, Lineup } from './family'
import { defaultsOf } from './parameter'

export const PERSON: AgentSetup = { use: 'person', version: 1, settings: {} }

export const isPerson = ({ use }: AgentSetup): boolean => use === PERSON.use

export const withDefaults = ({ name, version, parameters }: AgentKind): AgentSetup => ({
  use: name,
  version,
  settings: defaultsOf(parameters),
})

export const agentOfSeat = ({ agent, seats }: Lineup, seat: string): AgentSetup =>
  seats && Object.hasOwn(seats, seat) ? seats[seat] : agent

/** The lineup once `played` turns have been played. */
export function lineupAt({ setup, handovers = [] }: Episode, played: number): Lineup {
  const { agent, seats } = handovers.findLast(({ after }) => after <= played) ?? setup
  return { agent, ...(seats && { seats }) }
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b)

/** The shortest way to say who has each of these seats: the commonest agent, and the exceptions. */
export function makeLineup(names: readonly string[], agents: readonly AgentSetup[]): Lineup {
  const weight = (agent: AgentSetup): number =>
    agents.filter((other) => same(agent, other)).length - (isPerson(agent) ? 0.5 : 0)
  const agent = agents.reduce((commonest, other) => (weight(other) > weight(commonest) ? other : commonest))
  const exceptions = names
    .map((name, seat) => [name, agents[seat]] as const)
    .filter(([, a]) => !same(a, agent))
  return exceptions.length > 0 ? { agent, seats: Object.fromEntries(exceptions) } : { agent }
}

/**
 * The episode as far as `played` turns, with `lineup` to play the rest. A person takes the seat `borrowed`
 * for the next turn only.
 */
export function forkAt<Given extends Episode>(
  episode: Given,
  played: number,
  lineup: Lineup,
  borrowed?: string,
): Given {
  const handovers: Handover[] = episode.handovers?.filter(({ after }) => after < played) ?? []
  const fork = { ...episode, moves: episode.moves.slice(0, played), handovers }
  const handOver = (after: number, next: Lineup): void => {
    if (!same(lineupAt(fork, after), next)) handovers.push({ after, ...next })
  }
  if (borrowed === undefined || isPerson(agentOfSeat(lineup, borrowed))) handOver(played, lineup)
  else {
    handOver(played, { agent: lineup.agent, seats: { ...lineup.seats, [borrowed]: PERSON } })
    handOver(played + 1, lineup)
  }
  return fork
}

export function describeAgent(kinds: readonly AgentKind[], { use, settings }: AgentSetup): string {
  const usual = defaultsOf(kinds.find(({ name }) => name === use)?.parameters ?? [])
  const changed = Object.entries(settings).filter(([name, value]) => value !== usual[name])
  return [use, ...changed.map(([name, value]) => `${name}=${value}`)].join(' ')
}

export function describeLineup(kinds: readonly AgentKind[], { agent, seats = {} }: Lineup): string {
  const named = Object.entries(seats).map(([seat, seated]) => `${seat}: ${describeAgent(kinds, seated)}`)
  const others = describeAgent(kinds, agent)
  return named.length > 0 ? [...named, `others: ${others}`].join(', ') : others
}
