import type { Episode } from '../../../core/episode'
import { historyOf, type History } from '../../../core/machine'
import { TOLERANCE } from '../../../input/numbers'
import { payoffs, satisfaction } from '../rules/game'
import {
  commitmentMachine,
  openNegotiation,
  type Move,
  type Negotiation,
  type State,
} from '../rules/protocol'
import {
  decodeMoves,
  encodeMoves,
  isDeal,
  unpackTurn,
  type Line,
  type PackedTurn,
  type Turn,
} from '../rules/record'
import type { Settings } from '../rules/settings'
import { gameInFile } from '../rules/source'

/** A checked record, with what follows from it at no cost. */
export interface Replayed extends Line {
  negotiation: Negotiation
  /** Before each turn and after the last, then by player. */
  payoffs: number[][]
}

export const negotiationOf = ({ game, setup, seed }: Omit<Episode, 'moves'>): Negotiation =>
  openNegotiation(gameInFile(game), setup.settings as Settings, seed)

export function replayedFrom(negotiation: Negotiation, history: History<State, Move>): Replayed {
  const packed = encodeMoves(history.moves, negotiation).moves as PackedTurn[]
  const turns = packed.map((turn, t) => unpackTurn(negotiation, turn, t))
  const states = history.states.flatMap(({ committed, offer }) => (offer ? [] : [committed]))
  const earned: number[][] = []
  states.forEach((state, t) =>
    earned.push(state === states[t - 1] ? earned[t - 1] : payoffs(negotiation.game, state)),
  )
  return { negotiation, turns, states, payoffs: earned }
}

export function replayEpisode(episode: Episode): Replayed {
  const negotiation = negotiationOf(episode)
  return replayedFrom(
    negotiation,
    historyOf(commitmentMachine(negotiation), decodeMoves(episode, negotiation)),
  )
}

export const isOver = ({ turns, negotiation }: Replayed): boolean => turns.length === negotiation.turns

export interface SwallowedPill {
  goal: number
  victim: number
  /** What this turn's share of the pill pays the victim. Below zero. */
  harm: number
}

/** The poison pills that a party to this turn's deal advanced, to its own harm. */
export function pillsSwallowed({ negotiation, turns, states }: Replayed, turn: number): SwallowedPill[] {
  if (!isDeal(turns[turn])) return []
  const parties = [...new Set([turns[turn].proposer, turns[turn].partner])]
  return negotiation.game.goals.flatMap((goal, index) => {
    if (!goal.pill) return []
    const advance = satisfaction(goal, states[turn + 1]) - satisfaction(goal, states[turn])
    return parties
      .map((victim) => ({ goal: index, victim, harm: advance * goal.utilities[victim] }))
      .filter(({ harm }) => harm < -TOLERANCE)
  })
}

/** A pass is a pass whoever it names, and an offer's actions have no order. */
const gist = ({ proposer, partner, actions, accepted }: Turn): string =>
  actions.length === 0 ? 'pass' : [proposer, partner, accepted, ...actions.toSorted((a, b) => a - b)].join()

export const sameTurn = (a: Turn | undefined, b: Turn | undefined): boolean =>
  (a && gist(a)) === (b && gist(b))

/** The first turn on which two lines part, or null if they never do. */
export function firstDifference(a: Line, b: Line): number | null {
  const longer = a.turns.length > b.turns.length ? a : b
  const turn = longer.turns.findIndex((_, t) => !sameTurn(a.turns[t], b.turns[t]))
  return turn < 0 ? null : turn
}
