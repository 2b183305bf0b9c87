import type { AgentSetup } from '../../core/episode'
import type { ExternalLens } from '../../core/external'
import type { Maximise } from '../../core/integer-program'
import type { History, Machine } from '../../core/machine'
import type { Grading, Match, OnProgress } from '../../core/match'
import type { Values } from '../../core/parameter'
import { perObject } from '../../core/per-object'
import { InputError } from '../../input/errors'
import { agentKind } from './agents'
import { searchingAgent, type Chance, type LensSettings } from './agents/lens-agent'
import { OwnLensEvaluator } from './agents/own-lens'
import { beliefCorrelation } from './belief-correlation'
import { trainingFor } from './encoding/training'
import { measureYardsticks, scoreEpisode, type Yardsticks } from './metrics'
import { questionFor } from './prompts/questions'
import { makeAccount, parseTurns } from './replay/account'
import { canBeGraded, gradeTurns, type Grade } from './replay/grading'
import { replayedFrom, type Replayed } from './replay/replayed'
import { makeTranscript } from './replay/transcript'
import { seenBy } from './rules/beliefs'
import type { Game } from './rules/game'
import { addresseesOf, commitmentMachine, hasSeen } from './rules/machine'
import {
  openNegotiation,
  type CommitmentAgent,
  type Move,
  type Negotiation,
  type State,
} from './rules/protocol'
import { decodeMoves, encodeMoves, lineOf } from './rules/record'
import type { Settings } from './rules/settings'
import { gameInFile } from './rules/source'

/** The yardsticks of the latest seed of each game, by the settings that they depend on. Its episodes share them. */
const measuredOn = perObject<Game, { seed: number; bySettings: Map<string, Yardsticks> }>(() => ({
  seed: NaN,
  bySettings: new Map(),
}))

function yardsticksOf(negotiation: Negotiation, settings: Settings, solver?: Maximise): Yardsticks {
  const { game, seed } = negotiation
  const measured = measuredOn(game)
  const { bySettings } = measured
  if (measured.seed !== seed) bySettings.clear()
  measured.seed = seed
  const { rounds, budget, exact, yardstick, dealSize, first } = settings
  const key = [rounds, budget, dealSize, exact, yardstick, solver !== undefined, first].join()
  if (!bySettings.has(key)) bySettings.set(key, measureYardsticks(negotiation, exact, solver))
  return bySettings.get(key)!
}

/** The opening offer, and with `openingAccepted` its answers. */
function dictatedMove(
  { opening }: Negotiation,
  settings: Settings,
  { turn, offer }: State,
): Move | undefined {
  if (turn > 0) return undefined
  return offer ? (settings.openingAccepted ? { accept: true } : undefined) : opening!
}

function lensFileAgent(
  negotiation: Negotiation,
  { value, inTime }: ExternalLens,
  settings: Values,
  chance: Chance,
): CommitmentAgent {
  const evaluator = new OwnLensEvaluator(negotiation, value)
  const agent = searchingAgent(evaluator, settings as LensSettings, chance)
  // Keeping time starts a thread, which is of no use to a move that calls no lens.
  return {
    move: (state) => (evaluator.knowsAnswer(state) ? agent.move(state) : inTime(() => agent.move(state))),
  }
}

/** Says which turn the agent is on, and adds whatever it says itself. */
function reporting(
  create: (onProgress: OnProgress) => CommitmentAgent,
  { turns }: Negotiation,
  onProgress: OnProgress,
): CommitmentAgent {
  let playing = ''
  const agent = create((detail) => onProgress(`${playing} (${detail})`))
  return {
    move(state) {
      onProgress((playing = `Playing turn ${state.turn + 1} of ${turns}`))
      return agent.move(state)
    },
  }
}

export function openMatch(file: object, given: Values, seed: number): Match<State, Move, State> {
  const settings = given as Settings
  const negotiation = openNegotiation(gameInFile(file), settings, seed)
  const { game } = negotiation
  const seats = game.players.map(({ name }) => name)
  const believed: Negotiation[] = []
  const seen = (seat: number): Negotiation => (believed[seat] ??= seenBy(negotiation, seat))
  // These agents remember nothing but caches, so the seats that are set up alike and know the same share one.
  const agents = new Map<AgentSetup, CommitmentAgent[]>()
  const graded = (
    history: History<State, Move>,
    options: Grading,
  ): [Replayed, (Grade | null)[] | undefined] => {
    const replayed = replayedFrom(negotiation, history)
    return [replayed, options.graded && canBeGraded(replayed) ? gradeTurns(replayed) : undefined]
  }
  // Spreading the machine into a new object would cost a twentieth of a small episode.
  const match: Omit<Match<State, Move, State>, keyof Machine<State, Move, State>> = {
    seats,
    agent(setup, { seat, repeat, lens, onProgress }) {
      if (!agents.has(setup)) {
        const refusal = !lens && agentKind(setup).protocolRefusal?.(settings)
        if (refusal) throw new InputError(refusal)
        agents.set(setup, [])
      }
      const create = (onDetail?: OnProgress): CommitmentAgent => {
        const chance = { seed, repeat }
        return lens
          ? lensFileAgent(seen(seat), lens, setup.settings, chance)
          : agentKind(setup).create(seen(seat), setup.settings, chance, onDetail)
      }
      return (agents.get(setup)![negotiation.information === 'public' ? 0 : seat] ??= onProgress
        ? reporting(create, negotiation, onProgress)
        : create())
    },
    question: (state, seat) => questionFor(seen(seat), seat, state),
    training: trainingFor(negotiation, seen),
    dictated: negotiation.opening ? (state) => dictatedMove(negotiation, settings, state) : undefined,
    talk: {
      addressees: (state, move) => addresseesOf(negotiation, state, move),
      hasSeen: (state, seat, turn, sender) => hasSeen(negotiation, state, seat, turn, sender),
    },
    encode: (moves) => encodeMoves(moves, negotiation),
    decode: (stored) => decodeMoves(stored, negotiation),
    async score({ moves, states }, lineup, loadSolver) {
      const yardsticks = yardsticksOf(negotiation, settings, settings.ceiling && (await loadSolver?.()))
      const apart = lineup.seats && Object.keys(lineup.seats).map((seat) => seats.indexOf(seat))
      const line = lineOf(negotiation, states[0].committed, moves)
      return scoreEpisode(
        game,
        line,
        yardsticks,
        apart,
        beliefCorrelation(negotiation, lineup, states.at(-1)!),
      )
    },
    account: (history, options) => makeAccount(...graded(history, options)),
    readTurns: (turns) => parseTurns(negotiation, turns),
    transcript: (history, options) => makeTranscript(...graded(history, options), options.after),
  }
  return Object.assign(commitmentMachine(negotiation), match)
}
