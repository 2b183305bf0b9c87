import { readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { rankAgents } from '../../../experiments/analysis/views/leaderboard'
import { withDataset } from '../../../experiments/store/columns'
import { Store } from '../../../experiments/store/database'
import { loadEpisode } from '../../../experiments/store/episodes'
import { KEY, useSettings } from '../../support/settings'
import { storeWith } from '../../support/store'
import { EXAMPLE, fileWith, RIVER, rowsOf } from './helpers'

const LENS = resolve('examples/fading-hope.ts')
const SMALL = { generate: { players: 4, actions: 3, goals: 8, allOrNothing: 0.5 } }

describe('a lens file', () => {
  test.each(['standard', 'published'])(
    'that is myopic plays as myopic does, under %s rules',
    async (rules) => {
      useSettings({ agents: { mine: { lens: LENS } } })
      const search = { partner: ['mcts', 'greedy'] }
      const agents = [
        { use: 'mine', hope: 0, ...search },
        { use: 'myopic', ...search },
      ]
      const played = await storeWith({
        games: [SMALL, { game: 'costly-setup' }],
        agents,
        rules,
        rounds: 2,
        seeds: 4,
        exact: false,
      })
      const moves = (agent: string) =>
        rowsOf(played)
          .filter((row) => row.agent === agent)
          .map((row) =>
            loadEpisode(played.store, row.episode).moves.map((turn: any) =>
              turn.length ? [turn[0], turn.slice(2).sort()] : turn,
            ),
          )
      expect(moves('mine')).toHaveLength(16)
      expect(moves('mine')).toEqual(moves('myopic'))
    },
  )

  test('is asked afresh for each number of turns left', async () => {
    // Any action is a loss, except with two turns left. The state is the same empty one on each earlier turn.
    const lens = fileWith(
      'late.js',
      'export const value = (game, state, left) => game.players.map(() => state.reduce((a, b) => a + b) * (left === 2 ? 1 : -1))',
    )
    useSettings({ agents: { late: { lens } } })
    const played = await storeWith({ games: [{ game: RIVER }], agents: ['late'], rounds: 5 })
    const { moves } = loadEpisode(played.store, rowsOf(played)[0].episode)
    expect(moves.findIndex(Array.isArray)).toBe(7)
  })

  test('has its content and its parameters in the key', async () => {
    const lens = fileWith('lens.ts', readFileSync(LENS, 'utf8'))
    useSettings({ agents: { mine: { lens } } })
    const spec = { games: [{ game: RIVER }], agents: [{ use: 'mine', hope: [0, 1] }] }
    const { store } = await storeWith(spec)
    writeFileSync(lens, `${readFileSync(lens, 'utf8')}\n// Changed.`)
    const rows = rowsOf(await storeWith(spec, store))
    expect(new Set(rows.map(({ hope, edition }) => `${hope} ${edition}`)).size).toBe(4)
  })

  test.each([
    ['export const value = () => [1]', /must return 2 finite numbers.*\[1\]/],
    ['exports.value = () => [1, NaN]', /returned \[1, NaN\]/],
    ['export const value = async () => [1, 2]', /a promise/],
    [
      'export function value(game) { game.goals.length = 0; throw new Error("oops") }',
      /lens threw an error: oops/,
    ],
  ])('%s fails its own episodes only', async (source, message) => {
    useSettings({ agents: { bad: { lens: fileWith('bad.js', source) } } })
    const rows = rowsOf(await storeWith({ games: [{ game: RIVER }], agents: ['bad', 'myopic'] }))
    expect(rows).toMatchObject([{ error: expect.stringMatching(message) }, { payoffs: [4, 10] }])
  })

  test('that never returns fails that episode, and plays the next', async () => {
    const source = 'export function value({ goals }) { while (goals.length === 2); return [0, 0] }'
    useSettings({ agents: { stuck: { lens: fileWith('stuck.js', source), timeout: 2 } } })
    const games = [{ generate: { players: 2, actions: 1, goals: [2, 3] } }]
    expect(rowsOf(await storeWith({ games, agents: ['stuck'], rounds: 1, seeds: 1 }))).toMatchObject([
      { goals: 2, error: expect.stringContaining('The lens took over 2 s for one move.') },
      { goals: 3, status: 'done' },
    ])
  })

  test('that never finishes loading is refused before the run', async () => {
    useSettings({ agents: { stuck: { lens: fileWith('stuck.js', 'for (;;);'), timeout: 1 } } })
    await expect(storeWith({ games: [{ game: RIVER }], agents: ['stuck'] })).rejects.toThrow(
      'It cannot be loaded. It was still running after 1 s.',
    )
  })

  test.each([
    ['export const value = (', /bad\.ts: It cannot be loaded/],
    ['export default 1', /must export a function value/],
    [
      'export const value = () => [], parameters = { rounds: 1 }',
      /parameters\.rounds: Parley uses this name/,
    ],
  ])('%s is refused before the run', async (source, message) => {
    useSettings({ agents: { bad: { lens: fileWith('bad.ts', source) } } })
    await expect(storeWith({ games: [{ game: RIVER }], agents: ['bad'] })).rejects.toThrow(message)
  })
})

/** Passes and refuses, and does `mischief` on its first move with seed 1. */
function program(mischief: string, hello = {}) {
  const file = fileWith(
    'agent.cjs',
    `let seed
    const say = (reply) => console.log(JSON.stringify(reply))
    require('readline').createInterface(process.stdin).on('line', (line) => {
      const { id, type, task, view, ...rest } = JSON.parse(line)
      if (type === 'hello') return say({ id, protocol: 1, version: 'a', ...${JSON.stringify(hello)} })
      if (type === 'start') seed = rest.seed
      if (type === 'move' && seed === 1) { ${mischief} }
      say({ id, move: task === 'answer' ? { accept: false } : { give: [], ask: [] } })
    })`,
  )
  return { command: [process.execPath, file], folder: '.' }
}

describe('a program', () => {
  const spec = { games: [{ game: RIVER }], agents: ['mine'], rounds: 1, seeds: 4 }

  test.each([
    ['console.error("boom", process.env.SOME_KEY); process.exit(3)', /crashed \(exit code 3\).*boom \[key\]/],
    ['for (;;);', /no reply within 3 s/],
    ['console.log("thinking", process.env.SOME_KEY)', /printed "thinking \[key\]"/],
    ['say({ id: id - 1 })', /not the reply that was due/],
    ['return process.stdout.write("x".repeat(2e6))', /over a million characters/],
    ['return say({ id })', /no "move"/],
    [
      'return say({ id, move: { partner: "Delta", give: ["pay"], ask: [] } })',
      /illegal move as Upland.*no action "pay"/,
    ],
  ])('that does %s fails that episode with the reason, and the sweep goes on', async (mischief, reason) => {
    useSettings({ agents: { mine: { ...program(mischief), timeout: mischief.startsWith('for') ? 3 : 60 } } })
    vi.stubEnv('SOME_KEY', KEY)
    const rows = rowsOf(await storeWith(spec))
    expect(rows.map((row) => row.error)).toEqual([null, expect.stringMatching(reason), null, null])
  })

  test("cannot print an endpoint's key into the store, whatever its variable is called", async () => {
    useSettings({
      endpoints: { lab: { url: 'http://127.0.0.1/v1', keyVariable: 'LAB_ACCESS' } },
      agents: { mine: program('console.log("using", process.env.LAB_ACCESS)') },
    })
    vi.stubEnv('LAB_ACCESS', 'lab-0123456789')
    expect(rowsOf(await storeWith({ ...spec, seeds: [1] }))[0].error).toContain('"using [key]"')
  })

  test("is not told the other side's payoff in a bargaining game", async () => {
    const told = fileWith('told.json', '')
    const source = `require('readline').createInterface(process.stdin).on('line', (line) => {
      const { id, payoffs } = JSON.parse(line)
      if (payoffs) require('fs').writeFileSync(${JSON.stringify(told)}, JSON.stringify(payoffs))
      console.log(JSON.stringify({ id, protocol: 1, version: 'a', move: { type: 'accept' } }))
    })`
    useSettings({ agents: { mine: { command: [process.execPath, fileWith('a.cjs', source)], folder: '.' } } })
    await storeWith({
      games: { game: 'company_car' },
      agents: 'mine',
      seating: { buyer: 'hardliner' },
      opener: 'A',
    })
    expect(JSON.parse(readFileSync(told, 'utf8'))).toEqual([null, 36_900])
  })

  test('has its declared version in the key, and not its command', async () => {
    const store = Store.open(':memory:')
    for (const version of ['a', 'a', 'b']) {
      useSettings({ agents: { mine: program('', { version }) } })
      await storeWith({ ...spec, seeds: 1 }, store)
    }
    expect(rowsOf({ store, sweepId: 1 }).map((row) => row.edition)).toEqual(['a', 'b'])
  })

  test.each([
    [{ command: ['no-such-program'], folder: '.' }, /cannot be started/],
    [program('', { protocol: 2 }), /speaks protocol 1/],
    [program('', { families: ['bargaining'] }), /does not play commitment games/],
  ])('that cannot play is refused before the run (%#)', async (mine, message) => {
    useSettings({ agents: { mine } })
    await expect(storeWith(spec)).rejects.toThrow(message)
  })

  test('is one contestant on either side of the table, and is ranked with no settings', async () => {
    useSettings({ agents: { example: EXAMPLE } })
    const agents = ['linear', { use: 'example', greed: [0.2, 0.8] }]
    const { store, sweepId } = await storeWith({
      games: [{ game: 'company_car' }],
      agents,
      seating: 'pairs',
      role_assignment: 'both',
    })
    useSettings()
    const ranked = JSON.stringify(
      withDataset(store, [sweepId], (data) =>
        rankAgents(data, { metric: 'utility_surplus', filters: { agent: ['linear', 'example'] } } as any),
      ),
    )
    expect(ranked.match(/"n":\d+/g)).toEqual(Array(3).fill('"n":4'))
    expect(new Set(ranked.match(/(?<="agent":")[^"]+/g))).toEqual(
      new Set(['linear', 'example@1 greed=0.2', 'example@1 greed=0.8']),
    )
  })

  test('the Python example trades in a commitment game, and is not told which goal is the pill', async () => {
    useSettings({
      agents: {
        example: EXAMPLE,
        mine: program('if (/"pill"|thirsty/.test(line) && view.you !== "Delta") process.exit(1)'),
      },
    })
    expect(rowsOf(await storeWith({ games: [{ game: RIVER }], agents: ['example'] }))).toMatchObject([
      { payoffs: [4, 10] },
    ])
    const rows = rowsOf(
      await storeWith({ ...spec, games: [{ game: RIVER }, { game: 'poison-pill' }], seeds: [1] }),
    )
    expect(rows.map((row) => row.status)).toEqual(['done', 'done'])
  })
})
