import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PERSON, withDefaults } from '../../../engine/core/lineup'
import { replay } from '../../../engine/core/play'
import { commitment } from '../../../engine/games/commitment/family'
import { hintsFor } from '../../../engine/games/commitment/replay/hints'
import type { Game } from '../../../engine/games/commitment/rules/game'
import { transcribe } from '../../support/play'
import { actionCounts, fuzz, games, settings, underProtocols, withBeliefs } from '../arbitraries'
import type { PlainSettings } from '../plain'
import { believedBy } from '../plain/rules'
import { opening, playTable, randomReply } from './table'

const game = withBeliefs(games({ actions: actionCounts([3, 4], [1, 3]), goals: 5 }))
const usual = settings([2, 2], [1, 2])
const key = fc.nat(1000)

/** Another game that this seat cannot tell from the given one: the others' utilities and beliefs all differ. */
function disguised(given: Game, conditions: PlainSettings, seat: number): Game {
  const believed = believedBy(given, { ...conditions, information: 'beliefs' }, seat)
  const goals = given.goals.map((goal, g) => ({
    ...goal,
    pill: !goal.pill,
    utilities: goal.utilities.map((utility, p) => (p === seat ? utility : 1e6 * (1 + g + p) - 3 * utility)),
  }))
  const beliefs = believed.goals.flatMap(({ utilities }, goal) =>
    utilities.flatMap((utility, player) =>
      player === seat ? [] : { believer: seat, goal, player, utility },
    ),
  )
  return { ...given, goals, beliefs: conditions.information === 'beliefs' ? beliefs : undefined }
}

const hidden = fc.oneof(
  underProtocols(usual, { information: 'private' }),
  underProtocols(usual, { information: 'beliefs' }),
)

test('under hidden utilities, no view, schema, prompt or array depends on what its seat does not know', () =>
  fc.assert(
    fc.asyncProperty(game, hidden, key, fc.nat(2), async (given, conditions, key, seat) => {
      const [first, second] = await Promise.all(
        [given, disguised(given, conditions, seat)].map(async (one) => {
          const { shown } = await playTable(opening(one, conditions), (view) =>
            randomReply(one, conditions, view, [key]),
          )
          return shown.filter(({ view }) => view.you === `P${seat}`)
        }),
      )
      expect(first.length).toBeGreaterThan(1)
      expect(second).toEqual(first)
    }),
    fuzz(0.3),
  ))

test("nor does a hint, a built-in agent's move, or the transcript of a game in progress", () =>
  fc.assert(
    fc.asyncProperty(game, hidden, key, key, async (given, conditions, key, cut) => {
      const { played } = await playTable(opening(given, conditions), (view) =>
        randomReply(given, conditions, view, [key]),
      )
      const stored = played.match.encode(played.moves.slice(0, cut % played.moves.length))
      const seat = played.match.toMove(played.states[cut % played.moves.length])!
      const [first, second] = [given, disguised(given, conditions, seat)].map((one) => {
        const episode = { ...opening(one, conditions, PERSON), ...stored }
        const { match, states } = replay(commitment, episode)
        const able = commitment.spec.agents.filter((kind) => !kind.protocolRefusal?.(episode.setup.settings))
        const moves = able.map((kind) =>
          match.agent(withDefaults(kind), { seat, repeat: 0 }).move(match.observe(states.at(-1)!, seat)),
        )
        return { hints: hintsFor(episode), moves, transcript: transcribe(episode) }
      })
      expect(first.hints.map(({ agent }) => agent)).toEqual(['myopic', 'upper', 'lower', 'bayesian'])
      expect(second).toEqual(first)
    }),
    fuzz(0.3),
  ))

test('under simultaneous moves, nothing that a seat is shown depends on a move or a message not yet revealed', async () => {
  let [answers, differing] = [0, 0]
  const atOnce = underProtocols(usual, { moves: 'simultaneous' })
  const property = fc.asyncProperty(game, atOnce, key, fc.nat(2), async (given, conditions, key, seat) => {
    const you = `P${seat}`
    const isToYou = (move: any) => move?.partner === you || move?.secondPartner === you
    const run = (changes: 'nothing' | 'every offer' | 'what is not put to you') =>
      playTable(opening(given, { ...conditions, talk: 'public' }), (view) => {
        const [move, other] = [[key], [key, 1]].map((words) => randomReply(given, conditions, view, words))
        if (changes === 'nothing' || view.you === you || view.turn <= given.players.length) return move
        return changes === 'every offer' || !(isToYou(move) || isToYou(other)) ? other : move
      })
    const yours = ({ shown }: Awaited<ReturnType<typeof run>>, answering: boolean) =>
      shown.filter(({ view }) => view.you === you && (view.offer !== null) === answering)
    const [first, second, third] = [
      await run('nothing'),
      await run('every offer'),
      await run('what is not put to you'),
    ]
    expect(yours(second, false)).toEqual(yours(first, false))
    expect(yours(third, true)).toEqual(yours(first, true))
    answers += yours(first, true).length
    differing += +(JSON.stringify(third.episode.moves) !== JSON.stringify(first.episode.moves))
  })
  await fc.assert(property, fuzz(0.3))
  expect(Math.min(answers, differing)).toBeGreaterThan(0)
})
