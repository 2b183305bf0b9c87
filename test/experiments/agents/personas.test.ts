import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { describeDemand } from '../../../engine/core/cost'
import { PERSONAS } from '../../../engine/core/personas'
import { changeSettings } from '../../../experiments/agents/settings'
import { fullReport } from '../../../experiments/reports/digest'
import { REPORT_WRITERS } from '../../../experiments/reports/report'
import { describeSpending, forecast } from '../../../experiments/run/forecast'
import { PRESETS, presetSpec } from '../../../experiments/spec/presets'
import { withDataset } from '../../../experiments/store/columns'
import { Store } from '../../../experiments/store/database'
import { getSweep } from '../../../experiments/store/sweeps'
import { REFERENCE_DIR } from '../../support/reference'
import { inTurn, type Received } from '../../support/scripted-server'
import { useModel } from '../../support/settings'
import { storeWith } from '../../support/store'
import { plan } from '../run/helpers'
import { fileWith, rowsOf, stall } from './helpers'

const car = (more = {}) => ({ games: [{ game: 'company_car' }], agents: ['puppet'], opener: 'A', ...more })
const system = ({ body }: Received): string => body.messages[0].content
const PUSHY = { name: 'pushy', text: 'You push.' }

describe('personas and prompts', () => {
  test('belong to one seat, and results show them by name', async () => {
    const server = await useModel(stall)
    const prompts = { name: 'terse', 'platform.rules': 'Be {{role}}.' }
    const rows = rowsOf(
      await storeWith(
        car({
          agents: [{ use: 'puppet', persona: 'Warm' }],
          seating: { seller: { use: 'puppet', persona: PUSHY, prompts } },
        }),
      ),
    )
    expect(rows).toMatchObject([
      { persona: 'warm', opponent: expect.stringMatching(/^puppet@\w+ persona=pushy prompts=terse$/) },
    ])
    expect(system(server.requests[0])).toMatch(/^You are Role A/)
    expect(system(server.requests[0]).endsWith(`\n\n${PERSONAS.warm}`)).toBe(true)
    expect(system(server.requests[1])).toBe('Be Role B.\n\nYou push.')
  })

  test("travel as text in the sweep's own spec, which gives the same keys with no file", async () => {
    await useModel(stall)
    const file = fileWith('pushy.yaml', 'name: pushy\r\ntext: You push.\r\n')
    const planned = plan(
      car({ agents: [{ use: 'puppet', persona: ['none', 'hard', 'pushy.yaml'] }] }),
      dirname(file),
    )
    const { agents } = planned.spec as any
    expect(agents[0].persona).toEqual(['none', { name: 'hard', text: PERSONAS.hard }, PUSHY])
    expect(plan(car({ agents })).cells.map(({ key }) => key)).toEqual(planned.cells.map(({ key }) => key))
  })

  test('two texts of one name never share a sweep', async () => {
    await useModel(stall)
    const { store } = await storeWith(car({ agents: [{ use: 'puppet', persona: PUSHY }] }))
    const reworded = car({ agents: [{ use: 'puppet', persona: { ...PUSHY, text: 'You shove.' } }] })
    await expect(storeWith(reworded, store)).rejects.toThrow(/two different texts named "pushy"/)
  })

  test.each([
    [{ persona: 'wram' }, /Did you mean "warm"/],
    [{ persona: { name: 'x' } }, /text: Missing/],
    [{ prompts: { name: 'x', 'platform.mvoe': 'Go.' } }, /Did you mean "platform.move"/],
    [{ prompts: { name: 'x', 'platform.move': '{{secret}}' } }, /no blank \{\{secret\}\}/],
  ])('%j is refused', async (options, reason) => {
    await useModel(stall)
    expect(() => plan(car({ agents: [{ use: 'puppet', ...options }] }))).toThrow(reason)
  })

  test('the preset sets each persona against the neutral one, in both roles, with each opening and both kinds of talk', async () => {
    await useModel(stall)
    const { cells } = plan(
      presetSpec(
        PRESETS.find(({ name }) => name === 'personas')!,
        undefined,
        'puppet',
      ),
    )
    const sides = cells.map(({ axes }) =>
      [axes.persona, /persona=(\w+)/.exec(String(axes.opponent))?.[1] ?? 'none'].join('-'),
    )
    const pairs = ['none', 'warm', 'hard', 'pleading'].flatMap((persona) => [
      `${persona}-neutral`,
      `neutral-${persona}`,
    ])
    expect(sides.sort()).toEqual(pairs.flatMap((pair) => [pair, pair, pair, pair]).sort())
  })
})

test("a tournament's charts show each persona's name in full", async () => {
  await useModel(stall)
  const { store, sweepId } = await storeWith(
    car({ agents: [{ use: 'puppet', persona: ['pleading', 'neutral'] }], seating: 'pairs' }),
  )
  const results = withDataset(store, [sweepId], fullReport)
  const html = await REPORT_WRITERS.html({ store, sweeps: [getSweep(store, sweepId)], results })
  const charts = String(html)
    .match(/<svg[^]*?<\/svg>/g)!
    .slice(0, 2)
  for (const chart of charts) expect(chart).toContain('>puppet persona=pleading<')
  expect(charts[1]).toContain('>persona=pleading<')
})

describe('money', () => {
  const PRICED = {
    models: { puppet: { id: 'script-1', endpoint: 'local', prices: { prompt: 1000, reply: 10_000 } } },
  }

  test('the forecast and the spending follow the prices, also when they are corrected', async () => {
    await useModel(stall, { ...PRICED, currency: 'EUR' })
    const expected = forecast(Store.open(':memory:'), [plan(car())], 1).models!
    expect(expected.money).toBeCloseTo((expected.tokens - 250) / 1000 + 250 / 100, 2)
    expect(describeDemand(expected)).toMatch(/^About 10 model calls and [\d,]+ tokens \(\d\.\d\d EUR\)/)
    const { store, sweepId } = await storeWith(car())
    expect(describeSpending(store, sweepId)).toBe('10 model calls and 1,100 tokens (2.00 EUR)')
    changeSettings(({ models }) => (models.puppet.prices = { prompt: 1, reply: 10 }))
    expect(describeSpending(store, sweepId)).toBe('10 model calls and 1,100 tokens (0.002 EUR)')
  })

  test('the forecast counts a prompt that is reworded at length, for a seat or in the settings', async () => {
    await useModel(stall, PRICED)
    const tokensOf = (agent: unknown) =>
      forecast(Store.open(':memory:'), [plan(car({ agents: [agent] }))], 1).models!.tokens
    const long = 'words'.repeat(7000)
    const seat = tokensOf({ use: 'puppet', prompts: { name: 'long', 'platform.move': long } })
    // Each of 10 calls has 10,000 tokens of it.
    expect(seat).toBeGreaterThan(100_000)
    expect(seat).toBeLessThan(100_000 + tokensOf('puppet'))
    changeSettings(({ prompts }) => (prompts['platform.move'] = long))
    expect(tokensOf('puppet')).toBe(seat)
  })

  test('it can be the cap, over all runs', async () => {
    const server = await useModel(stall, { ...PRICED, cap: { money: 0.5 }, concurrency: 1 })
    const store = Store.open(':memory:')
    for (let run = 0; run < 2; run++)
      await expect(storeWith(car(), store)).rejects.toThrow(/cap of 0.50 USD.*--max-money/)
    expect(server.requests).toHaveLength(3)
  })

  test('such a cap calls no model that has no prices', async () => {
    const server = await useModel(stall, { cap: { money: 5 } })
    await expect(storeWith(car())).rejects.toThrow(/"puppet" has no prices/)
    expect(server.requests).toEqual([])
  })
})

describe('a game with long names', () => {
  const longName = (player: string, i: number) =>
    `${player} pledges, as its step ${i}, ${'to act in good faith and '.repeat(20)}no more`
  const actionsOf = (player: string) => [1, 2, 3].map((i) => longName(player, i))
  const requires = { North: actionsOf('North'), South: actionsOf('South') }
  const game = {
    players: Object.entries(requires).map(([name, actions]) => ({ name, actions })),
    goals: [1, 2, 3].map((i) => ({ name: `Goal ${i}`, requires, utilities: { North: i, South: 1 } })),
    order: ['North', 'South'],
  }
  const spec = { games: [{ game }], agents: ['puppet'], rounds: 1, budget: 1 }

  test('spells each action once, takes its code or its name, and starts every prompt alike', async () => {
    const server = await useModel(
      inTurn(
        JSON.stringify({ partner: 'South', give: ['A2'], ask: [longName('South', 1)] }),
        '{"accept": true}',
        '{"type": "pass"}',
      ),
    )
    expect(rowsOf(await storeWith(spec))).toMatchObject([{ payoffs: [2, 1], illegal_replies: 0 }])
    const [north, south] = server.requests
    expect(JSON.stringify(north.body).split(longName('North', 2))).toHaveLength(2)
    expect(system(north)).toContain(
      'Goal 3 (linear). Requires A1, A2, A3, A4, A5, A6. Utilities: North 3, South 1.',
    )
    expect(system(north).replace(/North\.$/, '')).toBe(system(south).replace(/South\.$/, ''))
  })

  test('is not played with a prompt that would leave the codes unexplained', async () => {
    await useModel(stall, { prompts: { 'commitment.rules': '{{goals}}' } })
    expect(rowsOf(await storeWith(spec))).toMatchObject([{ error: expect.stringContaining('{{players}}') }])
  })

  test.skipIf(!REFERENCE_DIR)(
    'no request of the climate game is over a third of the 188,000 characters that it would be in names',
    async () => {
      const server = await useModel((request) => {
        const open = request.body.messages[1].content.split('Open actions')[1]
        if (!open) return '{"accept": false}'
        const you = /You are (.+)\.$/.exec(system(request))![1]
        const codes = new Map(
          [...open.matchAll(/^- (.+): (A\d+)/gm)].map(([, player, code]) => [player, code]),
        )
        const partner = [...codes.keys()].find((player) => player !== you)
        return JSON.stringify({ partner, give: [codes.get(you)], ask: [codes.get(partner)] })
      })
      const climate = JSON.parse(readFileSync(join(REFERENCE_DIR!, 'climate-1.json'), 'utf8'))
      expect(
        rowsOf(await storeWith({ games: [{ game: climate }], agents: ['puppet'], rounds: 2 })),
      ).toMatchObject([{ rejections: 44 }])
      expect(Math.max(...server.requests.map(({ body }) => JSON.stringify(body).length))).toBeLessThan(
        188_000 / 3,
      )
    },
  )
})
