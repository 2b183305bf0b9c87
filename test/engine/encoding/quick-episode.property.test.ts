import fc from 'fast-check'
import { expect, test } from 'vitest'
import { writeMask, type QuickEpisode } from '../../../engine/core/encoding'
import type { AgentSetup } from '../../../engine/core/episode'
import type { Match } from '../../../engine/core/match'
import { replay } from '../../../engine/core/play'
import { PythonRandom } from '../../../engine/core/random/python-random'
import { commitment } from '../../../engine/games/commitment/family'
import type { Game } from '../../../engine/games/commitment/rules/game'
import { range } from '../../../engine/input/numbers'
import { actionCounts, choosers, fuzz, games, searchers, settings, withChanges } from '../arbitraries'
import type { Seat } from '../plain'
import { opening } from '../protocols/table'
import { decisionAt } from './helpers'

function quickEpisodes(game: Game, conditions: object, seat: number, others: AgentSetup) {
  const { game: file, setup } = opening(game, conditions)
  return commitment.quickEpisodes!({ file }, setup.settings, seat, others)
}

const agentOf = ({ use, ...settings }: Seat) => ({ use, version: 1, settings }) as AgentSetup

/** Plays both forms in step, and pauses after each action. One action in eight is drawn with no regard to the mask. */
function* compare(match: Match, quick: QuickEpisode, seat: number, others: AgentSetup, random: PythonRandom) {
  const agent = match.agent(others, { seat, repeat: 0 })
  for (let state = match.start(); ;) {
    while (![seat, null].includes(match.toMove(state))) state = match.apply(state, agent.move(state))
    const isOver = match.toMove(state) === null
    const { encoding, decision } = decisionAt(match, state, seat)
    const blank = (filler: number) =>
      [
        new Float32Array(encoding.layout.size).fill(filler),
        new Uint8Array(encoding.actionCount).fill(filler),
      ] as const
    let move: unknown
    while (move === undefined) {
      yield
      const [[observation, mask], written] = [blank(0), blank(7)]
      decision.observe(observation)
      if (isOver) mask[0] = 1
      else writeMask(decision, mask)
      quick.write(...written)
      expect(Buffer.from(written[0].buffer).equals(Buffer.from(observation.buffer))).toBe(true)
      expect(written[1].join('')).toBe(mask.join(''))
      expect(
        range(mask.length)
          .map((action) => +quick.allows(action))
          .join(''),
      ).toBe(mask.join(''))
      expect(quick.isOver).toBe(isOver)
      if (isOver) return expect(quick.reward()).toBe(match.training!.rewards(state)[seat])
      const choices = random.below(8) === 0 ? range(mask.length) : range(mask.length).filter((at) => mask[at])
      const action = choices[random.below(choices.length)]
      quick.take(action)
      move = mask[action] ? decision.choose(action) : decision.pass()
    }
    state = match.apply(state, move)
  }
}

const tables = (actions: fc.Arbitrary<number[]>) =>
  games({ actions, goals: 12 }).chain((game) =>
    fc.tuple(
      fc.constant(game),
      fc.oneof(settings([1, 5], [1, 3]), withChanges(game, settings([1, 3], [1, 3]))),
      fc.oneof(choosers('greedy'), searchers(1, 30)),
      fc.noBias(fc.nat(1000)),
    ),
  )

test.each([
  ['a few actions', actionCounts([2, 5], [1, 3]), 0.5],
  ['up to 64 actions', actionCounts([8, 9], [6, 8], [56, 64]), 0.1],
])(
  'episodes of %s that take turns in the kernel give what the match and its encoding give',
  (_, sizes, share) =>
    fc.assert(
      fc.asyncProperty(fc.tuple(tables(sizes), tables(sizes)), async (drawn) => {
        const episodes = []
        let underWay = []
        for (const [game, conditions, agent, key] of drawn) {
          const [seat, others] = [key % game.players.length, agentOf(agent)]
          const { match } = replay(commitment, opening(game, conditions))
          episodes.push(await quickEpisodes(game, conditions, seat, others)!(0))
          underWay.push(compare(match, episodes.at(-1)!, seat, others, new PythonRandom([key])))
        }
        while (underWay.length > 0) underWay = underWay.filter((episode) => !episode.next().done)
        for (const episode of episodes) episode.release()
      }),
      fuzz(share),
    ),
)

test('what the kernel cannot play, or would play more slowly, is left to the match', () => {
  const [[small], [wide], [large]] = [2, 13, 22].map((each) =>
    fc.sample(games({ actions: actionCounts([3, 3], [each, each]) }), { seed: 1, numRuns: 1 }),
  )
  const [usual] = fc.sample(settings([2, 2], [2, 2]), { seed: 1, numRuns: 1 })
  const greedy = agentOf({ use: 'myopic', partner: 'greedy' })
  const isQuick = (conditions: object, others: object = {}, game = small) =>
    quickEpisodes(game, { ...usual, ...conditions }, 0, { ...greedy, ...others }) !== undefined
  expect(isQuick({})).toBe(true)
  expect(isQuick({ budget: 1 }, {}, large)).toBe(false)
  expect([2, 3].map((budget) => isQuick({ budget }, {}, wide))).toEqual([true, false])
  expect([33, 34].map((rounds) => isQuick({ rounds }))).toEqual([true, false])
  const offer = JSON.stringify([{ player: 'P1', action: 'a0' }])
  const protocols = [
    { information: 'private' },
    { moves: 'simultaneous' },
    { dealSize: 3 },
    { opening: offer },
  ]
  expect(protocols.filter((protocol) => isQuick(protocol))).toEqual([])
  const agents = [
    { use: 'bayesian' },
    { outside: { kind: 'lens' } },
    { settings: { partner: 'random' } },
    { settings: { partner: 'greedy', slips: 0.1 } },
    { settings: { partner: 'mcts', simulations: 5000, exploration: 10 } },
  ]
  expect(agents.filter((agent) => isQuick({}, agent))).toEqual([])
})
