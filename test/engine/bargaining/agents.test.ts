import { expect, test } from 'vitest'
import { AGENTS } from '../../../engine/games/bargaining/agents'
import { range, sum } from '../../../engine/input/numbers'
import { CAR, duel, fileOf, OFFICE, REDLINE, RESOURCES } from './helpers'

const BARGAINERS = AGENTS.map(({ name }) => name).filter((name) => name !== 'scripted')
const IN_TURN = { turn_order: 'fixed' }
const STEADY = { batna_decay: 0 }

const bids = async (agent: string, config: object = STEADY) =>
  (await duel(fileOf(CAR, config), agent, 'hardliner', 0, IN_TURN)).moves
    .filter((_, i) => i % 2 === 0)
    .flatMap(({ price }) => price ?? [])

test('time-based agents concede time^(1/beta) of their range', async () => {
  expect(await bids('linear')).toEqual([36900, 37925, 38950, 39975])
  expect(await bids('boulware')).toEqual([36900, 36940, 37306, 38471])
  expect(await bids('conceder')).toEqual([36900, 39482, 40154, 40625])
})

test('the hardliner never moves, and tit-for-tat gives it only its goodwill', async () => {
  expect(await bids('hardliner')).toEqual([36900, 36900, 36900, 36900])
  expect(await bids('tit-for-tat')).toEqual([36900, 37310, 37310, 37310])
})

test("threshold follows the game's acceptance_training", async () => {
  const acceptance_training = { profit_threshold: 0.2, urgency_multiplier: 2, risk_aversion: 0.4 }
  expect(await bids('threshold', { ...STEADY, acceptance_training })).toEqual([32800, 37310, 39360, 40282])
})

test.each([
  [CAR, {}],
  [CAR, { min_price: 1, max_price: 2, buyer_batna: 1.7, seller_batna: 1.2, rounds: 3 }],
  [CAR, { buyer_batna: 5000, rounds: 1 }],
  [
    RESOURCES,
    {
      noise: 'advice_only',
      total_resources: 7.3,
      constraints: { min_gpu: 0, min_cpu: 0.1 },
      batnas: { development: 45, marketing: 45 },
    },
  ],
  [OFFICE, { preferences: 'opposed' }],
])('in %s %j no agent makes an invalid attempt', async (name, config) => {
  const file = fileOf(name, config)
  for (const [seed, a] of BARGAINERS.entries()) {
    for (const b of BARGAINERS) {
      expect((await duel(file, a, b, seed)).metrics).toMatchObject({
        invalid_attempts_a: 0,
        invalid_attempts_b: 0,
      })
    }
  }
})

test('induction gives the whole zone to the side that can make the last offer', async () => {
  // The buyer passes, and so keeps its one proposal for round 2, where the seller can only answer it.
  const { metrics } = await duel(fileOf(CAR, { ...STEADY, rounds: 2 }), 'induction', 'induction', 0, IN_TURN)
  expect(metrics).toMatchObject({ agreement_rate: 100, utility_surplus_a: 2000, utility_surplus_b: 0 })
})

test('no scripted agent does better against induction than induction does', async () => {
  const file = fileOf(OFFICE, { preferences: 'opposed' })
  const earned = async (agent: string) =>
    sum(
      await Promise.all(
        range(200).map(
          async (seed) => (await duel(file, agent, 'induction', seed)).metrics.utility_surplus_a!,
        ),
      ),
    )
  const yardstick = await earned('induction')
  for (const agent of BARGAINERS) expect(await earned(agent)).toBeLessThanOrEqual(yardstick + 1e-6)
})

test("induction earns redline's full reward at the midpoint, and a ninth of it otherwise", async () => {
  const reward = async (settlement: string) =>
    (await duel(fileOf(REDLINE, { settlement }), 'induction', 'scripted')).payoffs[0]
  expect(await reward('midpoint')).toBe(1)
  expect(await reward('accept_reject')).toBeCloseTo(1 / 9)
})
