import { describe, expect, test } from 'vitest'
import { findAxis, parseFilters } from '../../../experiments/analysis/axes'
import { pageOfEpisodes } from '../../../experiments/analysis/episode-page'
import { breakdownsFor } from '../../../experiments/analysis/headlines'
import { summarise } from '../../../experiments/analysis/summary'
import { answer, outlineOf } from '../../../experiments/reports/views'
import { refusal } from '../../support/refusal'
import { ask, madeUp, type MadeUpCell } from './made-up'

const labelsOf = (cells: MadeUpCell[], by: string[] = []) =>
  summarise(madeUp(cells), ask(by)).series.map(({ label }) => label)
const values = [1, 2]

describe('series', () => {
  test('variants of an agent are never pooled', () => {
    expect(
      labelsOf([
        { agent: 'lower', partner: 'mcts', simulations: 200, values },
        { agent: 'lower', partner: 'mcts', simulations: 50, values },
        { agent: 'lower', partner: 'random', values },
        { agent: 'myopic', partner: 'mcts', simulations: 50, values },
        { agent: 'upper', partner: 'mcts', simulations: 200, values },
        { agent: 'person', values },
      ]),
    ).toEqual([
      'lower partner=mcts simulations=50',
      'lower partner=mcts simulations=200',
      'lower partner=random',
      'myopic',
      'upper simulations=200',
      'person',
    ])
  })

  test('rule sets and sweeps are never pooled', () => {
    expect(
      labelsOf([
        { sweep: 'old', values },
        { sweep: 'new', values },
        { sweep: 'new', rules: 'published', values },
      ]),
    ).toEqual(['myopic · standard · old', 'myopic · standard · new', 'myopic · published · new'])
  })

  test('a series runs along a setting or a rule option that is on an axis', () => {
    expect(
      labelsOf(
        [50, 200].map((simulations) => ({ simulations, values })),
        ['simulations'],
      ),
    ).toEqual(['myopic'])
    const options = ['payoff', 'last'].flatMap((ties) =>
      ['lens', 'payoff'].map((leaf) => ({ rules: `${ties} ${leaf}`, ties, leaf, values })),
    )
    expect(labelsOf(options, ['ties'])).toEqual(['myopic · leaf=lens', 'myopic · leaf=payoff'])
  })
})

describe('a summary', () => {
  const data = madeUp([
    { payoff_range: 'positive', zipf: 3, exact: true, values: [1, 'failed', 3] },
    { payoff_range: 'balanced', zipf: 3, exact: true, values: [5, 6, 'unplayed'] },
    { payoff_range: 'balanced', zipf: 1.6, exact: true, values: [7, 8, 9] },
    { game: 'a, b', exact: false, values: [null, null, null] },
  ])

  test('keeps the order of choices, and a group for the cells that lack an axis', () => {
    const { points } = summarise(data, ask(['payoffs']))
    expect(points.map(({ levels, mean, n }) => [levels.payoff_range, mean, n])).toEqual([
      ['balanced', 7, 5],
      ['positive', 2, 2],
      [null, null, 0],
    ])
  })

  test('says what it pools over and what it lacks, beside each mean too', () => {
    const summary = answer(data, { ...ask(['payoffs'], 'l1_error'), view: 'means' })
    expect(summary.caption).toBe(
      'Means, each of n = 2 to 5 episodes from 2 to 3 seeds. Intervals: 95% Student t, clustered by seed. ' +
        'Pooled over Zipf exponent. Episodes lacking: 1 failed, 1 unplayed. L1 error does not apply to 3 episodes.',
    )
    expect(summary.sections[0].table.rows.map(({ cells }) => cells[1])).toEqual([
      expect.stringMatching(/^7\.00 \[.*\] \(1 unplayed\)$/),
      expect.stringMatching(/^2\.00 \[.*\] \(1 failed\)$/),
      'no values',
    ])
  })

  test('warns of the linearised yardstick only where the metric uses it', () => {
    const linearised = madeUp([{ yardstick: 'linearised', values }])
    expect(summarise(linearised, ask([], 'improvement')).caveats).toEqual([
      expect.stringContaining('every goal linear'),
    ])
    expect(summarise(linearised, ask([], 'welfare')).caveats).toEqual([])
  })

  test('takes filters as people type them', () => {
    expect(
      parseFilters(data.axes, [
        ' Payoffs = Balanced, positive',
        'zipf=1.60',
        'zipf=none',
        'EXACT=true',
        'game=a, b',
      ]),
    ).toEqual({
      payoff_range: ['balanced', 'positive'],
      zipf: [1.6, null],
      exact: [true],
      game: ['a, b'],
    })
  })

  test('reads a filter of 1,000 as the one value that the axis has', () => {
    const { axes } = madeUp([1, 50, 1000].map((simulations) => ({ agent: 'lower', simulations, values })))
    expect(parseFilters(axes, ['simulations=1,000'])).toEqual({ simulations: [1000] })
    expect(parseFilters(axes, ['simulations=1,50'])).toEqual({ simulations: [1, 50] })
  })

  test('names the cure for an unknown axis, value or metric', () => {
    expect(refusal(() => findAxis(data.axes, 'zipff'))).toContain('Did you mean "zipf"?')
    expect(refusal(() => parseFilters(data.axes, ['payoffs=postive']))).toContain('Did you mean "positive"?')
    expect(refusal(() => parseFilters(data.axes, ['zipf=2']))).toContain('It has 1.6, 3, none.')
    expect(refusal(() => parseFilters(data.axes, ['zipf']))).toContain('Expected AXIS=VALUE')
    expect(refusal(() => summarise(data, ask([], 'l1-error')))).toContain('Did you mean "l1_error"?')
  })

  test('leads to episodes that sort either way, with those that have no value last', () => {
    const listed = (by: string, descending: boolean) =>
      pageOfEpisodes(
        data,
        { filters: { zipf: [3] }, ordering: { by, descending }, offset: 0, count: 9 },
        () => ({ metrics: {}, error: null }),
      ).episodes.map(({ key, status }) => (status === 'done' ? key : status))
    expect(listed('welfare', false)).toEqual(['k0', 'k2', 'k3', 'k4', 'failed', 'unplayed'])
    expect(listed('welfare', true)).toEqual(['k4', 'k3', 'k2', 'k0', 'failed', 'unplayed'])
    expect(listed('payoff_range', false)).toEqual(['k3', 'k4', 'unplayed', 'k0', 'failed', 'k2'])
  })
})

test("a sweep opens on the headline's axes that it varies, or else on one of its own", () => {
  const axesOf = (cells: MadeUpCell[]) => outlineOf(madeUp(cells)).headlines[0].by
  expect(
    axesOf(['adversarial', 'cooperative'].map((alignment) => ({ alignment, allOrNothing: 0, values }))),
  ).toEqual(['alignment'])
  expect(axesOf(['river', 'sea'].map((game) => ({ game, values })))).toEqual(['game'])
  expect(
    axesOf([
      { game: 'generated', alignment: 'adversarial', values },
      { game: 'sea', values },
    ]),
  ).toEqual(['game'])
  expect(axesOf([{ values }])).toEqual([])
})

test('game files beside generated games are reported by name, and not pooled as "none"', () => {
  const data = madeUp([
    ...[0, 0.3].map((allOrNothing) => ({ game: 'generated', allOrNothing, values })),
    ...['river', 'sea'].map((game) => ({ game, values })),
  ])
  const metric = 'improvement'
  const apart = [
    { metric, by: ['allOrNothing'], filters: { game: ['generated'] } },
    { metric, by: ['game'], filters: { game: ['river', 'sea'] } },
  ]
  expect(breakdownsFor(data, {})).toEqual(apart)
  expect(breakdownsFor(data, { metric })).toEqual(apart)
  expect(breakdownsFor(data, { by: ['game'] })).toEqual([{ metric, by: ['game'], filters: {} }])
})

test('a split by one rule option names the others that change with it', () => {
  const scopeWith = (leaf: string, by: string) =>
    summarise(
      madeUp([
        { rules: 'standard', ties: 'payoff', leaf: 'lens', values },
        { rules: 'other', ties: 'last', leaf, values },
      ]),
      ask([by]),
    ).scope
  expect(scopeWith('payoff', 'ties')).toEqual([
    expect.stringMatching(/^A change of Ties here also changes .*[Ll]ea/),
  ])
  expect(scopeWith('lens', 'ties')).toEqual([])
  expect(scopeWith('payoff', 'rules')).toEqual([])
})

test('means that stand side by side say when they are of different games', () => {
  const warns = (cells: MadeUpCell[], by: string[] = []) =>
    answer(madeUp(cells), { ...ask(by), view: 'means' }).caption.includes('not all of the same games')
  const myopic = [1.6, 3].map((zipf) => ({ agent: 'myopic', zipf, values }))
  const upper = myopic.map((cell) => ({ ...cell, agent: 'upper' }))
  expect(warns([...myopic, ...upper])).toBe(false)
  expect(warns([...myopic, upper[0]])).toBe(true)
  expect(warns([...myopic, upper[0]], ['agent'])).toBe(true)
  expect(warns([...myopic, upper[0]], ['zipf'])).toBe(false)
  expect(warns([myopic[0], { ...upper[0], values: [1, 2, 3] }])).toBe(true)
})
