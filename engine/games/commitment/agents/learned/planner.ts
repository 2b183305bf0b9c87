// The two agents that play by the learned value. `learned` looks one move ahead. `planner` uses the first of these
// that applies: roll-outs, if the opponent model finds that the others follow a lens; exact play, if the rest of
// the game is small; or else the best-first search of kernel/lookahead.as.
//
// Effort is counted in states valued and never in time, so a move depends only on the game so far.
import { endgameCost, type ExactCost } from '../../solvers/cost'
import { ExactPlay } from '../../solvers/exact'
import { commit, type Committed } from '../../rules/game'
import {
  proposerAt,
  type CommitmentAgent,
  type Negotiation,
  type Offer,
  type State,
} from '../../rules/protocol'
import type { Decision } from './decision'
import type { Network } from './network'
import { closingTurn } from './deadline'
import { RollOuts } from './roll-outs'
import { OpponentModel } from './opponent-model'
import { LearnedValue } from './value'

export type PlannerSettings = { effort: number; exactEnding: boolean }

type Size = Pick<ExactCost, 'actions' | 'offers'>

/** Whether solving takes only some hundredths of a second. It goes by counts, so that moves never depend on timings. */
export const isSmall = ({ actions, offers }: Size, rounds: number): boolean =>
  2 ** actions * offers * Math.min(rounds, 5) <= 6e7

/** An answer weighs one offer, so it gets only this share of the effort. */
export const FOR_AN_ANSWER = 0.5

export type Decider = (state: State) => Decision

export const asAgent = (decide: Decider): CommitmentAgent => ({
  move(state) {
    const { choice } = decide(state)
    return state.offer ? { accept: choice.actions.length > 0 } : choice
  },
})

/** With a null `effort`, it looks just one move ahead. It proposes nothing until the deadline is near. */
function lookAhead(value: LearnedValue, state: State, effort: number | null): Decision {
  const { negotiation } = value
  const pass = { partner: proposerAt(negotiation, state.turn), actions: [] }
  const until = closingTurn(negotiation, state.committed)
  if (!state.offer && state.turn < until)
    return { method: { by: 'waiting', until }, choice: pass, offers: [], valued: 0 }
  const { choice, offers, valued } = value.lookAhead(state, Math.max(state.turn + 1, until), effort)
  const answer = state.offer && (offers[1].acceptable ? state.offer : pass)
  return { method: { by: effort === null ? 'value' : 'search' }, choice: answer ?? choice, offers, valued }
}

/** Looks one move ahead. */
export function learnedDecider(negotiation: Negotiation, networks: readonly Network[]): Decider {
  const value = new LearnedValue(negotiation, networks)
  return (state) => lookAhead(value, state, null)
}

function playExactly(
  negotiation: Negotiation,
  exact: ExactPlay,
  { committed, turn, offer }: State,
): Decision {
  const pass = { partner: proposerAt(negotiation, turn), actions: [] }
  const weighed = offer ?? exact.offer(committed, turn)
  const acceptable = !offer || exact.accepts(committed, turn, offer)
  const valuesAfter = ({ actions }: Offer): number[] => exact.value(commit(committed, actions), turn + 1)
  const offers = [{ ...pass, values: valuesAfter(pass), acceptable: true }]
  const others = weighed.actions.length > 0 ? [{ ...weighed, values: valuesAfter(weighed), acceptable }] : []
  return {
    method: { by: 'exact' },
    choice: acceptable ? weighed : pass,
    offers: [...offers, ...others],
    valued: 0,
  }
}

export function plannerDecider(
  negotiation: Negotiation,
  networks: readonly Network[],
  { effort, exactEnding }: PlannerSettings,
): Decider {
  const value = new LearnedValue(negotiation, networks)
  const opponents = new OpponentModel(negotiation)
  // Every later state of this game follows from the first that was small enough, so one solution serves them all.
  let exact: ExactPlay | undefined
  // Most turns commit nothing, and the size of the rest of the game does not depend on the turn.
  let sized: { committed: Committed; size: Size } | undefined
  const sizeFrom = ({ committed, turn }: State): Size => {
    if (sized?.committed !== committed) sized = { committed, size: endgameCost(negotiation, committed, turn) }
    return sized.size
  }
  return (state) => {
    const { committed, turn, offer } = state
    const seat = offer?.partner ?? proposerAt(negotiation, turn)
    const lens = opponents.lensOfOthers(state, seat)
    if (lens) return new RollOuts(negotiation, value, effort, state, seat, lens).decide()
    const rounds = Math.ceil((negotiation.turns - turn) / negotiation.order.length)
    if (exactEnding && (exact || isSmall(sizeFrom(state), rounds)))
      return playExactly(negotiation, (exact ??= new ExactPlay(negotiation, committed, turn)), state)
    return lookAhead(value, state, offer ? Math.ceil(FOR_AN_ANSWER * effort) : effort)
  }
}
