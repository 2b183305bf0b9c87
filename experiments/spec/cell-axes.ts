import { isEqual } from 'es-toolkit'
import type { GameSource, Setup } from '../../engine/core/episode'
import type { Family } from '../../engine/core/family'
import { agentOfSeat, describeAgent, shownSettings } from '../../engine/core/lineup'
import type { Values } from '../../engine/core/parameter'
import { ITSELF } from '../../engine/core/seating'

/** The nearest rule set, and how these options differ from it. */
export function describeRules(family: Family, settings: Values): string {
  const descriptions = Object.entries(family.ruleSets).map(([name, options]) => [
    name,
    ...Object.keys(options).flatMap((option) =>
      settings[option] === options[option] ? [] : `${option}=${settings[option]}`,
    ),
  ])
  return descriptions.reduce((nearest, other) => (other.length < nearest.length ? other : nearest)).join(' ')
}

function describeLineup(family: Family, { agent, seats }: Setup): string {
  if (!seats) return agent.use
  const named = Object.entries(seats).map(
    ([seat, seated]) => `${seat}: ${describeAgent(family.agents, seated)}`,
  )
  return [...named, `others: ${agent.use}`].join(', ')
}

/** `agent` is side A's, and `opponent` is side B's. */
function sides(family: Family, setup: Setup, [role_a, role_b]: string[]): Values {
  const [a, b] = [agentOfSeat(setup, role_a), agentOfSeat(setup, role_b)]
  const opponent = isEqual(a, b) ? ITSELF : describeAgent(family.agents, b)
  return { agent: a.use, ...a.settings, opponent, role_a, role_b }
}

/** Everything that results can be grouped or filtered by, under the names that exports use. */
export function cellAxes(
  family: Family,
  setup: Setup,
  source: GameSource,
  label: string,
  group?: string,
): Values {
  const players = family.contest
    ? sides(family, setup, family.seatNames(source))
    : { agent: describeLineup(family, setup), ...shownSettings(family.agents, setup.agent) }
  const axes: Values = {
    ...players,
    game: label,
    ...('file' in source && family.params?.values(source.file)),
  }
  if (group !== undefined) axes.group = group
  if ('generate' in setup.game) {
    for (const { name, column } of family.generator) axes[column ?? name] = setup.game.generate[name]
  }
  return { ...axes, rules: describeRules(family, setup.settings), ...setup.settings }
}
