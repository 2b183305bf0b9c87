import { describe, expect, test } from 'vitest'
import { parseGame } from '../../../engine/games/commitment/rules/game-file'
import { LENS_NAMES } from '../../../engine/games/commitment/agents/lens'
import { measureYardsticks } from '../../../engine/games/commitment/metrics'
import { drawOrder, openNegotiation } from '../../../engine/games/commitment/rules/protocol'
import { RULE_SETS } from '../../../engine/games/commitment/rules/settings'
import { sum } from '../../../engine/input/numbers'
import { readGame } from '../../../experiments/formats/game'
import { closeTo } from '../../engine/close'
import { everyone, fastEpisode, searching } from '../../engine/fast'
import { plainEpisode, type Seat } from '../../engine/plain'
import { parseGameText } from '../../support/games'
import { CLIMATE_FILE, readReference } from '../../support/reference'
import { refusal } from '../../support/refusal'
import { invented } from './invented-climate'

const read = (data: unknown) => parseGameText(JSON.stringify(data), 'talks.json')

describe('a climate file', () => {
  const loaded = read(invented())
  const game = parseGame(loaded.file)

  test('is played for 9 rounds, in an order drawn from the seed', () => {
    expect(loaded).toMatchObject({ label: 'talks', group: 'climate', defaults: { rounds: 9 } })
    expect(game.order).toBeUndefined()
  })

  test('takes its players from `countries`, and keeps twins apart with a printable mark', () => {
    expect(loaded.file).toMatchObject({
      players: [
        { name: 'Atoll', actions: ['host talks', 'host talks␣'] },
        { name: 'Boreal', actions: ['cap coal', 'cap␂ coal', 'fund: sea walls'] },
      ],
    })
  })

  test('has linear goals that require the union of their tiers', () => {
    expect(game.goals).toMatchObject([
      { name: 'Cooler seas', kind: 'linear', requires: [0, 2, 4], utilities: [9, 2] },
      { name: 'Cheap power', kind: 'linear', requires: [3], utilities: [-1.5, 7] },
    ])
  })

  test('splits a pair at the first colon, and drops repeated and unknown pairs with a notice', () => {
    expect(game.exclusive).toEqual([[4, 3]])
    expect(loaded.notices).toEqual([
      'talks.json: Dropped 2 exclusive pairs naming an unknown action and 1 repeated exclusive pair, and kept 1.',
    ])
  })

  test('may have no exclusive pairs', () => {
    const { file, notices } = read({ ...invented(), mutually_exclusive_agreements: undefined })
    expect([parseGame(file).exclusive, notices]).toEqual([[], []])
  })

  test('may have a control character in the name of a country', () => {
    const { file } = parseGameText(
      JSON.stringify(invented()).replaceAll('Boreal', 'Bor\\u0001eal'),
      'talks.json',
    )
    expect(parseGame(file)).toMatchObject({ players: [{}, { name: 'Bor␁eal' }], goals: game.goals })
  })

  test('may spell an accent in two ways', () => {
    const text = JSON.stringify(invented())
      .replace('Boreal', 'Bore\u0301al')
      .replaceAll('Boreal', 'Bor\u00e9al')
    expect(parseGame(parseGameText(text, 'talks.json').file).goals).toEqual(game.goals)
  })

  test.each<[string, (file: any) => unknown]>([
    [
      'country_data.Atoll.goals_value: Expected 2 numbers, one for each goal, but found 1.',
      (file) => file.country_data.Atoll.goals_value.pop(),
    ],
    [
      'country_data.Boreal.goals_value[1]: Expected a number',
      (file) => (file.country_data.Boreal.goals_value[1] = null),
    ],
    [
      'country_actions.Atol: Unknown country. Did you mean "Atoll"?',
      (file) => (file.country_actions.Atol = []),
    ],
    [
      'goal_satisfaction.1.50%.Atoll: "sink" is not in country_actions.Atoll.',
      (file) => file.goal_satisfaction[1]['50%'].Atoll.push('sink'),
    ],
    [
      'goal_satisfaction.1: Goal "Cheap power" requires no actions.',
      (file) => delete file.goal_satisfaction[1],
    ],
    [
      'goal_satisfaction.2: There is no such goal.',
      (file) => (file.goal_satisfaction[2] = file.goal_satisfaction[1]),
    ],
    ['countries: Missing.', (file) => delete file.countries],
  ])('is refused in its own terms: %s', (message, edit) => {
    const file = invented()
    edit(file)
    expect(refusal(() => read(file))).toContain(`talks.json: ${message}`)
  })
})

describe.runIf(CLIMATE_FILE)("the authors' first climate game", () => {
  const load = () => parseGame(readGame(CLIMATE_FILE!).file)

  test('has 22 players and 210 actions', () => {
    const { players, actions } = load()
    expect([players.length, actions.length]).toEqual([22, 210])
  })

  test.each(LENS_NAMES)('gives the reference improvement under %s', async (lens) => {
    const { rounds, seed, noNegotiationWelfare, improvement } =
      readReference('study-results.json')['climate-1']
    const [game, settings] = [load(), { ...RULE_SETS.published, rounds, budget: 2 }]
    const alone = sum(measureYardsticks(openNegotiation(game, settings, seed), false).noNegotiation)
    const { payoffs } = await fastEpisode(game, settings, everyone(game, searching(lens)), {
      seed,
      repeat: 0,
    })
    expect([alone, sum(payoffs) - alone]).toEqual(closeTo([noNegotiationWelfare, improvement[lens]]))
  })

  test('is played as the plain engine plays it, with its exclusive pairs enforced', async () => {
    const game = { ...load(), order: drawOrder(22, 1) }
    const settings = { ...RULE_SETS.standard, rounds: 2, budget: 1 }
    const seats = game.players.map((_, p): Seat => ({ use: LENS_NAMES[p % 3], partner: 'greedy' }))
    const plain = plainEpisode(game, settings, seats)
    expect(await fastEpisode(game, settings, seats)).toEqual({ ...plain, payoffs: closeTo(plain.payoffs) })
  })
})
