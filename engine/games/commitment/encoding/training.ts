import type { Encoding, Training } from '../../../core/encoding'
import { perObject } from '../../../core/per-object'
import { InputError } from '../../../input/errors'
import { regretsOf } from '../replay/regret'
import { openingState, payoffs, type Game } from '../rules/game'
import type { Move, Negotiation, State } from '../rules/protocol'
import { endgameCost, exactRefusal } from '../solvers/cost'
import { ExactPlay } from '../solvers/exact'
import { encodingFor } from './encoding'

/** A game file that has its own order is solved once for all seeds. */
const latestSolve = perObject<Game, { key?: string; solved?: ExactPlay }>(() => ({}))

function solve(negotiation: Negotiation): ExactPlay {
  const { game, order, turns, budget, dealSize, information, moves } = negotiation
  if (information !== 'public' || moves !== 'sequential')
    throw new InputError('Regret needs exact play, and so public utilities and sequential moves.')
  const [latest, key] = [latestSolve(game), [order, turns, budget, dealSize].join(' ')]
  if (latest.key !== key) {
    const refusal = exactRefusal(endgameCost(negotiation, openingState(game), 0))
    if (refusal) throw new InputError(refusal)
    Object.assign(latest, { key, solved: new ExactPlay(negotiation, openingState(game)) })
  }
  return latest.solved!
}

/** `seenBy` gives the negotiation that a seat believes in, which is all that its encoding gets. */
export function trainingFor(
  negotiation: Negotiation,
  seenBy: (seat: number) => Negotiation,
): Training<State, Move, State> {
  const encodings: Encoding<State, Move>[] = []
  return {
    encoding: (seat) => (encodings[seat] ??= encodingFor(seenBy(seat), seat)),
    rewards: ({ committed }) => payoffs(negotiation.game, committed),
    solve() {
      const solver = solve(negotiation)
      return {
        of: ({ committed, turn, offer }, move) =>
          'accept' in move
            ? regretsOf(negotiation, solver, committed, turn, offer!).ofAnswer(offer!.partner, move.accept)
            : regretsOf(negotiation, solver, committed, turn, move).ofProposer,
      }
    },
  }
}
