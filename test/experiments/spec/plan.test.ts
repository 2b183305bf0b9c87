import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { range } from '../../../engine/input/numbers'
import { episodeKey } from '../../../experiments/formats/keys'
import { episodesIn } from '../../../experiments/spec/plan'
import { PRESETS, presetSpec } from '../../../experiments/spec/presets'
import { eachSeed } from '../../../experiments/spec/spec'
import { river } from '../../engine/river'
import { scratchFolder } from '../../support/folder'
import { refusal } from '../../support/refusal'
import { plan, TINY_GAMES } from '../run/helpers'

const ONE_CELL = { games: TINY_GAMES, agents: 'myopic' }
const generating = (generate: object) => ({ games: [{ generate }] })
const axesOf = (spec: object, ...names: string[]) =>
  plan({ ...ONE_CELL, ...spec }).cells.map(({ axes }) => names.map((name) => axes[name]).join(' '))
const preset = (name: string) => PRESETS.find((known) => known.name === name)!

describe('axes', () => {
  test('multiply, wherever they are', () => {
    const { cells, gameCount, episodeCount } = plan({
      ...generating({ alignment: ['adversarial', 'cooperative'], allOrNothing: [0, 0.3, 0.5] }),
      agents: ['myopic', { use: 'lower', simulations: [50, 200] }],
      rules: ['standard', 'published'],
      budget: [1, 2],
      seeds: 5,
    })
    expect([cells.length, gameCount, episodeCount]).toEqual([6 * 3 * 2 * 2, 6 * 5, 72 * 5])
  })

  test('leave out a setting that has no effect, so that no episode is played twice', () => {
    const agents = { use: 'lower', simulations: [50, 200], partner: ['mcts', 'random'] }
    expect(axesOf({ agents }, 'partner', 'simulations')).toEqual(['mcts 50', 'mcts 200', 'random '])
  })

  test('name rules after the nearest rule set', () => {
    const rules = [{ base: 'published', yardstick: ['actual', 'linearised'] }, { ties: 'last' }]
    expect(axesOf({ rules }, 'rules')).toEqual([
      'published yardstick=actual',
      'published',
      'standard ties=last',
    ])
  })

  test("on an entry of games override the sweep's", () => {
    const games = [...TINY_GAMES, { game: river(), rounds: 9, agents: 'upper', rules: 'published' }]
    expect(axesOf({ games, rounds: [2, 3] }, 'game', 'agent', 'rounds', 'rules')).toEqual([
      'generated myopic 2 standard',
      'generated myopic 3 standard',
      'River treaty upper 9 published',
    ])
  })

  test('can be seats', () => {
    const seating = { upland: ['lower', 'upper'], others: 'myopic' }
    expect(axesOf({ games: { game: river() }, seating }, 'agent')).toEqual([
      'Upland: lower, others: myopic',
      'Upland: upper, others: myopic',
    ])
  })
})

test.each([
  [3, [0, 1, 2]],
  [
    [7, 2, 7],
    [7, 2],
  ],
  [{ from: 4, to: 6 }, [4, 5, 6]],
])('seeds: %j are %j', (seeds, expected) => {
  expect([...eachSeed(plan({ ...ONE_CELL, seeds }).cells[0].seeds)]).toEqual(expected)
})

test('only agents that draw at random are repeated', () => {
  const { cells, notices } = plan({
    ...ONE_CELL,
    agents: { use: 'upper', partner: ['mcts', 'random'] },
    repeats: 3,
  })
  expect(cells.map(episodesIn)).toEqual([1, 3])
  expect(notices).toEqual([expect.stringContaining('Deterministic agents play each seed once')])
})

test.each([
  ['one label', 'a'],
  ['two labels', 'b'],
])('entries of one setup under %s count only the repeats that each gives its seeds', (_, label) => {
  const generate = { players: 3, actions: 1 }
  const games = [
    { generate, label: 'a', seeds: 100 },
    { generate, label, seeds: [99, 100], repeats: 10 },
  ]
  expect(plan({ games, agents: { use: 'upper', partner: 'random' } })).toMatchObject({
    gameCount: 101,
    episodeCount: 99 + 2 * 10,
  })
})

test('games of up to 16 actions are solved, unless the spec says otherwise', () => {
  const sizes = generating({ players: [8, 9], actions: 2 })
  expect(axesOf(sizes, 'exact')).toEqual(['true', 'false'])
  expect(axesOf({ ...sizes, exact: true }, 'exact')).toEqual(['true', 'true'])
  expect(axesOf({ ...sizes, exact: false }, 'exact')).toEqual(['false', 'false'])
})

test('too few simulations to weigh every partner get a notice', () => {
  const noticesFor = (simulations: number) =>
    plan({ ...ONE_CELL, agents: { use: 'myopic', simulations } }).notices
  expect(noticesFor(3)).toEqual([expect.stringContaining('With 3 simulations and 3 players')])
  expect(noticesFor(4)).toEqual([])
})

describe('a key', () => {
  const keyOf = (spec: object, folder?: string) => plan({ ...ONE_CELL, ...spec }, folder).cells[0].key

  test('stays as it is until the rules or the agent get a new version', () => {
    expect(episodeKey(keyOf({}), 0, 0)).toBe('kdf8ed2c8e3ce395e22b')
  })

  test('ignores how the spec is written', () => {
    const spelledOut = {
      name: 'other',
      games: { generate: { goals: 4, zipf: 1.6, actions: '2', players: [3] }, label: 'mine', rounds: 5 },
      agents: [{ exploration: 10, use: 'Myopic' }],
      rules: { ties: 'payoff' },
      seeds: 9,
    }
    expect(keyOf(spelledOut)).toBe(keyOf({}))
  })

  test('changes with all that decides a result', () => {
    const changes = [
      {},
      { rounds: 4 },
      { budget: 1 },
      { exact: false },
      { rules: { leaf: 'payoff' } },
      { agents: 'upper' },
      { agents: { use: 'myopic', simulations: 51 } },
      { seating: { P0: 'upper' } },
      generating({ ...TINY_GAMES[0].generate, zipf: 3 }),
    ]
    const keys = changes.map((change) => keyOf(change))
    const episodes = keys.flatMap((key) => [
      episodeKey(key, 0, 0),
      episodeKey(key, 1, 0),
      episodeKey(key, 0, 1),
    ])
    expect(new Set(episodes).size).toBe(3 * changes.length)
  })

  test("follows a game's content, and not its file, which is found beside the spec", () => {
    const folder = scratchFolder()
    const changed = river()
    changed.goals[0].utilities.Delta++
    writeFileSync(join(folder, 'a.json'), JSON.stringify(river()))
    writeFileSync(join(folder, 'b.yaml'), stringify(river()))
    writeFileSync(join(folder, 'c.json'), JSON.stringify(changed))
    const [a, b, c] = ['a.json', 'b.yaml', 'c.json'].map((file) => keyOf({ games: { file } }, folder))
    expect([a === b, a === c]).toEqual([true, false])
  })
})

test('the resolved spec plans the same sweep again', () => {
  const first = plan({
    games: [...TINY_GAMES, { generate: { players: [4, 5] }, seeds: [3, 9], seating: { P1: 'lower' } }],
    agents: ['upper', { use: 'lower', partner: ['greedy', 'random'] }],
    rules: ['published', { leaf: 'payoff' }],
    seeds: { from: 2, to: 4 },
    repeats: 2,
  })
  expect(plan(first.spec)).toEqual(first)
})

describe('the presets', () => {
  test.each([
    ['paper', 9600],
    ['paper-pills', 1600],
  ])('%s has %i games, each played by three lenses', (name, games) => {
    expect(plan(presetSpec(preset(name), undefined))).toMatchObject({
      gameCount: games,
      episodeCount: 3 * games,
    })
  })

  test('paper-climate says where its games come from', () => {
    const climate = preset('paper-climate')
    expect(refusal(() => presetSpec(climate, undefined))).toMatch(
      /negotiation_benchmark_public, with --data DIR/,
    )
    expect(refusal(() => presetSpec(climate, scratchFolder()))).toContain('It holds no climate game.')
  })
})

test.each<[string | RegExp, object]>([
  ['seed: Unknown key. Did you mean "seeds"?', { seed: 3 }],
  ['games[0].generate.player: Unknown key. Did you mean "players"?', generating({ player: 3 })],
  ['simulations: Unknown key. It belongs here: agents: [{ use:', { simulations: 10 }],
  ['agents[1]: Unknown value "uper". Did you mean "upper"?', { agents: ['lower', 'uper'] }],
  [
    'agents.simulations: Expected a whole number from 1 to 100,000, but found 0.',
    { agents: { use: 'lower', simulations: 0 } },
  ],
  ['rules: Unknown value "publish". Did you mean "published"?', { rules: 'publish' }],
  ['rounds: The list is empty.', { rounds: [] }],
  ['games[0].generate.zipf: Expected a number above 1, at most 100, but found 1.', generating({ zipf: 1 })],
  [
    'games[0].generate.allOrNothing[1]: Expected a number from 0 to 1, but found NaN.',
    generating({ allOrNothing: [0, NaN] }),
  ],
  ['seeds[0]: Expected a whole number from 0 to 4,294,967,295', { seeds: [2 ** 32] }],
  ['seeds: "from" is greater than "to".', { seeds: { from: 5, to: 1 } }],
  ['seating.P7: Unknown player "P7".', { seating: { P7: 'lower' } }],
  ['games[0]: Give exactly one of generate, file or game.', { games: [{ rounds: 2 }] }],
  ['games[0].file: missing.yaml: There is no such file.', { games: [{ file: 'missing.yaml' }] }],
  [
    'games[0].generate.poisonPill: A poison pill needs at least 2 actions per player',
    generating({ actions: [5, 1], poisonPill: true }),
  ],
  [/^exact: Exact play on 50 actions .* too large.* Set exact to false/, { ...generating({}), exact: true }],
  [/^agents: Exact play on 50 actions .* Use a lens/, { ...generating({}), agents: 'exact' }],
  [/^budget: .* Lower the budget/, { ...generating({ actions: 100 }), budget: 10 }],
  [/^seeds: Too many/, { seeds: 1e9 }],
  [
    /^seeds: The sweep is too large to finish: it has over 5,000,000 episodes/,
    { seeds: { from: 0, to: 2 ** 32 - 1 } },
  ],
  [
    /^games: The sweep is too large to finish: it has over 100,000 combinations/,
    generating({
      players: range(99).map((n) => n + 2),
      goals: range(99).map((n) => n + 1),
      factors: range(99).map((n) => n + 1),
    }),
  ],
  [
    /^seeds: The sweep is too large to finish: it would take about [\d,]+ days/,
    { ...generating({ players: 11, actions: 2 }), exact: true, seeds: 4e6 },
  ],
])('a spec is refused before any work: %s', (message, spec) => {
  expect(refusal(() => plan({ ...ONE_CELL, ...spec }))).toMatch(message)
})

test('a game in place of a spec gets one message', () => {
  expect(refusal(() => plan(river()))).toMatch(/^This is a game, not a sweep\. [^\n]+$/)
})
