import { describe, expect, test } from 'vitest'
import { commitment } from '../../../engine/games/commitment/family'
import { range } from '../../../engine/input/numbers'
import { comparePair } from '../../../experiments/analysis/views/paired'
import { mapRegimes } from '../../../experiments/analysis/views/regime-map'
import { judgeClaims } from '../../../experiments/studies/claims/judge'
import { PAPER_CLAIMS } from '../../../experiments/studies/claims/paper'
import { refusal } from '../../support/refusal'
import { around, ask, madeUp, type MadeUpCell } from './made-up'

/** The three lenses on the same games, with these means. */
const lenses = (axes: object, myopic: number, upper: number, lower: number): MadeUpCell[] => [
  { ...axes, agent: 'myopic', values: around(myopic, 1) },
  { ...axes, agent: 'upper', values: around(upper, 5) },
  { ...axes, agent: 'lower', values: around(lower, 7) },
]

describe('a paired comparison', () => {
  test('uses only the games that both played, and averages their repeats', () => {
    const data = madeUp([
      { agent: 'myopic', zipf: 2, values: [[4, 8], 'failed', 1, 100] },
      { agent: 'myopic', zipf: 3, values: [100] },
      { agent: 'upper', zipf: 2, values: [5, 100, 4] },
    ])
    const { overall, games } = comparePair(data, ask([], 'l1_error'))
    expect(overall).toMatchObject({ n: 2, mean: -1, meanA: 3.5, meanB: 4.5, wins: 1, losses: 1, failed: 1 })
    expect(games.map(({ episodeA, episodeB }) => [episodeA, episodeB])).toEqual([
      ['k0', 'k6'],
      ['k3', 'k8'],
    ])
  })

  test('matches game files by their content, across sweeps and whatever their labels', () => {
    const data = madeUp([
      { sweep: 'lenses', game: 'river', gameHash: 'g1', values: [1] },
      { sweep: 'lenses', game: 'sea', gameHash: 'g2', values: [50] },
      { sweep: 'class', agent: 'person', imported: true, game: 'River treaty', gameHash: 'g1', values: [3] },
    ])
    expect(comparePair(data, ask()).overall).toMatchObject({ n: 1, mean: -2 })
  })

  test('starts with two agents under the same rules, and can set one agent against itself under others', () => {
    const data = madeUp([...lenses({}, 5, 3, 1), ...lenses({ rules: 'published' }, 9, 3, 1)])
    expect(comparePair(data, ask()).b.label).toBe('upper · standard')
    expect(comparePair(data, { ...ask(), b: 'myopic · published' }).overall.mean).toBeCloseTo(-4)
  })

  test('keeps the largest differences when it must sample', () => {
    const cells = [
      { values: range(9000).map((seed) => (seed === 7777 ? -50 : seed % 3)) },
      { agent: 'upper', values: Array(9000).fill(0) },
    ]
    const { games, overall } = comparePair(madeUp(cells), ask())
    expect([games.length, overall.n]).toEqual([2000, 9000])
    expect(games.map(({ label }) => label)).toContain('Seed 7777')
  })

  test('needs two sides', () => {
    expect(refusal(() => comparePair(madeUp([{ values: [1] }]), ask()))).toContain('needs two agents')
  })
})

describe('the regime map', () => {
  const outcomes = (cells: MadeUpCell[], metric = 'welfare') => {
    const { regimes, series } = mapRegimes(madeUp(cells), ask(['zipf'], metric))
    return regimes.map(({ lead, outcome }) => (lead ? `${series[lead.leader].label}: ${outcome}` : outcome))
  }

  test("names the leader by the metric's direction, with its margin over the runner-up", () => {
    const cells = lenses({ zipf: 2 }, 10, 6, 1)
    expect([outcomes(cells), outcomes(cells, 'l1_error')]).toEqual([
      ['myopic: significant'],
      ['lower: significant'],
    ])
    expect(mapRegimes(madeUp(cells), ask([], 'l1_error')).regimes[0].lead).toMatchObject({
      runnerUp: 1,
      margin: { mean: expect.closeTo(5) },
    })
  })

  test('a winner must beat every rival, and not only the runner-up', () => {
    const [myopic, upper] = lenses({ zipf: 2 }, 10, 8, 0)
    expect(outcomes([myopic, upper])).toEqual(['myopic: significant'])
    const withLower = (values: MadeUpCell['values']) =>
      outcomes([myopic, upper, { agent: 'lower', zipf: 2, values }])
    expect(withLower(around(7, 7, 40))).toEqual(['myopic: not significant'])
    expect(withLower(Array(12).fill('failed'))).toEqual(['myopic: not tested'])
  })

  test('a lead that is significant alone is not among many', () => {
    const narrowLead = (zipf: number) => [
      { zipf, values: around(0.45) },
      { agent: 'upper', zipf, values: Array(12).fill(0) },
    ]
    expect(outcomes(narrowLead(2))).toEqual(['myopic: significant'])
    expect(new Set(outcomes([2, 3, 4, 5].flatMap(narrowLead)))).toEqual(new Set(['myopic: not significant']))
  })

  test('ties, lone agents and failures show as such', () => {
    const both = (zipf: number, values: MadeUpCell['values']) =>
      ['myopic', 'upper'].map((agent) => ({ agent, zipf, values }))
    expect(outcomes([...both(2, [1, 2]), { zipf: 3, values: [1, 2] }, ...both(4, ['failed'])])).toEqual([
      'myopic: tie',
      'no rival',
      'no values',
    ])
  })

  test('a tie names every agent in it', () => {
    const cells = ['myopic', 'upper', 'lower'].map((agent) => ({ agent, values: [1, 2] }))
    const { regimes, series } = mapRegimes(madeUp(cells), ask())
    const { leader, level } = regimes[0].lead!
    expect([leader, ...level].map((place) => series[place].label)).toEqual(['myopic', 'upper', 'lower'])
  })

  test('agents compete only under the same rules', () => {
    expect(
      outcomes([...lenses({ zipf: 2 }, 9, 5, 1), ...lenses({ zipf: 2, rules: 'published' }, 20, 30, 20)]),
    ).toEqual(['myopic: significant', 'upper: significant'])
  })
})

describe('claims', () => {
  const solved = { poisonPill: false, exact: true, alignment: 'adversarial', payoff_range: 'balanced' }
  const verdicts = (text: RegExp, cells: MadeUpCell[]) =>
    judgeClaims(madeUp(cells), PAPER_CLAIMS)
      .find((claim) => text.test(claim.text))!
      .judgements.map(({ condition, verdict }) => `${condition}: ${verdict}`)

  test('each rule set gets its own verdict', () => {
    const cells = [...lenses(solved, 1, 5, 9), ...lenses({ ...solved, rules: 'published' }, 5, 1, 9)]
    expect(verdicts(/^Myopic/, cells)).toEqual(['standard: held', 'published: reversed'])
  })

  test('one unclear check, or a rival that never played, leaves a claim inconclusive', () => {
    const cooperative = lenses({ ...solved, alignment: 'cooperative' }, 1, 1.01, 9)
    expect(verdicts(/^Myopic/, [...lenses(solved, 1, 5, 9), ...cooperative])).toEqual([
      'standard: inconclusive',
    ])
    expect(verdicts(/^Myopic/, lenses(solved, 1, 5, 9).slice(0, 2))).toEqual(['standard: inconclusive'])
  })

  test('a claim that the sweep does not bear on is not judged', () => {
    for (const claim of [/^Upper is best/, /climate/, /^No lens/, /^Error grows/]) {
      expect(verdicts(claim, lenses(solved, 1, 5, 9))).toEqual([])
    }
  })

  test('no lens is best everywhere if each is beaten somewhere', () => {
    const andPositive = (...means: [number, number, number]) => [
      ...lenses(solved, 1, 5, 9),
      ...lenses({ ...solved, payoff_range: 'positive' }, ...means),
    ]
    expect(verdicts(/^No lens/, andPositive(5, 9, 1))).toEqual(['standard: held'])
    expect(verdicts(/^No lens/, andPositive(1, 9, 5))).toEqual(['standard: reversed'])
    expect(verdicts(/^No lens/, andPositive(1, 9, 1.01))).toEqual(['standard: inconclusive'])
  })

  test('the lenses must each beat every model, on the games that it played', () => {
    const model = {
      ...commitment.spec.agents[0],
      name: 'puppet',
      outside: { kind: 'model', prompts: {} } as const,
    }
    const withModel = (mean: number) => {
      const data = madeUp([
        ...lenses(solved, 1, 5, 9),
        ...lenses({ ...solved, exact: false }, 1, 5, 9),
        { ...solved, agent: 'puppet', values: around(mean, 7) },
      ])
      const family = { ...commitment.spec, agents: [...commitment.spec.agents, model] }
      return judgeClaims({ ...data, family }, PAPER_CLAIMS)
        .at(-1)!
        .judgements.map(({ verdict, checks }) => [verdict, checks.length])
    }
    expect(withModel(30)).toEqual([['held', 3]])
    expect(withModel(7)).toEqual([['reversed', 3]])
    expect(verdicts(/language model/, lenses(solved, 1, 5, 9))).toEqual([])
  })

  test('a trend compares the two ends of its axis, seed by seed', () => {
    const along = (axis: string, means: [unknown, number][]) =>
      means.flatMap(([level, mean]) => lenses({ ...solved, [axis]: level }, mean, mean, mean))
    expect(
      verdicts(
        /all-or-nothing/,
        along('allOrNothing', [
          [0.5, 9],
          [0.3, 50],
          [0, 1],
        ]),
      ),
    ).toEqual(['standard: held'])
    expect(
      verdicts(
        /adversarial/,
        along('alignment', [
          ['cooperative', 9],
          ['adversarial', 1],
        ]),
      ),
    ).toEqual(['standard: reversed'])
  })
})
