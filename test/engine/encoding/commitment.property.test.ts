import fc from 'fast-check'
import { expect, test } from 'vitest'
import { replay } from '../../../engine/core/play'
import { PythonRandom } from '../../../engine/core/random/python-random'
import { commitment } from '../../../engine/games/commitment/family'
import { committedActions, type Game } from '../../../engine/games/commitment/rules/game'
import { range } from '../../../engine/input/numbers'
import { actionCounts, fuzz, games, settings, underProtocols, withBeliefs, withChanges } from '../arbitraries'
import type { PlainSettings } from '../plain'
import {
  ascending,
  believedBy,
  changedBy,
  legalOffers,
  pairsFor,
  payoff,
  plus,
  presentIn,
} from '../plain/rules'
import { opening } from '../protocols/table'
import { fieldsOf, playAtRandom, reachableMoves } from './helpers'

const tables = withBeliefs(games({ actions: actionCounts([3, 4], [1, 2]), goals: 5 })).chain((game) =>
  fc.tuple(fc.constant(game), withChanges(game, underProtocols(settings([2, 2], [1, 2]))), fc.nat(1000)),
)
const open = (game: Game, conditions: PlainSettings) => replay(commitment, opening(game, conditions)).match

test('the masks lead to every legal offer, and to no other', () =>
  fc.assert(
    fc.property(tables, ([given, conditions, key]) => {
      const [match, game] = [open(given, conditions), changedBy(given, conditions)]
      const { states } = playAtRandom(match, new PythonRandom([key]))
      const proposing = states.filter((state) => !state.offer && match.toMove(state) !== null)
      const state = proposing[key % proposing.length]
      const [seat, committed] = [match.toMove(state)!, new Set(committedActions(state.committed))]
      const legal = [...presentIn(game).map((p) => [p]), ...pairsFor(game, conditions, seat)].flatMap(
        (partners) =>
          legalOffers(game, conditions, committed, seat, partners).map(
            ({ actions }) => `${actions.length > 0 ? partners[0] : seat}: ${ascending(actions)}`,
          ),
      )
      const reached = reachableMoves(match, state).map(({ partner, actions }) => `${partner}: ${actions}`)
      expect(new Set(reached)).toEqual(new Set([`${seat}: `, ...legal]))
    }),
    fuzz(0.3),
  ))

test('the payoffs and gains that a seat is shown are those of the game that it believes in', () =>
  fc.assert(
    fc.property(tables, ([given, conditions, key]) => {
      const match = open(given, conditions)
      playAtRandom(match, new PythonRandom([key]), ({ encoding, decision, state }) => {
        const seat = match.toMove(state)!
        const game = believedBy(given, conditions, seat)
        const shown = fieldsOf(encoding, decision)
        const players = range(game.players.length).map((place) => (seat + place) % game.players.length)
        const actions = players.flatMap((player) => game.players[player].actions)
        const committed = new Set(committedActions(state.committed))
        const offered = plus(
          committed,
          actions.filter((_, place) => shown.offer[place]),
        )
        const gain = (action: number, p: number) =>
          payoff(game, plus(offered, [action]), p) - payoff(game, offered, p)
        const expected = {
          utilities: game.goals.flatMap(({ utilities }) => players.map((p) => utilities[p])),
          payoffs: players.map((p) => payoff(game, committed, p)),
          offer_gain: players.map((p) => payoff(game, offered, p) - payoff(game, committed, p)),
          own_gain: actions.map((action) => gain(action, seat)),
          owner_gain: actions.map((action) => gain(action, game.actions[action].owner)),
        }
        const scale = Math.max(...expected.utilities.map(Math.abs)) || 1
        for (const [name, values] of Object.entries(expected)) {
          const gaps = values.map((value, place) => Math.abs(shown[name][place] - value / scale))
          expect(Math.max(...gaps), name).toBeLessThan(1e-5)
        }
        expect(shown.committed).toEqual(actions.map((action) => +committed.has(action)))
      })
    }),
    fuzz(0.2),
  ))

test("under simultaneous moves, a proposer is shown the same whatever the round's earlier offers were", () =>
  fc.assert(
    fc.property(tables, ([given, conditions, key]) => {
      const match = open(given, { ...conditions, moves: 'simultaneous' })
      const [first, second] = [key, key + 1].map((own) => {
        const shown: object[] = []
        playAtRandom(match, new PythonRandom([own]), ({ encoding, decision, state, taken }) => {
          if (!state.past && !state.offer && taken.length === 0) shown.push(fieldsOf(encoding, decision))
        })
        return shown
      })
      expect(first.length).toBeGreaterThan(0)
      expect(second).toEqual(first)
    }),
    fuzz(0.2),
  ))
