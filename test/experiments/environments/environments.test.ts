import { setImmediate } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { PythonRandom } from '../../../engine/core/random/python-random'
import { range, sum } from '../../../engine/input/numbers'
import * as schema from '../../../engine/input/schema'
import { withOwnAgents } from '../../../experiments/agents/roster'
import { ARRAY_FIELDS, ArrayEnvironment, type Rows } from '../../../experiments/environments/arrays'
import { TEXT_FIELDS, TextEnvironment } from '../../../experiments/environments/text'
import { parseEpisodeText } from '../../../experiments/formats/episode'
import { Host } from '../../../experiments/run/host'
import { makeEpisodeFile, playCell } from '../../support/play'
import { useModel, useSettings } from '../../support/settings'
import { EXAMPLE, RIVER } from '../agents/helpers'
import { plan } from '../run/helpers'

const SHELF = { folder: '.', withOwnAgents }
const SMALL = { players: 3, actions: 2, goals: 6 }

async function open(request: object) {
  const environment = await ArrayEnvironment.open(
    schema.parse(schema.fields(ARRAY_FIELDS), request),
    SHELF,
    {},
  )
  onTestFinished(() => environment.close())
  return environment
}

/** Gives each learner's total reward. */
async function playAtRandom(environment: ArrayEnvironment, seed: number) {
  const [random, rewards] = [new PythonRandom([seed]), [] as number[][]]
  const allowed = ({ bytes }: Rows) => {
    const mask = bytes.subarray(4 * environment.spaces.size)
    return range(mask.length).filter((action) => mask[action])
  }
  let rows = await environment.reset([0], [seed])
  while (rows.toMove[0] !== null) {
    rows = await environment.step([0], [allowed(rows)[random.below(allowed(rows).length)]])
    rewards.push(rows.rewards[0])
  }
  return rewards[0].map((_, learner) => sum(rewards.map((row) => row[learner])))
}

test("regret is the replay's own grade, and among exact players it adds up to what the seat lost", async () => {
  const settings = { rounds: 2, exact: true }
  const all = await open({ generate: SMALL, learners: 'all', reward: 'regret', settings })
  const one = await open({ generate: SMALL, learners: ['P1'], others: 'exact', reward: 'regret', settings })
  let lost = 0
  for (const seed of range(12)) {
    const totals = await playAtRandom(all, seed)
    const episode = await parseEpisodeText(JSON.stringify((await all.result(0)).episode), 'episode.json')
    const turns = makeEpisodeFile(episode, { graded: true }).turns as any[]
    const graded = (name: string) =>
      sum(
        turns.map(({ proposer, partner, regret }) =>
          proposer === name ? regret.proposer : partner === name ? (regret.partner ?? 0) : 0,
        ),
      )
    totals.forEach((total, seat) => expect(-total).toBeCloseTo(graded(`P${seat}`), 9))

    const [regret] = await playAtRandom(one, seed)
    const [cell] = plan({ games: [{ generate: SMALL }], agents: 'exact', rounds: 2 }).cells
    const { score } = await playCell(cell, seed)
    expect(regret).toBeCloseTo((await one.result(0)).payoffs![1] - score.payoffs[1], 9)
    lost -= regret
  }
  expect(lost).toBeGreaterThan(10)
})

test.each([
  [{ game: 'company_car', reward: 'regret' }, /reward: Regret needs exact play, and these games have none/],
  [
    { generate: SMALL, reward: 'regret', settings: { information: 'private' } },
    /public utilities and sequential/,
  ],
  [
    { generate: SMALL, reward: 'regret', settings: { moves: 'simultaneous' } },
    /public utilities and sequential/,
  ],
  [{ generate: { players: 10, actions: 5 }, reward: 'regret' }, /reward: .*too large/],
  [{ generate: { players: 9, actions: 2 }, reward: 'regret', count: 50_000 }, /fewer/],
  [{ generate: { ...SMALL, goals: [4, 5] } }, /differ in size/],
  [{ generate: { players: [3, 4] } }, /different seats/],
  [{ game: 'company_car', learners: ['byer'] }, /seat: Unknown value "byer". Did you mean "buyer"/],
  [{ game: 'company_car', others: 'bulware' }, /others: Unknown value "bulware". Did you mean "boulware"/],
  [{ game: 'company_car', seats: { Buyer: 'linear' }, learners: ['buyer'] }, /The learner has buyer/],
  [{ game: 'redline-negotiate', learners: ['vendor'] }, /seat: Unknown value "vendor"/],
  [{ game: 'sea-treaty', settings: { seeds: 5 } }, /seeds: Unknown key. .*rounds/],
  [{ game: 'company_car', settings: { rounds: 3 } }, /rounds: Unknown key. Give it under params/],
  [{ game: 'sea-treaty', settings: { deal_size: 3 } }, /Did you mean "dealSize"/],
  [{}, /Give exactly one of generate, file or game/],
])('%j is refused', (request, message) => expect(open(request)).rejects.toThrow(message))

test('a strict refusal takes no action of any slot', async () => {
  const environment = await open({ game: RIVER, count: 2, strict: true })
  const before = await environment.reset([0, 1], [0, 1])
  await expect(environment.step([0, 1], [0, 1])).rejects.toThrow('Action 1, "accept", is masked.')
  expect(environment.observe(0, 0).bytes.slice(0, 4 * environment.spaces.size)).toEqual(
    before.bytes.slice(0, 4 * environment.spaces.size),
  )
  expect((await environment.result(0)).episode.turns).toEqual([])
})

test('against one lens, the rows and the records are those of a table that is played move by move', async () => {
  const others = { use: 'lower', partner: 'greedy' }
  const table = { generate: { ...SMALL, zipf: [1.6, 3] }, learners: ['P1'], others, count: 3 }
  // A seat with an agent of its own is left to the play of sweeps.
  const both = [await open(table), await open({ ...table, seats: { P2: { ...others, slips: 1e-12 } } })]
  const [slots, random] = [[2, 0, 1], new PythonRandom([0])]
  const plain = (rows: Rows) => ({
    ...rows,
    release: undefined,
    bytes: Buffer.from(rows.bytes).toString('hex'),
  })
  let rows = await Promise.all(both.map((environment) => environment.reset(slots, [5, 6, 7])))
  for (let playing = slots; playing.length > 0;) {
    const actions = playing.map(() => random.below(both[0].spaces.actions[0].length))
    rows = await Promise.all(both.map((environment) => environment.step(playing, actions)))
    expect(plain(rows[0])).toEqual(plain(rows[1]))
    for (const [row, slot] of playing.entries()) {
      const [quick, played] = await Promise.all(both.map((environment) => environment.result(slot)))
      expect(quick.episode.turns).toEqual(played.episode.turns)
      expect(quick.payoffs?.[1]).toBe(rows[0].payoffs[row]?.[0])
    }
    playing = playing.filter((_, row) => rows[0].toMove[row] !== null)
  }
})

test('a game that was made ahead is played once, and only if its seed is asked for', async () => {
  const table = { generate: SMALL, others: 'myopic' }
  const [ahead, plain] = [await open(table), await open(table)]
  for (const [seed, next] of [
    [1, 2],
    [2, 3],
    [4, 4],
    [4, undefined],
    [4, undefined],
  ] as const) {
    const [made, expected] = [await ahead.reset([0], [seed], next && [next]), await plain.reset([0], [seed])]
    expect(Buffer.compare(made.bytes, expected.bytes)).toBe(0)
    await setImmediate()
    const stepped = [await ahead.step([0], [0]), await plain.step([0], [0])]
    expect(Buffer.compare(stepped[0].bytes, stepped[1].bytes)).toBe(0)
  }
  await expect(ahead.reset([0], [1], [])).rejects.toThrow('Give one value for each slot.')
})

test('a game that ends before the learner moves still pays, at the first step', async () => {
  const parties = [2, 0.25].map((reservation, seat) => ({
    name: `P${seat}`,
    reservation,
    scores: { x: [0, 1] },
  }))
  const game = { issues: [{ name: 'x', options: ['a', 'b'] }], parties }
  const environment = await open({ game, learners: ['P1'] })
  expect(await environment.reset([0], [0])).toMatchObject({ toMove: [0], rewards: [[0]], payoffs: [null] })
  expect(await environment.step([0], [0])).toMatchObject({
    toMove: [null],
    rewards: [[0.25]],
    masked: [false],
  })
  await expect(environment.step([0], [0])).rejects.toThrow('The episode is over.')
})

test('a program of the user can be among the others', async () => {
  useSettings({ agents: { example: EXAMPLE } })
  const environment = await open({ game: 'company_car', others: ['linear', 'example'] })
  const agents = new Set()
  for (const seed of range(8)) {
    await playAtRandom(environment, seed)
    agents.add((await environment.result(0)).episode.agent.use)
  }
  expect(agents).toEqual(new Set(['linear', 'example']))
})

test("each variant meets each of redline's openings", async () => {
  const params = { settlement: ['midpoint', 'accept_reject'], scenarios: [50_000, 400_000] }
  const environment = await open({ game: 'redline-negotiate', params })
  const met = new Set()
  for (const seed of range(30)) {
    await playAtRandom(environment, seed)
    const { variant, metrics } = await environment.result(0)
    met.add(`${variant.settlement} ${metrics!.vendor_start}`)
  }
  expect(met.size).toBe(4)
})

test.each([
  [
    { game: 'company_car' },
    'buyer',
    'boulware',
    ['Hm.', '{"type": "offer", "price": 5}', '{"type": "offer", "price": 37500}'],
  ],
  [
    { game: RIVER },
    'Upland',
    'myopic',
    ['{"partner": "Delta", "give": ["limit dams"], "ask": [], "message": "Hi"}', '?'],
  ],
  [{ game: 'shared-laboratory' }, undefined, 'conceder', ['{"type": "accept"}']],
])(
  'the text form of %j is sent, and comes out, as a model in a sweep',
  async (entry, given, others, replies) => {
    const model = await useModel((_, index) => replies[index % replies.length], {
      prompts: { 'talk.public': 'Heard: {{conversation}}\n{{question}}' },
    })
    const [settings, options] = [{ talk: 'public' }, { persona: { name: 'brisk', text: 'Be brisk.' } }]
    const request = { ...entry, learners: given && [given], others, settings, model: options }
    const environment = new TextEnvironment(schema.parse(schema.fields(TEXT_FIELDS), request), SHELF, {})
    const sent = []
    let step = await environment.reset(0, 7)
    while (step.toMove !== null)
      step = await environment.step(0, {
        text: replies[(sent.push(step.messages) - 1) % replies.length],
        cutOff: false,
      })

    const seating = { [environment.plan.seats[0]]: { use: 'puppet', ...options }, others }
    const [{ setup, source }] = plan({
      games: [entry],
      seating,
      ...settings,
      ...('players' in Object(entry.game) && { exact: false }),
    }).cells
    const host = new Host({ capacity: 1, workers: 1 })
    onTestFinished(() => host.close())
    const swept = await host.play({ setup, seed: 7, repeat: 0, game: (source as any).file, moves: [] })
    expect(sent.length).toBeGreaterThan(1)
    expect(sent).toEqual(model.requests.map(({ body }) => body.messages))
    expect((await environment.result(0)).payoffs).toEqual(swept.payoffs)
    expect(swept.metrics).toMatchObject({
      ...step.metrics,
      prompt_tokens: expect.anything(),
      reply_tokens: expect.anything(),
    })
  },
)
