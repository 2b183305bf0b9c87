import type { Parameter } from '../../core/parameter'

const choice = (name: string, label: string, choices: string[], help: string): Parameter => ({
  name,
  label,
  help,
  domain: { kind: 'choice', choices },
  default: choices[0],
})

/** The guards against bias. Redline's roles and order are fixed, so it ignores them. */
export const SETTINGS: Parameter[] = [
  {
    ...choice(
      'role_assignment',
      'Role assignment',
      ['coin', 'fixed', 'both'],
      'In pairs: a coin for each seed, the agent listed first as role A, or both ways round.',
    ),
    seatsAgents: true,
  },
  choice('opener', 'Opener', ['drawn', 'A', 'B'], 'The role that moves first in round 1.'),
  choice(
    'turn_order',
    'Turn order',
    ['shuffled', 'fixed'],
    'Drawn afresh in each round, or the opener always first (role A, unless you name B).',
  ),
  {
    name: 'first_movers',
    label: 'First movers',
    help: 'The role that moves first in each round, such as BAA, in place of the draw. Later rounds are drawn.',
    domain: { kind: 'text' },
    rare: true,
  },
  choice(
    'labels',
    'Labels',
    ['neutral', 'named'],
    'Players are told "Role A" and "the item", or the real names. Scripted agents ignore them.',
  ),
]
