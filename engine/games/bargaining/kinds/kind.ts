// What a kind of game file declares, and the parameters that the platform's kinds share.
import type { Problem } from '../../../input/errors'
import type { Domain, GameParameter, Value } from '../../../core/parameter'
import { ACCEPTANCE_TRAINING, type AcceptanceTraining, type Game, type PlatformGame } from '../game'

export interface GameFile {
  kind: string
  name?: string
  description?: string
}

export interface FileParameter extends GameParameter {
  /** A parameter without a default must be given, unless it is optional. */
  optional?: true
}

export interface GameKind<File extends GameFile = GameFile> {
  name: string
  /** They make the file's schema, the form's fields and the axes. `data` may be unchecked. */
  parameters(data: Record<string, unknown>): FileParameter[]
  /** The faults that no single value shows. */
  problems(file: File): Problem[]
  open(file: File): Game
  /** True where the rest of the file makes up for a parameter's pitfall. */
  escapesPitfall?(file: File): boolean
}

export const MAX_ROUNDS = 100
export const AMOUNT = { kind: 'real', min: 0, max: 1e12 } as const
export const SIGNED = { kind: 'real', min: -1e12, max: 1e12 } as const
export const TEXT = { kind: 'text' } as const

export function parameter(
  at: string | string[],
  label: string,
  domain: Domain,
  help: string,
  more: Partial<FileParameter> = {},
): FileParameter {
  const path = typeof at === 'string' ? at.split('.') : at
  return { name: path.join('.'), path, label, domain, help, ...more }
}

export const option = (
  name: string,
  label: string,
  choices: string[],
  help: string,
  more: Partial<FileParameter> = {},
): FileParameter =>
  parameter(name, label, { kind: 'choice', choices }, help, { default: choices[0], ...more })

export const usually = (value: Value): Partial<FileParameter> => ({ default: value })

export interface PlatformFile extends GameFile {
  rounds: number
  batna_decay: Record<string, number>
  moves: PlatformGame['moves']
  batna_round: PlatformGame['batnaRound']
  acceptance_training: AcceptanceTraining
}

const training = (
  name: keyof AcceptanceTraining,
  label: string,
  domain: Domain,
  help: string,
): FileParameter =>
  parameter(['acceptance_training', name], label, domain, help, {
    default: ACCEPTANCE_TRAINING[name],
    inert: 'is inert in the rules. Only the agent "threshold" reads it.',
  })

export const platformParameters = (roles: readonly string[]): FileParameter[] => [
  parameter(
    'rounds',
    'Rounds',
    { kind: 'whole', min: 1, max: MAX_ROUNDS },
    'Each player has one proposal fewer than this.',
    usually(5),
  ),
  ...roles.map((role) =>
    parameter(
      ['batna_decay', role],
      `BATNA decay: ${role}`,
      { kind: 'real', min: -1, max: 1 },
      'The share of the BATNA lost in each round. A negative rate raises it.',
      usually(0.015),
    ),
  ),
  option(
    'moves',
    'Moves',
    ['sequential', 'simultaneous'],
    'Simultaneous players see, and can accept, only proposals of earlier rounds.',
  ),
  option(
    'batna_round',
    'BATNA round',
    ['closing', 'proposal'],
    'Settle against the BATNAs of the closing round, or of the round of the accepted proposal.',
  ),
  training(
    'profit_threshold',
    'Profit threshold',
    { kind: 'real', min: 0, max: 100 },
    'The surplus that "threshold" first wants, as a share of its BATNA.',
  ),
  training(
    'urgency_multiplier',
    'Urgency multiplier',
    { kind: 'real', min: 0, max: 100, above: true },
    '"threshold" divides what it wants by this in each round.',
  ),
  training(
    'risk_aversion',
    'Risk aversion',
    { kind: 'real', min: 0, max: 1 },
    'The share of that which "threshold" gives up by the deadline.',
  ),
]

export const platformRules = (
  file: PlatformFile,
): Pick<PlatformGame, 'protocol' | 'rounds' | 'moves' | 'batnaRound' | 'noise' | 'acceptanceTraining'> => ({
  protocol: 'platform',
  rounds: file.rounds,
  moves: file.moves,
  batnaRound: file.batna_round,
  noise: 'settlement',
  acceptanceTraining: file.acceptance_training,
})

export const problemIf = (faulty: boolean, path: string[], message: string): Problem[] =>
  faulty ? [{ path, message }] : []
