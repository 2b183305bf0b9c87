import type { Family, Setup } from '../../engine/family'
import { describeAgent } from '../../engine/lineup'
import type { Values } from '../../engine/parameter'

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

/** Everything that results can be grouped or filtered by, under the names that exports use. */
export function cellAxes(family: Family, setup: Setup, label: string, group?: string): Values {
  const axes: Values = { agent: describeLineup(family, setup), ...setup.agent.settings, game: label }
  if (group !== undefined) axes.group = group
  if ('generate' in setup.game) {
    for (const { name, column } of family.generator) axes[column ?? name] = setup.game.generate[name]
  }
  return { ...axes, rules: describeRules(family, setup.settings), ...setup.settings }
}
