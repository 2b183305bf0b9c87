import { describe, expect, test } from 'vitest'
import { agentsOf } from '../../../engine/core/episode'
import { printedChart } from '../../../experiments/analysis/charts'
import { describeState } from '../../../experiments/analysis/sweep-state'
import type { Question } from '../../../experiments/analysis/view'
import { fullReport } from '../../../experiments/reports/digest'
import { figureSvg } from '../../../experiments/reports/svg'
import { resultText } from '../../../experiments/reports/terminal'
import { answer } from '../../../experiments/reports/views'
import { withDataset } from '../../../experiments/store/columns'
import { getSweep } from '../../../experiments/store/sweeps'
import { failing, storeWith } from '../../support/store'
import { around, ask, madeUp } from './made-up'

const RECIPE = { players: 3, actions: 1, goals: 6 }
const CAR = { games: { game: 'company_car' }, agents: ['linear', 'boulware', 'conceder'], seating: 'pairs' }

async function played(spec: object, fails: (agents: string[], seed: number) => boolean) {
  const executor = failing(({ setup, seed }) =>
    fails(
      agentsOf(setup).map(({ use }) => use),
      seed,
    ),
  )
  const { store, sweepId } = await storeWith({ seeds: 4, ...spec }, undefined, executor)
  return {
    sweep: getSweep(store, sweepId),
    all: () => withDataset(store, [sweepId], (data) => fullReport(data)),
    ask: (view: string, asked: Partial<Question> = {}) =>
      withDataset(store, [sweepId], (data) =>
        answer(data, { ...ask([], 'utility_surplus'), view, ...asked }),
      ),
  }
}

test('a deviation gain counts the failures of the table that it is measured against', async () => {
  const { ask } = await played(
    { games: { generate: RECIPE }, agents: ['myopic', 'upper'], seating: 'deviation' },
    (agents, seed) => seed === 0 && !agents.includes('upper'),
  )
  expect(ask('deviation').records).toMatchObject([
    { deviator: 'upper', table: 'myopic', n: 9, failed: 1 },
    { deviator: 'myopic', table: 'upper', n: 12, failed: 0 },
  ])
})

describe('a tournament in which one agent always fails', async () => {
  const { ask, sweep } = await played(CAR, (agents) => agents.includes('conceder'))

  test('is partly failed', () => expect(describeState(sweep)).toBe('partly failed'))

  test('has the failures of each agent and of each pair', () => {
    expect(ask('leaderboard').records.map(({ agent, n, failed }) => [agent, n, failed])).toEqual([
      ['boulware', 4, 4],
      ['linear', 4, 4],
      ['conceder', 0, 8],
    ])
    const ofLinear = ask('matrix').records.filter(({ agent }) => agent === 'linear')
    expect(Object.fromEntries(ofLinear.map(({ opponent, failed }) => [opponent, failed]))).toEqual({
      boulware: 0,
      conceder: 4,
    })
  })

  test.each(['leaderboard', 'matrix'])('shows that agent in the chart of the %s', (view) => {
    expect(figureSvg(printedChart(ask(view)))).toContain('>failed†<')
  })

  test('says that Means covers role A alone', () => {
    expect(ask('means', { metric: 'utility_surplus_a' }).caveats.join()).toContain('in which it had role A')
  })
})

test.each([CAR, { games: { generate: RECIPE } }])('a sweep in which all failed says so: %j', async (spec) => {
  const { sweep, all } = await played(spec, () => true)
  expect(describeState(sweep)).toBe('failed')
  expect(all().length).toBeGreaterThan(0)
  for (const result of all()) expect(resultText(result)).toContain('12 failed')
})

test.each(['means', 'distribution', 'map'])('the chart of the %s marks only what lacks episodes', (view) => {
  const signs = (values: (number | 'failed')[]) => {
    const cells = [
      { agent: 'myopic', values },
      { agent: 'upper', values: around(1, 5) },
    ]
    return figureSvg(printedChart(answer(madeUp(cells), { ...ask(), view }))).match(/>†[^<]*/g)
  }
  expect(signs(around(5))).toBeNull()
  expect(signs([...around(5), 'failed'])).toHaveLength(2)
  expect(signs([...around(5), 'failed'])).toContain('>† Lacks episodes that failed or are unplayed')
})

test('the regime map says which agent keeps a lead from being tested', () => {
  const data = madeUp([
    { agent: 'myopic', values: around(9) },
    { agent: 'upper', values: around(1, 5) },
    { agent: 'lower', values: around(0).map(() => 'failed' as const) },
  ])
  const { records, caveats } = answer(data, { ...ask(), view: 'map' })
  expect(records).toMatchObject([
    { leader: 'myopic', outcome: 'not tested', untested: 'no game in common with lower (12 failed)' },
  ])
  expect(caveats.join()).toContain('filter out the agents that lack episodes')
})

test('a target whose agent always fails is listed as not measured', async () => {
  const games = [
    { generate: RECIPE, agents: ['myopic', 'learned'] },
    { generate: RECIPE, exact: false, agents: ['myopic', 'adaptive'] },
  ]
  const { ask } = await played({ games }, (agents) => !agents.includes('myopic'))
  expect(ask('targets').records.slice(0, 2)).toMatchObject([
    { target: 'Small games: learned', verdict: 'not measured', n: 0, failed: 4 },
    { target: 'Large games: adaptive', verdict: 'not measured', n: 0, failed: 4 },
  ])
})
