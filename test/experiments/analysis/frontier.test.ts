import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SHIPPED } from '../../../engine/games/commitment/agents/learned/weights'
import { range, sum } from '../../../engine/input/numbers'
import { deviationGains } from '../../../experiments/analysis/views/deviation'
import { outlineOf } from '../../../experiments/reports/views'
import { withDataset } from '../../../experiments/store/columns'
import { judgeTargets } from '../../../experiments/studies/targets/view'
import { agent, generated, play } from '../../engine/learned/table'
import { scratchFolder } from '../../support/folder'
import { storeWith } from '../../support/store'

const RECIPE = { players: 3, actions: 2, goals: 8 }
const SEEDS = [2000, 2001, 2002, 2003]
const WHOLE = { by: [], filters: {} }

async function gainByHand(deviator: string, table: string) {
  const gains = []
  for (const seed of SEEDS) {
    const negotiation = await generated(RECIPE, seed)
    const before = (await play(negotiation, agent(table))).payoffs
    for (const seat of range(3)) {
      const after = await play(negotiation, ...range(3).map((p) => agent(p === seat ? deviator : table)))
      gains.push(after.payoffs[seat] - before[seat])
    }
  }
  return sum(gains) / gains.length
}

test('deviation gain is what the switching seat gains, averaged over seats and games', async () => {
  const { store, sweepId } = await storeWith({
    games: { generate: RECIPE },
    agents: ['myopic', 'upper', 'exact'],
    seating: 'deviation',
    seeds: SEEDS,
  })
  const [{ records, sections }, outline] = withDataset(
    store,
    [sweepId],
    (data) => [deviationGains(data, WHOLE), outlineOf(data)] as const,
  )
  expect(records).toHaveLength(6)
  for (const { deviator, table, deviation_gain, n } of records) {
    expect(deviation_gain).toBeCloseTo(await gainByHand(deviator as string, table as string), 9)
    expect(n).toBe(12)
  }
  const { columns, rows } = sections[0].table
  expect(rows.map(({ cells }) => columns[cells.indexOf('–')].title)).toEqual(
    rows.map(({ cells }) => `among ${cells[0]}`),
  )
  expect(outline.views).toContain('deviation')
  expect(outline.views).not.toContain('targets')
  expect(outline.headlines[0].filters.agent).toEqual(['myopic', 'upper', 'exact'])
})

test('an agent has the same name and place among the rows and the columns, whatever its settings', async () => {
  const weights = join(scratchFolder(), 'mine.json')
  writeFileSync(weights, JSON.stringify({ ...SHIPPED, name: 'mine' }))
  const agents = [
    'myopic',
    { use: 'upper', simulations: [5, 50] },
    { use: 'lower', partner: 'greedy' },
    { use: 'planner', effort: 40, weights },
  ]
  const spec = { games: { generate: RECIPE }, agents, seating: 'deviation', seeds: 1 }
  const { store, sweepId } = await storeWith(spec)
  const { columns, rows } = withDataset(store, [sweepId], (data) => deviationGains(data, WHOLE)).sections[0]
    .table
  expect(rows.map(({ cells }) => cells[0])).toEqual([
    'myopic',
    'upper simulations=5',
    'upper',
    'lower partner=greedy',
    expect.stringMatching(/^planner effort=40 weights=mine#\w{8}$/),
  ])
  expect(columns.slice(1).map(({ title }) => title)).toEqual(rows.map(({ cells }) => `among ${cells[0]}`))
  expect(rows.map(({ cells }) => cells.indexOf('–'))).toEqual([1, 2, 3, 4, 5])
})

test('headlines leave out games with pills, and keep game files', async () => {
  const games = [{ generate: { ...RECIPE, poisonPill: [false, true] } }, { game: 'poison-pill' }]
  const { store, sweepId } = await storeWith({ games, agents: 'myopic', seeds: 1 })
  expect(withDataset(store, [sweepId], outlineOf).headlines[0].filters).toEqual({ poisonPill: [false, null] })
})

test('a challenge seats only the first agent, at each variant of the others', async () => {
  const agents = ['exact', { use: 'myopic', simulations: [5, 50] }]
  const { store, sweepId } = await storeWith({
    games: { generate: RECIPE },
    agents,
    seating: 'challenge',
    seeds: SEEDS,
  })
  const { records } = withDataset(store, [sweepId], (data) => deviationGains(data, WHOLE))
  expect(records.map(({ deviator, table }) => [deviator, table])).toEqual([
    ['exact', 'myopic simulations=5'],
    ['exact', 'myopic'],
  ])
  expect(records[1].deviation_gain).toBeCloseTo(await gainByHand('exact', 'myopic'), 9)
})

test('exact play refuses every pill that counts, and myopic does not', async () => {
  const generate = { ...RECIPE, payoffs: 'negative', poisonPill: true }
  const { store, sweepId } = await storeWith({
    games: { generate },
    agents: ['exact', 'myopic'],
    seating: 'challenge',
    seeds: { from: 2000, to: 2019 },
  })
  withDataset(store, [sweepId], (data) => {
    const shares = (agent: string) =>
      data.cells
        .filter(({ axes }) => axes.agent === agent)
        .flatMap(({ start, end }) => [...data.column('pills_refused').subarray(start, end)])
        .filter((share) => !Number.isNaN(share))
    expect(new Set(shares('exact among myopic'))).toEqual(new Set([1]))
    expect(new Set(shares('myopic'))).toEqual(new Set([0]))
  })
})

test('a target is met only where its whole interval clears the bound, and is not measured without episodes', async () => {
  const games = [
    { generate: { ...RECIPE, actions: 1 }, agents: ['myopic', 'upper', 'learned'] },
    {
      generate: { ...RECIPE, payoffs: ['negative', 'balanced'] },
      exact: false,
      agents: ['myopic', 'upper', 'adaptive'],
    },
    { generate: RECIPE, exact: false, agents: ['planner', 'myopic'], seating: 'challenge' },
  ]
  const { store, sweepId } = await storeWith({ games, seeds: SEEDS })
  const [{ records }, { views }] = withDataset(
    store,
    [sweepId],
    (data) => [judgeTargets(data), outlineOf(data)] as const,
  )
  expect(views).toContain('targets')
  const bounded = records.filter(({ needs }) => /^(above|below)/.test(needs as string))
  for (const { needs, mean, low, high, verdict } of bounded) {
    const [side, bound] = (needs as string).split(' ')
    const clears = side === 'above' ? Number(low ?? mean) > +bound : Number(high ?? mean) < +bound
    expect(verdict).toBe(clears ? 'met' : 'missed')
  }
  expect(new Set(bounded.map(({ verdict }) => verdict))).toEqual(new Set(['met', 'missed']))
  expect(
    records.find(({ target, games }) => target === 'Large games: planner among myopic' && games === 'all')!
      .mean,
  ).toBeCloseTo(await gainByHand('planner', 'myopic'), 9)
  expect(records.slice(-3).map(({ verdict }) => verdict)).toEqual(range(3).map(() => 'not measured'))
})
