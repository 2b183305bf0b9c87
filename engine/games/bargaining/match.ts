// One episode's game, with its chance drawn, under either protocol.
import { InputError } from '../../input/errors'
import type { Machine } from '../../core/machine'
import { range } from '../../input/numbers'
import type { Parameter, Values } from '../../core/parameter'
import type { Attempt, Reply } from './action'
import { draw } from './chance'
import type { Game } from './game'
import { platformMachine } from './platform/protocol'
import type { PlatformOutcome } from './platform/outcome'
import type { PlatformMatch } from './platform/state'
import type { PlatformView } from './platform/view'
import {
  redlineMachine,
  type BuyerView,
  type RedlineMatch,
  type RedlineOutcome,
  type VendorView,
} from './redline/protocol'

export type Match = PlatformMatch | RedlineMatch
export type View = PlatformView | BuyerView | VendorView
export type Outcome = PlatformOutcome | RedlineOutcome

/** What the states of both protocols have in common. */
export interface State {
  round: number
  seat: number | null
  attempts: readonly Attempt[]
}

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
  choice(
    'labels',
    'Labels',
    ['neutral', 'named'],
    'Players are told "Role A" and "the item", or the real names. Scripted agents ignore them.',
  ),
]

export function openMatch(game: Game, settings: Values, seed: number): Match {
  if (game.protocol === 'redline') return { game, vendorStart: game.scenarios[seed % game.scenarios.length] }
  const shuffled = settings.turn_order !== 'fixed'
  const coin = (round: number): number => (shuffled && draw('order', seed, round) < 0.5 ? 1 : 0)
  const opener = settings.opener === 'A' ? 0 : settings.opener === 'B' ? 1 : coin(0)
  const firsts = range(game.rounds).map((round) => (shuffled && round > 0 ? coin(round) : opener))
  return { game, seed, firsts, shuffled, neutralLabels: settings.labels !== 'named' }
}

export const isRedline = (match: Match): match is RedlineMatch => match.game.protocol === 'redline'

export const machineOf = (match: Match): Machine<State, Reply, View, Outcome> =>
  isRedline(match) ? redlineMachine(match) : platformMachine(match)

/** The state before each recorded reply, and after the last. The record may stop before the game does. */
export function statesOf(match: Match, replies: readonly unknown[]): State[] {
  const machine = machineOf(match)
  const states = [machine.start()]
  for (const reply of replies) {
    const state = states.at(-1)!
    if (state.seat === null) throw new InputError(`Turn ${states.length}: The game is already over.`)
    states.push(machine.apply(state, reply as Reply))
  }
  return states
}
