// The figures to match are from SciPy and statsmodels, on the export of the same sweep.
import { describe, expect, test } from 'vitest'
import { winTest } from '../../../experiments/analysis/tournament/bias'
import { Observations, regress, type Coefficient } from '../../../experiments/analysis/tournament/regression'
import { resultsLatex } from '../../../experiments/reports/latex'
import { resultText } from '../../../experiments/reports/terminal'
import { answer } from '../../../experiments/reports/views'
import { withDataset } from '../../../experiments/store/columns'
import { episodeRows } from '../../../experiments/store/episode-rows'
import { getSweep } from '../../../experiments/store/sweeps'
import { closeTo } from '../../engine/close'
import { storeWith } from '../../support/store'

async function played(spec: object) {
  const { store, sweepId } = await storeWith({
    agents: ['linear', 'random'],
    seating: 'pairs',
    seeds: 12,
    ...spec,
  })
  return {
    rows: [...episodeRows(store, getSweep(store, sweepId)).pages].flat() as any[],
    ask: (view: string, metric = 'utility_surplus', filters = {}, by: string[] = []): any =>
      withDataset(store, [sweepId], (data) => answer(data, { view, metric, by, filters })),
  }
}

const ratio = (found: number, expected: number) => expect(found / expected).toBeCloseTo(1, 6)

describe('a duel of 200 seeds', async () => {
  const { rows, ask } = await played({ games: { game: 'resource_allocation' }, seeds: 200 })
  const [bias] = ask('bias').arenas

  test('role and opener tests match scipy.stats.chisquare', () => {
    expect(bias.tests).toMatchObject([
      { wins: 108, n: 200, test: { chiSquare: 1.28, p: expect.closeTo(0.2578990352923363, 9) } },
      { wins: 101, n: 200, test: { chiSquare: 0.02, p: expect.closeTo(0.887537083981715, 9) } },
    ])
  })

  test("the adjusted win rate matches statsmodels' Logit", () => {
    expect(bias.agents[0]).toMatchObject({ agent: 'linear', wins: 184, n: 200 })
    ratio(bias.agents[0].fit.adjusted, 0.9359845262919897)
    ratio(bias.agents[0].fit.p, 3.7615469649192244e-16)
  })

  test.each([
    ['utility_surplus', 400, 119.11530732679567, 4.384109899068336, 2.08470537e-68],
    ['risk_minimization', 400, 23.072496641542898, 2.5359326286473722, 1.92356113e-16],
    ['concession_slope', 145, 25.523133721067065, 7.337324353191188, 7.59540661e-4],
  ])('%s matches OLS clustered by seed, with Holm', (name, n, coefficient, error, holm) => {
    const effect = bias.effects.find(({ metric }: any) => metric.name === name)
    expect(effect.n).toBe(n)
    ratio(effect.fit.coefficient, coefficient)
    ratio(effect.fit.standardError, error)
    ratio(effect.fit.holm, holm)
  })

  test('the leaderboard and the matrix credit an agent on either side', () => {
    const own = rows.map((row) => (row.agent === 'linear' ? row.utility_surplus_a : row.utility_surplus_b))
    const [first] = ask('leaderboard').boards[0].standings
    expect(first).toMatchObject({
      rank: 1,
      agent: 'linear',
      n: 200,
      winRate: 92,
      mean: expect.closeTo(own.reduce((a, b) => a + b) / 200, 9),
    })
    expect(first.low).toBeLessThan(first.mean)
    expect(ask('matrix', 'win_rate').matrices[0].meetings).toMatchObject([
      { agent: 'linear', opponent: 'random', mean: 92 },
      { agent: 'random', opponent: 'linear', mean: 8 },
    ])
  })

  test('varied episodes need no caveat', () => expect(ask('bias').caveats).toEqual([]))

  test('LaTeX gets no symbol that it cannot set', () => {
    expect(resultsLatex([ask('bias')])).not.toMatch(/[^\n -~]/)
  })
})

test('60 wins to 40 is significant, and each test has its own effect size', () => {
  expect(winTest('role', 'A', 60, 100).test).toEqual({
    chiSquare: 4,
    p: expect.closeTo(0.04550026389635857, 12),
    h: expect.closeTo(0.402716, 6),
    size: 'small',
  })
  expect(winTest('opener', 'A', 60, 100).test!.h).toBeCloseTo(0.201358, 6)
  expect(winTest('role', 'A', 0, 0).test).toBeNull()
})

test('clustered logistic regression matches statsmodels', () => {
  const data = new Observations(['x', 'y'], 24)
  for (let i = 0; i < 120; i++)
    data.add(
      Math.floor(i / 5),
      (i % 2) | (+(Math.floor(i / 2) % 3 === 0) << 1),
      +((i * i * 7 + i) % 11 < 4 + 3 * (i % 2)),
    )
  const fit = regress(data, 'clustered logistic') as Coefficient[]
  expect(fit.map(({ estimate }) => estimate)).toEqual(closeTo([-0.2829691268, 2.4219117969, 0], 8))
  expect(fit.map(({ standardError }) => standardError)).toEqual(
    closeTo([0.164136012, 0.3708960735, 0.506505319], 8),
  )
  ratio(fit[1].p, 1.1575922723871655e-6)
})

test.each([
  [{ games: { game: 'company_car' }, role_assignment: 'fixed' }, 'the role never varies'],
  [{ games: { game: 'company_car' }, turn_order: 'fixed' }, 'role and opener are confounded'],
  [
    { games: { game: 'integrative_negotiations' }, agents: ['linear', 'boulware'] },
    'the factors predict some outcomes perfectly',
  ],
  [{ games: { game: 'company_car' }, agents: ['linear', 'hardliner'] }, 'there are no observations'],
])('a regression that cannot be fitted says why: %j', async (spec, reason) => {
  const bias = (await played(spec)).ask('bias')
  expect(bias.arenas[0].agents[0].fit).toBe(reason)
  expect(resultText(bias)).toContain(`Cannot be fitted: ${reason}`)
})

test('two games played over and over are not passed off as many, nor one test as two', async () => {
  const { ask } = await played({
    games: { game: 'company_car' },
    agents: ['linear', 'boulware'],
    turn_order: 'fixed',
    role_assignment: 'both',
  })
  for (const view of ['leaderboard', 'matrix', 'bias'] as const)
    expect(ask(view).caveats[0]).toContain('Distinct results: 2 among 24 in company_car.')
  expect(ask('bias').caveats[1]).toMatch(/^One role always opens, so/)
})

test("seeds that go round redline's scenarios again are not passed off as new", async () => {
  const { ask } = await played({
    games: { game: 'redline-negotiate', params: { total_rounds: 1, scenarios: [1, 50_000] } },
    agents: ['conceder'],
  })
  expect(ask('leaderboard').caveats.join()).toContain('2 among 12 in redline-negotiate')
})

describe('several games', async () => {
  const games = [
    { game: 'company_car', params: { batna_decay: [0, 0.1] } },
    { game: ['resource_allocation', 'redline-negotiate'] },
  ]
  const { ask } = await played({ games, agents: ['linear', 'random', { use: 'boulware', beta: 0.5 }] })

  test('each game and each of its variants has a board, by its own score', () => {
    expect(ask('leaderboard').boards.map(({ label, metric }: any) => `${label}: ${metric.name}`)).toEqual([
      'company_car, batna_decay 0: utility_surplus',
      'company_car, batna_decay 0.1: utility_surplus',
      'resource_allocation: utility_surplus',
      'redline-negotiate: negotiation_reward',
    ])
    expect(ask('bias').arenas.map(({ label }: any) => label)).not.toContain('redline-negotiate')
  })

  test('raw surplus is never pooled across games', () => {
    for (const view of ['means', 'map', 'paired'] as const)
      expect(() => ask(view, 'utility_surplus_a')).toThrow(/cannot be pooled/)
    expect(ask('means', 'utility_surplus_a', {}, ['game']).points.length).toBeGreaterThan(0)
  })

  test('a filter on agents keeps the games among them', () => {
    const [{ standings }] = ask('leaderboard', 'agreement_rate', { agent: ['linear', 'boulware'] }).boards
    expect(standings.map(({ agent, n }: any) => [agent, n]).sort()).toEqual([
      ['boulware beta=0.5', 12],
      ['linear', 12],
    ])
  })
})
