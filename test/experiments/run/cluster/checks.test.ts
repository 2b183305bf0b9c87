import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { FAMILIES } from '../../../../engine/games'
import { commitment } from '../../../../engine/games/commitment/family'
import { playBatch, type Batch, type BatchResult } from '../../../../experiments/run/batch'
import { parseAddress } from '../../../../experiments/run/cluster/address'
import { checkBatch } from '../../../../experiments/run/cluster/check-batch'
import { Player } from '../../../../experiments/run/cluster/player'
import { differenceFrom, VERSIONS } from '../../../../experiments/run/cluster/protocol'
import { readReply, readResult, writeReply } from '../../../../experiments/run/cluster/reply'
import { plan, TINY_GAMES } from '../helpers'

const batchesOf = (spec: object): Batch[] =>
  plan(spec).cells.map(({ setup, source }) => ({
    source,
    setups: [setup],
    games: [0, 1].map((seed) => ({ seed, episodes: [{ setup: 0, repeat: 0 }] })),
  }))

const [BATCH] = batchesOf({ games: TINY_GAMES, agents: ['myopic'] })
const overTheWire = (data: object): any => JSON.parse(JSON.stringify(data))
const sent = (result: BatchResult): any => readReply(writeReply('job', 'node', { result }))!.result

describe('an address', () => {
  test.each([
    [' REDIS://queue.test/ ', { label: 'redis://queue.test:6379', password: undefined }],
    [
      'rediss://ada:p%40ss@[::1]:7000/2',
      {
        label: 'rediss://ada:@[::1]:7000/2',
        host: '::1',
        db: 2,
        tls: true,
        username: 'ada',
        password: 'p@ss',
      },
    ],
    [
      'redis://sesame@queue.test:7000',
      { label: 'redis://queue.test:7000', username: undefined, password: 'sesame' },
    ],
    ['redis://ada:@queue.test:7000', { username: 'ada', password: undefined }],
  ])('%s is read', (typed, expected) => {
    vi.stubEnv('PARLEY_QUEUE_PASSWORD', '')
    onTestFinished(() => void vi.unstubAllEnvs())
    const address = parseAddress(typed)
    expect(address).toMatchObject(expected)
    expect(parseAddress(address.label)).toEqual({ ...address, password: undefined })
  })

  test.each([
    '',
    'queue.test:7000',
    'https://:sesame@queue.test',
    'redis://:sesame#@queue.test',
    'redis://ada:12/sesame@queue.test',
    'redis://:sesame%@queue.test',
    'redis://queue.test?password=sesame',
    'redis://:sesame@queue.test:99999',
  ])('%j is refused without being repeated', (typed) => {
    expect(() => parseAddress(typed)).toThrow(/^(?!.*sesame).*PARLEY_QUEUE_PASSWORD/)
  })
})

test('a difference of protocol or of any agent is named', () => {
  expect(differenceFrom({ ...VERSIONS })).toBeNull()
  expect(differenceFrom({ ...VERSIONS, 'queue protocol': 0 })).toMatch(/^queue protocol: 0 there, \d+ here/)
  expect(differenceFrom({ ...VERSIONS, 'commitment agent upper': 0 })).toMatch(/agent upper: 0 there/)
  expect(differenceFrom({ ...VERSIONS, 'commitment agent oracle': 1 })).toMatch(/oracle: 1 there, none here/)
})

const ordinary = [
  ...FAMILIES.flatMap(({ games }) => Object.keys(games.builtIn))
    .filter((game) => !/redline/.test(game))
    .map((game) => ({ games: [{ game }] })),
  { games: TINY_GAMES, agents: commitment.spec.agents.map(({ name }) => name), rounds: 1, ceiling: true },
  { games: TINY_GAMES, agents: ['myopic', 'upper'], seating: 'deviation', rules: 'published' },
]

test.each(ordinary)('the batches and results of %j pass their checks unchanged', async (spec) => {
  for (const batch of batchesOf(spec)) {
    expect(checkBatch(overTheWire(batch)).batch).toEqual(batch)
    const result = await playBatch(batch)
    expect(readResult(sent(result), batch)).toEqual(result)
  }
})

test.each<[RegExp, (batch: any) => unknown]>([
  [/outside/, ({ setups }) => (setups[0].agent.outside = { kind: 'lens' })],
  [
    /no version 1 of "mine"/,
    ({ setups }) => (setups[0].seats = { P0: { use: 'mine', version: 1, settings: {} } }),
  ],
  [/another version/, ({ setups }) => setups[0].version++],
  [/no game family/, ({ setups }) => (setups[0].family = 'chess')],
  [/players cannot be/, ({ source }) => (source.generate.players = 1e9)],
  [/simulations cannot be/, ({ setups }) => (setups[0].agent.settings.simulations = '50')],
  [/no setting "colour"/, ({ setups }) => (setups[0].settings.colour = 'red')],
  [/exact/, ({ source }) => Object.assign(source.generate, { players: 10, actions: 10 })],
  [/players/, (batch) => (batch.source = { file: {} })],
  [/no setup/, ({ games }) => (games[0].episodes[0].setup = 1)],
  [/seed/, ({ games }) => (games[0].seed = -1)],
])('a worker refuses a batch with %s', (reason, spoil) => {
  const batch = overTheWire(BATCH)
  spoil(batch)
  expect(() => checkBatch(batch)).toThrow(reason)
})

test.each<[RegExp, (games: any[]) => unknown]>([
  [/number of games/, (games) => games.pop()],
  [/number of episodes/, ([game]) => game.episodes.push('failed')],
  [/unknown metric/, ([game]) => (game.metrics[0] = 'luck')],
  [/differ in their metrics/, ([, game]) => game.metrics.reverse()],
  [/lacks its metrics/, ([game]) => game.episodes[0][2].pop()],
  [/lacks its moves/, ([game]) => (game.episodes[0][0] = '{}')],
  [/lacks its game/, ([game]) => delete game.game],
  [/match its hash/, ([a, b]) => (a.game.hash = b.game.hash)],
  [/episodes\[0\]/, ([game]) => (game.episodes[0][1] = ['many'])],
])('a run refuses a result with %s', async (reason, spoil) => {
  const games = sent(await playBatch(BATCH))
  spoil(games)
  expect(() => readResult(games, BATCH)).toThrow(reason)
})

test('a failed episode and an infinite metric arrive as they left', async () => {
  const [, played] = await playBatch(BATCH)
  Object.assign((played.episodes[0] as any).metrics, { welfare: -Infinity })
  const result = [{ episodes: [{ error: 'No such game.' }] }, played]
  expect(readResult(sent(result), BATCH)).toEqual(result)
})

test('a batch that needs all of the memory waits for the others, and they for it', async () => {
  const playing = new Set<Batch>()
  const company: number[] = []
  async function run(batch: Batch) {
    company.push(playing.add(batch).size)
    await new Promise(setImmediate)
    playing.delete(batch)
    return []
  }
  const player = new Player(() => ({ capacity: 8, run, close() {} }))
  await Promise.all(
    [1, 1, Infinity, 1, 1].map((bytes) => player.play({ ...BATCH }, bytes, new AbortController().signal)),
  )
  expect(company).toEqual([1, 2, 1, 1, 2])
})
