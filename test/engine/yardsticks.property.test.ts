import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { ExactPlay } from '../../engine/games/commitment/solvers/exact'
import {
  commit,
  committedActions,
  nothingCommitted,
  type Game,
} from '../../engine/games/commitment/rules/game'
import { measureYardsticks } from '../../engine/games/commitment/metrics'
import { noNegotiation } from '../../engine/games/commitment/solvers/no-negotiation'
import { openNegotiation } from '../../engine/games/commitment/rules/protocol'
import { actionCounts, choosers, fuzz, games, settings } from './arbitraries'
import { closeTo } from './close'
import { everyone, fastExact } from './fast'
import {
  plainEpisode,
  plainExact,
  PlainExactPlayer,
  plainNoNegotiation,
  plainYardstickGame,
  type PlainSettings,
} from './plain'

const small = (most: number, pairs?: number) =>
  games({ actions: actionCounts([2, 5], [0, 4], [2, most]), pairs })

function solvesAlike(game: fc.Arbitrary<Game>, conditions: fc.Arbitrary<PlainSettings>, share: number) {
  const property = fc.asyncProperty(game, conditions, async (game, settings) => {
    const plain = plainExact(game, settings)
    expect(await fastExact(game, settings)).toEqual({ ...plain, payoffs: closeTo(plain.payoffs, 8) })
  })
  return fc.assert(property, fuzz(share))
}

describe('exact play is that of plain backward induction', () => {
  test('on uneven games, with any budget', () => solvesAlike(small(7), settings([1, 3], [1, 4]), 1))

  test('over many rounds, where rounds begin to repeat', () =>
    solvesAlike(small(5), settings([5, 16], [1, 2]), 0.6))

  test('with many exclusive pairs', () => solvesAlike(small(7, 8), settings([1, 4], [1, 2]), 0.6))

  test('with more states than one block of the induction holds', () => {
    const game = games({ actions: actionCounts([3, 4], [3, 5], [13, 14]), goals: 14, goalSize: 12 })
    const allLive = game.filter(({ goals }) => new Set(goals.flatMap((goal) => goal.requires)).size > 12)
    return solvesAlike(allLive, settings([1, 1], [1, 1]), 0.02)
  })

  test('from the middle of a game', () => {
    const property = fc.property(
      small(7),
      settings([2, 3], [1, 2]),
      choosers('greedy'),
      fc.nat(3),
      (game, settings, seat, turn) => {
        const { turns } = plainEpisode(game, settings, everyone(game, seat))
        const actions = turns.slice(0, turn).flatMap((played) => played.actions)
        const state = commit(nothingCommitted(game), actions)
        expect(new ExactPlay(openNegotiation(game, settings, 0), state, turn).value(state, turn)).toEqual(
          closeTo(new PlainExactPlayer(game, settings).value(new Set(actions), turn), 8),
        )
      },
    )
    fc.assert(property, fuzz())
  })
})

test('on games too large for the plain engine, exact play ends where its value says', () => {
  const game = games({ actions: actionCounts([4, 7], [1, 4], [13, 15]), goals: 20, goalSize: 8 })
  const property = fc.asyncProperty(game, settings([3, 6], [1, 2]), async (game, settings) => {
    const start = nothingCommitted(game)
    const value = new ExactPlay(openNegotiation(game, settings, 0), start).value(start, 0)
    expect((await fastExact(game, settings)).payoffs).toEqual(closeTo(value, 8))
  })
  return fc.assert(property, fuzz(0.1))
})

test('no negotiation commits what trying every subset does', () => {
  const game = games({ actions: actionCounts([2, 3], [0, 8]), goals: 14, pairs: 8 })
  const property = fc.property(game, settings([1, 1], [1, 1]), (game, settings) => {
    const chosen = noNegotiation(openNegotiation(game, settings, 0).game)
    expect(committedActions(chosen)).toEqual(plainNoNegotiation(game, settings).committed)
  })
  fc.assert(property, fuzz(3))
})

test('both yardsticks are chosen and scored on the game that the rules name', () => {
  const property = fc.property(small(5), settings([1, 2], [1, 2]), (game, settings) => {
    const yardstick = plainYardstickGame(game, settings)
    const { noNegotiation, exact } = measureYardsticks(openNegotiation(game, settings, 0), true)
    expect({ noNegotiation, exact }).toEqual({
      noNegotiation: closeTo(plainNoNegotiation(yardstick, settings).payoffs, 8),
      exact: closeTo(plainExact(yardstick, settings).payoffs, 8),
    })
  })
  fc.assert(property, fuzz())
})
