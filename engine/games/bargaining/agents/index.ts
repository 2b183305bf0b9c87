import type { AgentSetup } from '../../../core/episode'
import type { AgentKind } from '../../../core/family'
import type { Agent } from '../../../core/machine'
import type { Parameter, Values } from '../../../core/parameter'
import { InputError } from '../../../input/errors'
import { quote } from '../../../input/words'
import type { Move } from '../action'
import { draw } from '../chance'
import type { Game } from '../game'
import { isRedline, type Negotiation, type View } from '../negotiation'
import type { PlatformView } from '../platform/view'
import { VENDOR, type BuyerView, type VendorView } from '../redline/protocol'
import { inductionMove, MOST_ROUNDS } from './induction'
import { buyerMove, platformMove } from './tactician'
import { hardliner, random, threshold, timeBased, titForTat, type Tactic } from './tactics'
import { bestDemand, scriptedVendor } from './vendor'

export type BargainingAgent = Agent<View, Move>

export interface Seat {
  seat: number
  seed: number
  repeat: number
}

interface Declaration extends AgentKind {
  /** Why it cannot take this seat of this game, if it cannot. */
  refusal(game: Game, seat: number): string | null
}

/** Only an agent that declares full information is handed the negotiation. The others learn of it from their views. */
export type BargainingAgentKind = Declaration &
  (
    | { fullInformation?: false; create(settings: Values, seat: Seat): BargainingAgent }
    | { fullInformation: true; create(negotiation: Negotiation, seat: Seat): BargainingAgent }
  )

const isVendor = (game: Game, seat: number): boolean => game.protocol === 'redline' && seat === VENDOR

const notAsVendor: Declaration['refusal'] = (game, seat) =>
  isVendor(game, seat) ? 'It cannot play the vendor. Use "scripted".' : null

function tactician(
  name: string,
  label: string,
  help: string,
  tacticOf: (settings: Values) => Tactic,
  parameters: Parameter[] = [],
): BargainingAgentKind {
  return {
    ...{ name, label, help, parameters, version: 1 },
    deterministic: (settings) => tacticOf(settings) !== random,
    refusal: notAsVendor,
    create(settings: Values, { seat, seed, repeat }: Seat) {
      const tactic = tacticOf(settings)
      return {
        move(view) {
          const luck = (key: number): number => draw('agent', seed, repeat, seat, view.round, key)
          return view.protocol === 'platform'
            ? platformMove(tactic, view, luck)
            : buyerMove(tactic, view as BuyerView, luck)
        },
      }
    },
  }
}

const conceding = (name: string, label: string, help: string, beta: number): BargainingAgentKind =>
  tactician(name, label, help, (settings) => timeBased(+settings.beta), [
    {
      name: 'beta',
      label: 'Beta',
      help: 'It has conceded the share time^(1/beta) of its range. Below 1 it holds out.',
      domain: { kind: 'real', min: 0, max: 100, above: true },
      default: beta,
    },
  ])

const GOODWILL: Parameter = {
  name: 'goodwill',
  label: 'Goodwill',
  help: 'The share of its range that it concedes unasked, after round 1.',
  domain: { kind: 'real', min: 0, max: 1 },
  default: 0.1,
}

export const AGENTS: BargainingAgentKind[] = [
  conceding('boulware', 'Boulware', 'Holds out, and concedes near the deadline.', 0.3),
  conceding('linear', 'Linear', 'Concedes the same amount in each round.', 1),
  conceding('conceder', 'Conceder', 'Concedes most at the start.', 3),
  tactician(
    'tit-for-tat',
    'Tit for tat',
    'Concedes as much as the other side has.',
    (settings) => titForTat(+settings.goodwill),
    [GOODWILL],
  ),
  tactician('hardliner', 'Hardliner', 'Never moves from its opening demand.', () => hardliner),
  tactician(
    'random',
    'Random',
    'Asks for a random surplus, and accepts any gain on the toss of a coin.',
    () => random,
  ),
  tactician(
    'threshold',
    'Threshold',
    "Wants a margin over its BATNA, set by the game's acceptance_training.",
    () => threshold,
  ),
  {
    name: 'induction',
    label: 'Backward induction',
    help: "The yardstick. It knows both sides' values, and expects the other side to play as it does.",
    version: 1,
    parameters: [],
    fullInformation: true,
    deterministic: () => true,
    refusal(game, seat) {
      if (game.protocol === 'redline') return notAsVendor(game, seat)
      if (game.moves === 'simultaneous') return 'It needs sequential moves. Leave it out of these games.'
      return game.rounds > MOST_ROUNDS
        ? `It solves at most ${MOST_ROUNDS} rounds. Use fewer, or leave it out.`
        : null
    },
    create: (negotiation, { seat }) => ({
      move: (view) =>
        isRedline(negotiation)
          ? bestDemand(view as BuyerView)
          : inductionMove(negotiation, seat, view as PlatformView),
    }),
  },
  {
    name: 'scripted',
    label: 'Scripted vendor',
    help: "Redline's vendor. It accepts up to 200,000, and otherwise counters halfway down to 100,000.",
    version: 1,
    parameters: [],
    deterministic: () => true,
    refusal: (game, seat) =>
      isVendor(game, seat) ? null : "It plays only redline's vendor. Name it as opponent_model instead.",
    create: (): BargainingAgent => ({ move: (view) => scriptedVendor(view as VendorView) }),
  },
]

export function agentKind({ use }: AgentSetup): BargainingAgentKind {
  const kind = AGENTS.find(({ name }) => name === use)
  if (!kind) throw new Error(`This Parley has no agent ${quote(use)}.`)
  return kind
}

/** Why a built-in agent cannot take this seat, if it cannot. */
export function refusalOf(agent: AgentSetup, game: Game, seat: number): string | null {
  const refusal = agentKind(agent).refusal(game, seat)
  return refusal && `${quote(agent.use)} as ${game.roles[seat]}: ${refusal}`
}

export function seatAgent(agent: AgentSetup, negotiation: Negotiation, seat: Seat): BargainingAgent {
  const kind = agentKind(agent)
  const refusal = refusalOf(agent, negotiation.game, seat.seat)
  if (refusal) throw new InputError(refusal)
  return kind.fullInformation ? kind.create(negotiation, seat) : kind.create(agent.settings, seat)
}
