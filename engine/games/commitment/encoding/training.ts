import type { Encoding, Regrets, Training } from '../../../core/encoding'
import { perObject } from '../../../core/per-object'
import { regretsOf } from '../replay/regret'
import { openingState, payoffs, type Game } from '../rules/game'
import type { Move, Negotiation, State } from '../rules/protocol'
import { ExactPlay } from '../solvers/exact'
import { encodingFor } from './encoding'

/** A game file that has its own order is solved once for all seeds. */
const latestSolve = perObject<Game, { key?: string; solved?: ExactPlay }>(() => ({}))

function regretsIn(negotiation: Negotiation): Regrets<State, Move> {
  const { game, order, turns, budget, dealSize } = negotiation
  const [latest, key] = [latestSolve(game), [order, turns, budget, dealSize].join(' ')]
  if (latest.key !== key)
    Object.assign(latest, { key, solved: new ExactPlay(negotiation, openingState(game)) })
  const solver = latest.solved!
  return {
    of: ({ committed, turn, offer }, move) =>
      'accept' in move
        ? regretsOf(negotiation, solver, committed, turn, offer!).ofAnswer(offer!.partner, move.accept)
        : regretsOf(negotiation, solver, committed, turn, move).ofProposer,
  }
}

/** `seenBy` gives the negotiation that a seat believes in, which is all that its encoding gets. */
export function trainingFor(
  negotiation: Negotiation,
  seenBy: (seat: number) => Negotiation,
): Training<State, Move, State> {
  const { information, moves } = negotiation
  const encodings: Encoding<State, Move>[] = []
  return {
    encoding: (seat) => (encodings[seat] ??= encodingFor(seenBy(seat), seat)),
    rewards: ({ committed }) => payoffs(negotiation.game, committed),
    exactPlay: {
      refusal:
        information === 'public' && moves === 'sequential'
          ? null
          : 'that needs public utilities and sequential moves',
      solve: () => regretsIn(negotiation),
    },
  }
}
