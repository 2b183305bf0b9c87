import { describe, expect, test } from 'vitest'
import { planeOf } from '../../../engine/games/bargaining/frontier'
import type { PlatformGame } from '../../../engine/games/bargaining/game'
import { gameInFile } from '../../../engine/games/bargaining/game-file'
import { playScript } from '../../../engine/games/bargaining/script'
import { readReference } from '../../support/reference'
import { closeTo } from '../close'
import { CAR, duel, fileOf, OFFICE, REDLINE, RESOURCES, scripted, viewsAfter } from './helpers'

const roughly = (value: any): any =>
  typeof value === 'number'
    ? expect.closeTo(value, 4)
    : value && typeof value === 'object'
      ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, roughly(part)]))
      : value

const offer = (price: unknown) => ({ type: 'offer', price })
const turn = (role: string, ...attempts: unknown[]) => ({ role, attempts })
const [ACCEPT, PASS] = [{ type: 'accept' }, { type: 'noop' }]

test.each<any>(readReference('bargaining-cases.json').cases)('reference case $id: $title', async (one) => {
  const account = await scripted(one.game, one)
  expect(account).toMatchObject(roughly(one.expected))
})

describe('actions', () => {
  test('synonyms, nested proposals and JSON text are read', async () => {
    const script = [
      [
        turn('development', { type: 'counter-offer', proposal: { gpu_hours: 40.5, cpu_hours: 30 } }),
        turn('marketing', '{"type": "accept"}'),
      ],
    ]
    expect((await scripted(RESOURCES, { script })).terms).toEqual({ gpu: 40.5, cpu: 30 })
  })

  test('every invalid attempt is kept with its kind, and three make a pass', async () => {
    const script = [
      [
        turn('buyer', 'unreadable', { type: 'bribe' }, offer('40000'), offer(40000)),
        turn('seller', ACCEPT, offer(41000)),
      ],
      [turn('buyer', offer(1), offer(39000)), turn('seller', offer(42000))],
    ]
    const { turns, invalid_attempts, agreement } = await scripted(CAR, { config: { rounds: 2 }, script })
    expect(turns.flatMap((one: any) => one.invalid?.kind ?? [])).toEqual([
      'unreadable',
      'unknown_type',
      'illegal_terms',
      'nothing_to_accept',
      'illegal_terms',
      'no_proposals_left',
    ])
    expect({ invalid_attempts, agreement }).toEqual({
      invalid_attempts: { buyer: 4, seller: 2 },
      agreement: false,
    })
  })

  test('equal proposals in different rounds close no deal', async () => {
    const script = [
      [turn('buyer', offer(40000)), turn('seller', PASS)],
      [turn('seller', offer(40000)), turn('buyer', PASS)],
    ]
    expect((await scripted(CAR, { script })).agreement).toBe(false)
  })

  test('an unreadable vendor keeps its figure', async () => {
    const demand = [{ type: 'offer', amount: 500_001 }]
    const script = [{ buyer: demand, vendor: ['?', { type: 'reject', amount: 1.5 }, {}] }, { buyer: demand }]
    const account = await scripted(REDLINE, { config: { total_rounds: 2 }, vendor_start: 100_000, script })
    expect(account).toMatchObject({ agreed_cap_metric: 300_000, invalid_attempts: { vendor: 3 } })
  })
})

describe('a redline script that runs out', () => {
  const demand = [{ type: 'offer', amount: 500_000 }]
  const play = (script: object[], config = {}) =>
    playScript(fileOf(REDLINE), { config: { total_rounds: 2, ...config }, vendor_start: 100_000, script })

  test.each([
    [[], 0],
    [[{ buyer: ['unreadable'] }], 0],
    [[{ buyer: demand }], 1],
    [[{ buyer: demand }, { buyer: [] }], 1],
  ])('leaves a silent buyer with no deal: %j', async (script, rounds_completed_metric) => {
    const { account, notices } = await play(script)
    expect(account).toMatchObject({ agreement: false, negotiation_reward: -1, rounds_completed_metric })
    expect(notices.join()).toContain(`buyer in round ${rounds_completed_metric + 1}`)
  })

  test.each([[['unreadable']], [[]], [undefined]])(
    'leaves a model vendor at its figure: %j',
    async (vendor) => {
      const script = [{ buyer: demand, vendor }, { buyer: demand }]
      const { account, notices } = await play(script, { opponent_model: 'a-model' })
      expect(account).toMatchObject({ agreed_cap_metric: 300_000 })
      expect(notices).toEqual([expect.stringContaining('keeps its figure')])
      const unsettled = await play(script, { opponent_model: 'a-model', settlement: 'accept_reject' })
      expect(unsettled.account).toMatchObject({ agreement: false, rounds_completed_metric: 2 })
    },
  )
})

test('a script has noise only with a seed, or where it sets some', async () => {
  const script = [[turn('development', { type: 'offer', gpu: 10, cpu: 10 }), turn('marketing', ACCEPT)]]
  const config = { utility_functions: { marketing: { uncertainty_min: 3, uncertainty_max: 3 } } }
  expect((await scripted(RESOURCES, { script, config })).payoffs).toEqual([140, 143])
  expect((await playScript(fileOf(RESOURCES), { script }, 0)).account.payoffs).not.toContain(140)
})

describe('views', () => {
  test.each([
    [CAR, { seller_batna: 1, seller_cost: 2, batna_decay: { seller: 0.5 } }, offer(40000)],
    [
      RESOURCES,
      { batnas: { marketing: 1 }, utility_functions: { marketing: { gpu_coefficient: 99 } } },
      { type: 'offer', gpu: 9, cpu: 9 },
    ],
    [OFFICE, { batnas: { Marketing: 1 }, weights: { Marketing: { cleaning: 9 } } }, PASS],
  ])("in %s, nothing private to role B changes role A's view", (name, secrets, reply) => {
    const [usual, changed] = [fileOf(name), fileOf(name, secrets)].map((file) =>
      viewsAfter(file, [PASS, reply]),
    )
    expect(changed[0]).toEqual(usual[0])
    expect(changed[1]).not.toEqual(usual[1])
    expect(JSON.parse(JSON.stringify(usual))).toEqual(usual)
  })

  test("the vendor never sees the buyer's walkaway or ideal", () => {
    const [, vendor] = viewsAfter(fileOf(REDLINE), [{ type: 'offer', amount: 700_000 }])
    expect(vendor).toMatchObject({ figure: 50_000, demand: 700_000 })
    expect(JSON.stringify(vendor)).not.toMatch(/walkaway|ideal|\b10{5,6}\b/)
  })

  test('simultaneous moves show nothing of the round under way', () => {
    const file = fileOf(CAR, { moves: 'simultaneous' })
    expect(viewsAfter(file, [offer(40000)])[1]).toEqual(viewsAfter(file, [PASS])[1])
    expect(viewsAfter(file, [offer(40000), PASS])[1].theirs.surplus).toBeCloseTo(40000 - 38415)
  })

  test('a seat is told why its attempt was invalid, and the other seat is not', () => {
    const [buyer, seller] = viewsAfter(fileOf(CAR), [offer(5)])
    expect(buyer).toMatchObject({
      attemptsLeft: 2,
      proposalsLeft: 4,
      invalid: [{ reason: 'The price must be from 10,000 to 100,000.' }],
    })
    expect(seller).toMatchObject({ invalid: [], history: [] })
  })

  test('labels are neutral unless switched off', () => {
    expect(JSON.stringify(viewsAfter(fileOf(CAR), []))).not.toMatch(/buyer|seller|\bcar\b/)
    expect(viewsAfter(fileOf(CAR), [], { labels: 'named' })[0].role).toBe('buyer')
  })
})

test('noise is seeded, stays in its range, and can be kept to the advice', async () => {
  const noiseIn = async (config: object, seed: number) => {
    const { moves, payoffs } = await duel(fileOf(RESOURCES, config), 'conceder', 'conceder', seed)
    const { gpu, cpu } = moves.findLast((move) => move.gpu)
    return payoffs[0] - 8 * gpu - 6 * cpu
  }
  const draws = await Promise.all([0, 1, 2, 3, 0].map((seed) => noiseIn({}, seed)))
  expect(new Set(draws).size).toBe(4)
  expect(Math.max(...draws.map(Math.abs))).toBeLessThanOrEqual(2)
  expect(await noiseIn({ noise: 'advice_only' }, 0)).toBeCloseTo(0, 9)
  const advice = (noise: string) =>
    viewsAfter(fileOf(RESOURCES, { noise }), [{ type: 'offer', gpu: 10, cpu: 10 }])[1].theirs.utility
  expect(advice('settlement')).toBe(140)
  expect(advice('advice_only')).not.toBe(140)
})

test('the Nash and Kalai–Smorodinsky points are those worked out by hand', () => {
  const plane = (name: string, config = {}) => planeOf(gameInFile(fileOf(name, config)) as PlatformGame, 1)
  expect(plane(CAR).nash!.terms.price).toBeCloseTo(40000)
  expect(plane(CAR).kalaiSmorodinsky!.surplus).toEqual(closeTo([1000, 1000]))
  expect(plane(CAR, { seller_batna: 50000 }).nash).toBeNull()
  // On the frontier the surpluses are 270 + 2x and 490 − 2x, and the ideals are 450 and 480.
  expect(plane(RESOURCES).nash!.surplus).toEqual(closeTo([380, 380]))
  expect(plane(RESOURCES).kalaiSmorodinsky!.surplus).toEqual(closeTo([(760 * 450) / 930, (760 * 480) / 930]))
  expect(plane(OFFICE).frontier).toHaveLength(1)
  expect(plane(OFFICE, { preferences: 'opposed' }).nash!.surplus).toEqual(closeTo([18, 26]))
})
