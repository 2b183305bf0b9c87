// redline-negotiate's arguments.
import type { RedlineGame } from '../game'
import { MAX_AMOUNT } from '../redline/protocol'
import { MAX_ROUNDS, option, parameter, TEXT, usually, type GameFile, type GameKind } from './kind'

interface RedlineFile extends GameFile {
  total_rounds: number
  opponent_model: string
  scenarios: number[]
  settlement: RedlineGame['settlement']
}

/** The vendor's openings. */
export const SCENARIOS = {
  training: [50_000, 100_000, 150_000, 200_000, 300_000, 400_000, 500_000],
  evaluation: [25_000, 50_000, 100_000, 200_000, 300_000, 400_000, 500_000, 750_000],
}

const EXPLOITABLE =
  'Midpoint settlement can be exploited: an absurd last demand, such as 2,000,000, always earns the full reward.'

const PARAMETERS = [
  option(
    'settlement',
    'Settlement',
    ['midpoint', 'accept_reject'],
    'The last round splits the difference, or the vendor answers it and refusal means no deal.',
    {
      pitfall: { value: 'midpoint', harder: 'accept_reject', warning: EXPLOITABLE },
    },
  ),
  parameter(
    'total_rounds',
    'Rounds',
    { kind: 'whole', min: 1, max: MAX_ROUNDS },
    'The buyer names one amount in each.',
    usually(3),
  ),
  parameter('opponent_model', 'Vendor', TEXT, 'Who plays the vendor. "scripted" works offline.'),
  parameter(
    'scenarios',
    'Scenarios',
    { kind: 'whole', min: 0, max: MAX_AMOUNT },
    "The vendor's openings. Seeds take them in turn.",
    { list: true },
  ),
]

export const redline: GameKind<RedlineFile> = {
  name: 'redline',
  parameters: () => PARAMETERS,
  problems: () => [],
  open: (file) => ({
    protocol: 'redline',
    roles: ['buyer', 'vendor'],
    rounds: file.total_rounds,
    vendor: file.opponent_model,
    scenarios: file.scenarios,
    settlement: file.settlement,
  }),
}
