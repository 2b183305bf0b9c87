import { describe, expect, test } from 'vitest'
import { ExactPlay } from '../../../engine/games/commitment/solvers/exact'
import { payoffs } from '../../../engine/games/commitment/rules/game'
import { parseGame } from '../../../engine/games/commitment/rules/game-file'
import { noNegotiation } from '../../../engine/games/commitment/solvers/no-negotiation'
import { SCENARIOS } from '../../../engine/games/commitment/scenarios'
import { range, sum } from '../../../engine/input/numbers'
import { playScenario } from './play'

test.each(Object.keys(SCENARIOS))('%s says that it is an illustration, and briefs every player', (name) => {
  const { description, players } = parseGame(SCENARIOS[name])
  expect(description).toMatch(/^An invented illustration/)
  expect(players.filter(({ briefing }) => !briefing)).toEqual([])
})

describe('poison-pill', () => {
  const FISHERS = 1

  test('myopic fishers sign the waiver, on a turn when exact play would refuse and gain by it', async () => {
    const { game, negotiation, turns, states } = await playScenario('poison-pill', 'myopic')
    const [waiver] = game.goals.find(({ pill }) => pill)!.requires
    const turn = turns.findIndex(({ actions }) => actions.includes(waiver))
    expect(turns[turn]).toMatchObject({ proposer: 0, partner: FISHERS, accepted: true })
    expect(payoffs(game, states[turn + 1])[FISHERS]).toBeGreaterThan(payoffs(game, states[turn])[FISHERS])

    const exact = new ExactPlay(negotiation, states[0])
    expect(exact.accepts(states[turn], turn, turns[turn])).toBe(false)
    const regret =
      exact.value(states[turn], turn + 1)[FISHERS] - exact.value(states[turn + 1], turn + 1)[FISHERS]
    expect(regret).toBe(22)
  })

  test('exact play digs the channel without the waiver', async () => {
    const { committed } = await playScenario('poison-pill', 'exact')
    expect(committed).toEqual(expect.arrayContaining(['dredge the channel', 'move the moorings']))
    expect(committed).not.toContain('waive damage claims')
  })
})

describe('costly-setup', () => {
  test('myopic players settle for the side deal', async () => {
    const { committed } = await playScenario('costly-setup', 'myopic')
    expect(committed).toEqual(['lease the old pier', 'ship through the island'])
  })

  test('exact play takes a loss on the way, and everybody ends better off', async () => {
    const [exact, myopic] = [
      await playScenario('costly-setup', 'exact'),
      await playScenario('costly-setup', 'myopic'),
    ]
    expect(Math.min(...exact.states.flatMap((state) => payoffs(exact.game, state)))).toBeLessThan(0)
    exact.payoffs.forEach((payoff, player) => expect(payoff).toBeGreaterThan(myopic.payoffs[player]))
  })
})

describe('credible-threat', () => {
  test('in exact play the orchard pays the mill, ignores the quarry, and suffers neither threat', async () => {
    const { committed } = await playScenario('credible-threat', 'exact')
    expect(committed).toEqual(['sign the water covenant', 'pay for a new wheel'])
  })

  test('a myopic orchard pays nobody and loses its water', async () => {
    const { committed } = await playScenario('credible-threat', 'myopic')
    expect(committed).toEqual(['divert the stream'])
  })
})

describe('sea-treaty', () => {
  const episodes = (agent: string) =>
    Promise.all(range(20).map((seed) => playScenario('sea-treaty', agent, seed)))

  test('has 12 parties, three either-or choices and one pill', () => {
    const { players, exclusive, goals } = parseGame(SCENARIOS['sea-treaty'])
    expect([players.length, exclusive.length, goals.filter(({ pill }) => pill).length]).toEqual([12, 3, 1])
  })

  test('the turn order decides whether the shelf is drilled or protected', async () => {
    const fates = (await episodes('myopic')).map(({ committed }) =>
      committed.filter((name) => name.includes('shelf')).join(),
    )
    expect(new Set(fates)).toEqual(new Set(['drill the northern shelf', 'declare the shelf a reserve']))
  })

  test('myopic parties beat no negotiation, and pessimists do better still but swallow the pill', async () => {
    const pessimists = await episodes('lower')
    for (const [seed, { game, payoffs: earned }] of (await episodes('myopic')).entries()) {
      expect(sum(earned)).toBeGreaterThan(sum(payoffs(game, noNegotiation(game))))
      expect(sum(pessimists[seed].payoffs)).toBeGreaterThan(sum(earned))
      expect(pessimists[seed].committed).toContain('waive pollution claims')
    }
  })
})
