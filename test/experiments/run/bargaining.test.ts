import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { parseData } from '../../../experiments/formats/document'
import { parseEpisodeText } from '../../../experiments/formats/episode'
import { gameFromData, parseGamesFile, readGame, readGames } from '../../../experiments/formats/game'
import { exportGame } from '../../../experiments/formats/game-export'
import { portableSpec } from '../../../experiments/run/combine'
import { importSet } from '../../../experiments/run/sets'
import { PRESETS } from '../../../experiments/spec/presets'
import { eachSeed } from '../../../experiments/spec/spec'
import { loadEpisode } from '../../../experiments/store/episodes'
import { getSweep } from '../../../experiments/store/sweeps'
import { scratchFolder } from '../../support/folder'
import { makeEpisodeFile } from '../../support/play'
import { REFERENCE_DIR } from '../../support/reference'
import { refusal } from '../../support/refusal'
import { storeWith } from '../../support/store'
import { plan, rowsOf } from './helpers'

const one = (game: string, params: object, rest = {}) =>
  plan({ games: [{ game, params }], agents: 'linear', ...rest })
const axis = (planned: ReturnType<typeof plan>, name: string) => planned.cells.map(({ axes }) => axes[name])

function written(text: string) {
  const path = join(scratchFolder(), 'games.yaml')
  writeFileSync(path, text)
  return path
}

describe('params', () => {
  test('any of them is an axis, however deep, under its spec name', () => {
    const planned = one('company_car', { rounds: [5, 8], batna_decay: { buyer: [0.015, 0.1] } })
    expect(axis(planned, 'rounds')).toEqual([5, 5, 8, 8])
    expect(axis(planned, 'batna_decay.buyer')).toEqual([0.015, 0.1, 0.015, 0.1])
    expect(axis(one('company_car', { batna_decay: [0, 0.2] }), 'batna_decay')).toEqual([0, 0.2])
    expect(
      axis(one('resource_allocation', { 'constraints.min_gpu': [1, 2] }), 'constraints.min_gpu'),
    ).toEqual([1, 2])
  })

  test('a list is a value where the game has a list, and a list of lists is an axis', () => {
    expect(axis(one('redline-negotiate', { scenarios: [1, 2] }), 'scenarios')).toEqual(['[1,2]'])
    expect(axis(one('redline-negotiate', { scenarios: [[1, 2], [3]] }), 'scenarios')).toEqual([
      '[1,2]',
      '[3]',
    ])
  })

  test('restating a default shares its episodes', () => {
    expect(one('company_car', { Rounds: '5', batna_decay: 0.015 }).cells[0].key).toBe(
      one('company_car', {}).cells[0].key,
    )
  })

  test('a setting that the game or its agents ignore gets a notice', () => {
    expect(one('redline-negotiate', { settlement: 'accept_reject' }, { opener: ['A', 'B'] }).notices).toEqual(
      [expect.stringMatching(/^opener has no effect in redline/)],
    )
    expect(one('company_car', {}, { labels: 'named', opener: 'A' }).notices).toEqual([
      expect.stringMatching(/^labels has no effect/),
    ])
  })

  test.each([
    [{ role_assignment: 'fixed' }, /^role_assignment has no effect unless/],
    [{ role_assignment: 'both', seating: { seller: 'random' } }, /^role_assignment has no effect unless/],
    [
      { role_assignment: 'both', seating: 'pairs', agents: 'linear' },
      /^role_assignment has no effect unless/,
    ],
    [{ role_assignment: 'fixed', seating: 'counterbalanced' }, /^role_assignment .*counterbalanced sets it/],
    [{ opener: 'A', seating: 'counterbalanced' }, /^opener .*counterbalanced sets it/],
    [{ role_assignment: 'fixed', opener: 'A', seating: 'pairs' }, /^$/],
    [{ role_assignment: 'both', seating: 'counterbalanced' }, /^$/],
  ])('a setting that the seating ignores gets a notice: %j', (rest, notice) => {
    expect(one('company_car', {}, { agents: ['linear', 'boulware'], ...rest }).notices.join()).toMatch(notice)
  })

  test.each([
    ['company_car', 'noise', 'advice_only'],
    ['company_car', 'preferences', 'opposed'],
    ['integrative_negotiations', 'noise', 'advice_only'],
    ['resource_allocation', 'settlement', 'accept_reject'],
    ['resource_allocation', 'role_assignment', 'fixed'],
    ['redline-negotiate', 'moves', 'simultaneous'],
    ['redline-negotiate', 'batna_round', 'proposal'],
  ])('%s takes %s with a notice, and is the same game', (game, key, value) => {
    const section = { [key]: value, ...(game.startsWith('redline') && { opponent_model: 'scripted' }) }
    const file = written(JSON.stringify({ [game]: section }))
    for (const planned of [one(game, section), plan({ games: { file }, agents: 'linear' })]) {
      expect(planned.notices.join()).toContain(`${key} has no effect`)
      expect(planned.cells[0].key).toBe(one(game, {}).cells[0].key)
    }
  })

  test("a sweep's setting beside the games of the platform's YAML gets a notice", () => {
    expect(readGame(written('role_assignment: fixed\ncompany_car:')).notices).toEqual([
      expect.stringContaining('role_assignment has no effect'),
    ])
  })

  test('inert keys and misleading defaults get a notice', () => {
    expect(one('resource_allocation', { uncertainty: { stochastic_demand: { std: 9 } } }).notices).toEqual([
      expect.stringMatching(/^uncertainty is inert/),
    ])
    expect(one('redline-negotiate', {}).notices.join()).toMatch(/absurd.*settlement: accept_reject/)
    expect(one('integrative_negotiations', {}).notices.join()).toMatch(/no conflict.*preferences: opposed/)
    expect(one('integrative_negotiations', { preferences: 'opposed' }).notices).toEqual([])
    expect(plan({ games: { file: 'test/fixtures/flat.yaml' } }).notices).toEqual([])
  })
})

test.each([
  [
    { games: [{ game: 'company_car' }, { generate: {} }] },
    /games\[1\]: .*mixes bargaining games with commitment games/,
  ],
  [{ games: { game: 'company_cra' }, agents: 'linear' }, /Did you mean "company_car"/],
  [{ games: { game: 'company_car' }, rounds: 8 }, /rounds: .*params: \{ rounds/],
  [{ games: { game: 'company_car' }, agents: 'myopic' }, /Unknown value "myopic"/],
  [{ games: { generate: {} }, seating: 'pairs' }, /seating: Unknown value "pairs"/],
  [
    { games: { game: 'company_car', params: { round: 3 } } },
    /params\.round: Unknown key\. Did you mean "rounds"/,
  ],
  [{ games: { game: 'company_car', params: { rounds: [] } } }, /params\.rounds: The list is empty/],
  [{ games: { game: 'company_car' }, agents: 'scripted' }, /plays only redline's vendor/],
  [
    { games: { game: 'company_car', params: { moves: 'simultaneous' } }, agents: 'induction' },
    /needs sequential moves/,
  ],
  [{ games: { game: 'resource_allocation', params: { total_resources: 9 } } }, /minimums do not fit/],
  [
    { games: { game: 'integrative_negotiations', params: { issues: { cleaning: { points: [1, 2] } } } } },
    /each of the 3 options/,
  ],
  [{ games: { game: 'redline-negotiate', params: { opponent_model: 'gpt-x' } } }, /opponent_model.*scripted/],
])('%j is refused with its cure', (spec, message) => {
  expect(refusal(() => plan(spec))).toMatch(message)
})

describe('seating', () => {
  const seated = (rest: object) =>
    one('company_car', {}, { agents: ['linear', 'boulware', 'random'], seeds: 400, ...rest })
  const seedsOf = (planned: ReturnType<typeof plan>) =>
    Object.fromEntries(planned.cells.map(({ key, seeds }) => [key, [...eachSeed(seeds)]]))

  test('pairs play each seed once, with roles by a fair coin that ignores the order of the list', () => {
    const planned = seated({ seating: 'pairs' })
    expect(planned.episodeCount).toBe(3 * 400)
    for (const seeds of Object.values(seedsOf(planned))) expect(Math.abs(seeds.length - 200)).toBeLessThan(35)
    expect(seedsOf(seated({ seating: 'pairs', agents: ['random', 'boulware', 'linear'] }))).toEqual(
      seedsOf(planned),
    )
  })

  test('counterbalanced pairs play both roles and both openers', async () => {
    const { store } = await storeWith({
      games: { game: 'company_car' },
      agents: ['linear', 'boulware'],
      seating: 'counterbalanced',
    })
    expect(
      rowsOf(store, 'test')
        .map((row) => `${row.agent} ${row.opener_a}`)
        .sort(),
    ).toEqual(['boulware 0', 'boulware 1', 'linear 0', 'linear 1'])
  })

  test('in redline the agents are the buyers, and seeds take the scenarios in turn', async () => {
    const games = { game: 'redline-negotiate', params: { scenarios: [1, 2] } }
    const { store } = await storeWith({ games, agents: ['linear', 'boulware'], seating: 'pairs', seeds: 2 })
    expect(
      rowsOf(store, 'test')
        .map((row) => `${row.agent} ${row.opponent} ${row.vendor_start}`)
        .sort(),
    ).toEqual(['boulware scripted 1', 'boulware scripted 2', 'linear scripted 1', 'linear scripted 2'])
  })
})

describe('files', () => {
  test("the platform's YAML holds several games, each over its defaults", () => {
    const path = written(
      'company_car: { rounds: 3, acceptance_training: { risk_aversion: 0 } }\nresource_allocation:\n',
    )
    const planned = plan({ games: { file: path }, agents: 'linear' })
    expect(axis(planned, 'game')).toEqual(['company_car', 'resource_allocation'])
    expect(axis(planned, 'rounds')).toEqual([3, 5])
    expect(planned.notices.join()).toMatch(/acceptance_training is inert/)
    expect(readGame(`${path}#resource_allocation`).label).toBe('resource_allocation')
    expect(refusal(() => readGame(path))).toMatch(/several games.*#company_car/)
  })

  test("min_bandwidth in the platform's YAML is read as min_cpu, and refused beside it", () => {
    const limited = (limits: string) =>
      readGame(written(`resource_allocation: { constraints: { ${limits} } }`))
    expect(limited('min_bandwidth: 6')).toMatchObject({
      file: limited('min_cpu: 6').file,
      notices: [expect.stringContaining('min_bandwidth is read as min_cpu')],
    })
    expect(limited('min_bandwidth: 6').file).not.toEqual(limited('').file)
    expect(refusal(() => limited('min_bandwidth: 6, min_cpu: 7'))).toContain('Keep one')
  })

  test("a fault in one of the platform's games does not block the others", () => {
    const text = 'company_car: { rounds: 3 }\nresource_allocation: { rounds: many }'
    const path = written(text)
    expect(readGame(`${path}#company_car`).file).toMatchObject({ rounds: 3 })
    expect(refusal(() => readGame(`${path}#resource_allocation`))).toContain('resource_allocation.rounds')
    expect(refusal(() => readGames(path))).toContain('resource_allocation.rounds')
    const leftOut: string[] = []
    const sound = parseGamesFile(
      'a.yaml',
      () => text,
      (label) => leftOut.push(label),
    )
    expect([sound.map(({ label }) => label), leftOut]).toEqual([['company_car'], ['resource_allocation']])
  })

  test.runIf(REFERENCE_DIR)("the platform's own file gives the built-in games", () => {
    for (const { label, file } of readGames(join(REFERENCE_DIR!, 'platform-games.yaml')))
      expect(one(label, {}).cells[0].source).toEqual({ file })
  })

  test("redline's arguments never fall back on the scripted vendor", () => {
    expect(refusal(() => plan({ games: { file: written('total_rounds: 4') } }))).toMatch(/claude-haiku/)
    expect(
      axis(
        plan({ games: { file: written('{ total_rounds: 4, opponent_model: scripted }') }, agents: 'linear' }),
        'total_rounds',
      ),
    ).toEqual([4])
  })

  test('a game of your own is played, and survives export', async () => {
    const game = readGame('test/fixtures/flat.yaml')
    expect(gameFromData(parseData(exportGame(game, 'yaml').text), '').file).toEqual(game.file)
    const { store } = await storeWith({ games: { file: 'test/fixtures/flat.yaml' }, agents: 'induction' })
    expect(rowsOf(store, 'test')).toMatchObject([
      { game: 'Flat share', role_a: 'Tenant', agreement_rate: 100 },
    ])
  })

  test("a sweep's portable spec and its episode files give the same results again", async () => {
    const spec = {
      games: { game: 'company_car', params: { rounds: [2, 4] } },
      agents: ['linear', 'random'],
      seating: 'pairs',
      seeds: 3,
    }
    const { store, sweepId } = await storeWith(spec)
    const rows = rowsOf(store, 'test')
    expect(rowsOf((await storeWith(portableSpec(store, getSweep(store, sweepId))!)).store, 'test')).toEqual(
      rows,
    )

    const file: any = makeEpisodeFile(loadEpisode(store, rows[0].key))
    await importSet(store, 'set', [
      { fileName: 'one.json', episode: await parseEpisodeText(JSON.stringify(file), 'one.json') },
    ])
    expect(rowsOf(store, 'set')).toMatchObject([
      { agent: `${rows[0].agent} (imported)`, payoffs: rows[0].payoffs },
    ])
    file.turns[0].action = { type: 'offer', price: 1 }
    await expect(parseEpisodeText(JSON.stringify(file), 'one.json')).rejects.toThrow(
      /Turn 1: The price must be/,
    )
  })
})

test.each([
  ['bargaining', 9660],
  ['redline-training', 1120],
  ['redline-evaluation', 1280],
])('the preset %s plans %i episodes', (name, count) => {
  expect(plan(PRESETS.find((preset) => preset.name === name)!.spec('')).episodeCount).toBe(count)
})
