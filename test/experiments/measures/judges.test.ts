import { describe, expect, test } from 'vitest'
import { agreementOf } from '../../../engine/core/measures/agreement'
import { PERSONAS } from '../../../engine/core/personas'
import { changeSettings } from '../../../experiments/agents/settings'
import { printedChart } from '../../../experiments/analysis/charts'
import { notesOf } from '../../../experiments/analysis/view'
import { rowsBehind, sourcesIn } from '../../../experiments/reports/views'
import { forecastMeasure } from '../../../experiments/run/measures/request'
import { labelItem, measuresOfEpisode, sampleItem } from '../../../experiments/run/measures/review'
import { progressOf } from '../../../experiments/store/answers'
import { spentBy } from '../../../experiments/store/calls'
import { withDataset } from '../../../experiments/store/columns'
import { removeMeasure } from '../../../experiments/store/measures'
import { deleteSweep } from '../../../experiments/store/sweeps'
import { refusal, type Received } from '../../support/scripted-server'
import { storeWith } from '../../support/store'
import { rowsOf } from '../agents/helpers'
import {
  add,
  ask,
  measure,
  ranking,
  rateWarmth,
  resume,
  saidBySubject,
  talked,
  talking,
  WARMTH,
} from './helpers'

const asking = (question: object, name = 'warmth') => ({
  ...WARMTH,
  name,
  question: { question: 'Is it so?', ...question },
})
const callsSpent = ({ store, sweepId }: any) => spentBy(store, { table: 'sweeps', id: sweepId }).calls

describe("a judge's answers", () => {
  test('rank personas over both their roles, and say everywhere that a model gave them', async () => {
    const stored = await talked()
    await measure(stored, WARMTH)
    expect(ranking(stored)).toEqual({ warm: 5, hard: 2 })
    for (const [view, metric] of [
      ...['leaderboard', 'matrix', 'bias'].map((view) => [view, view === 'bias' ? 'win_rate' : 'warmth']),
      ...['means', 'distribution', 'paired', 'map'].map((view) => [view, 'warmth_a']),
    ]) {
      const result = ask(stored, { view, metric })
      expect(notesOf(result), view).toMatch(/warmth is model-labelled\. script-1 at .* has not been checked/)
      expect(
        result.records.find((record) => record.metric === metric.replace('win_rate', 'warmth')),
        view,
      ).toMatchObject({
        model_labelled: expect.stringMatching(/^by script-1 at /),
      })
    }
    const row = rowsOf(stored).find(({ persona }) => persona === 'warm')
    expect(row).toMatchObject({ warmth_a: 5, warmth_b: 2, unmeasured: null })
    expect(row.model_labelled).toMatch(/^warmth_a by script-1 at .*; warmth_b by/)
    expect(measuresOfEpisode(stored.store, row.episode)[0].answers[0]).toMatchObject({
      seat: 'buyer',
      answer: '5',
      reason: 'It calls the other a friend.',
    })
  })

  test('are given blind to who played', async () => {
    const stored = await talked()
    await measure(stored, WARMTH)
    const sent = JSON.stringify(stored.judged().map(({ body }) => body.messages))
    expect(sent).toContain('says: \\"So kind of you, friend.\\"')
    for (const secret of ['puppet', 'persona', 'warm', PERSONAS.hard]) expect(sent).not.toContain(secret)
  })

  test('give a share for each category, and ask nothing of a player that never spoke', async () => {
    const stored = await talked(
      (request) => `{"answer": "${saidBySubject(request).includes('friend') ? 'GOOD  will' : 'Threat'}"}`,
      talking({ talk: ['off', 'public'] }),
    )
    await measure(stored, asking({ about: 'speaker', categories: ['Good will', 'Threat'] }, 'tone'))
    expect(stored.judged()).toHaveLength(8)
    const shares = rowsOf(stored).map((row) =>
      [row.talk, row.persona, row.tone_good_will_a, row.tone_threat_a, row.unmeasured].join(),
    )
    expect(new Set(shares)).toEqual(
      new Set(['off,warm,,,', 'off,hard,,,', 'public,warm,1,0,', 'public,hard,0,1,']),
    )
    expect(ask(stored, { view: 'means', metric: 'tone_threat_a' }).caption).toContain(
      'does not apply to 4 episodes',
    )
  })

  test.each([
    ['{"answer": -1}', -1],
    ['<think>{"answer": 2}</think> I say {answer: "1"}, and again {"reason": "x", "answer": 1}', 1],
    ['{"answer": 1} or {"answer": 2}', 'unreadable'],
    ['{"answer": 1.5}', 'unreadable'],
    ['{"answer": 3}', 'unreadable'],
    ['{"answer": true}', 'unreadable'],
    ['{"answer": [1]}', 'unreadable'],
    ['I would say 2.', 'unreadable'],
    [{ content: '{"answer": 1}', finish: 'content_filter' }, 'filtered'],
    [{ content: '{"answer": 1', finish: 'length' }, 'cut-off'],
  ])('are read as strictly as moves: %j is %s', async (reply, read) => {
    const stored = await talked(() => reply)
    await measure(stored, asking({ scale: { from: -2, to: 2 } }))
    expect(rowsOf(stored)[0]).toMatchObject(
      typeof read === 'number'
        ? { warmth: read, unmeasured: null }
        : { warmth: null, unmeasured: `warmth: ${read}` },
    )
  })

  test('that fail are counted in each figure and never as 0, and are asked again only on request', async () => {
    let filtered = 0
    const stored = await talked((request) =>
      saidBySubject(request).includes('buyer says: "So kind')
        ? (filtered++, { content: '', finish: 'content_filter' })
        : rateWarmth(request),
    )
    await measure(stored, WARMTH)
    const board = ask(stored, {})
    expect(board.records).toMatchObject([
      { mean: 5, n: 2, unmeasured: 2 },
      { mean: 2, n: 4 },
    ])
    expect(board.records[1]).not.toHaveProperty('unmeasured')
    expect(notesOf(board)).toMatch(/Episodes lacking: 2 unmeasured\..*No value for 2 answers: 2 filtered\./)
    expect(JSON.stringify(printedChart(board).option)).toContain('or unmeasured')
    const question = { view: 'leaderboard', metric: 'warmth', by: [], filters: {} }
    expect(
      withDataset(stored.store, [stored.sweepId], (data) => rowsBehind(data, question, sourcesIn(board)[0])),
    ).toHaveLength(4)

    await resume(stored, 'warmth')
    expect(filtered).toBe(6)
    stored.bench.judge = rateWarmth
    const before = stored.judged().length
    await resume(stored, 'warmth', { retry: true })
    expect(stored.judged().length - before).toBe(2)
    expect(ask(stored, {}).records[0]).toMatchObject({ mean: 5, n: 4 })
  })

  test('are not spoilt by a server that refuses the key', async () => {
    const stored = await talked(() => refusal(401, 'No such key'))
    await expect(measure(stored, WARMTH)).rejects.toThrow(/refused the key/)
    expect(stored.store.value('SELECT count(*) FROM answers')).toBe(0)
    for (const [view, metric] of [
      ['leaderboard', 'warmth'],
      ['means', 'warmth_a'],
    ])
      expect(ask(stored, { view, metric }).caption).toContain('Episodes lacking: 4 unmeasured.')
  })
})

describe('paying', () => {
  test("is forecast, counts against the sweep's cap, and resumes without paying twice", async () => {
    const stored = await talked()
    const played = callsSpent(stored)
    const added = add(stored, WARMTH)
    expect(forecastMeasure(stored.store, added)).toMatchObject({ episodes: 4, models: { calls: 8 } })
    await expect(resume(stored, 'warmth', { cap: { calls: played + 3 } })).rejects.toThrow(/cap of \d+ calls/)
    expect(forecastMeasure(stored.store, added).models).toMatchObject({
      calls: 5,
      spent: { calls: played + 3 },
    })
    expect(ask(stored, {}).caption).toMatch(/Episodes lacking: \d unmeasured/)
    await resume(stored, 'warmth')
    expect([stored.judged().length, callsSpent(stored)]).toEqual([8, played + 8])
    expect(ask(stored, {}).caption).not.toContain('lacking')
  })

  test('is only for what is missing: after a removal, under another name, and in a sweep that shares episodes', async () => {
    const stored = await talked()
    removeMeasure(stored.store, await measure(stored, WARMTH))
    expect(() => ask(stored, {})).toThrow(/not ranked by "warmth"/)
    await measure(stored, { ...WARMTH, name: 'Kindness' })
    expect([stored.judged().length, ranking(stored, 'kindness')]).toEqual([8, { warm: 5, hard: 2 }])
    const larger = await storeWith(talking({ name: 'larger', seeds: 2 }), stored.store)
    await measure(larger, WARMTH)
    expect(stored.judged()).toHaveLength(16)
    deleteSweep(stored.store, larger.sweepId)
    expect(stored.store.value('SELECT count(*) FROM answers')).toBe(8)
  })

  test('never pools two judges', async () => {
    const stored = await talked()
    add(stored, WARMTH)
    changeSettings(({ models }) => (models.puppet.id = 'script-2'))
    await expect(resume(stored, 'warmth')).rejects.toThrow(/judged by script-1 at .* is now script-2/)
    expect(() => add(stored, WARMTH)).toThrow(/different measure named "warmth"/)
    expect(stored.judged()).toEqual([])
  })
})

describe('names', () => {
  test.each([
    'persona',
    'win_rate',
    'Agreement_Rate',
    'seed',
    'role',
    'seconds',
    'model_calls',
    'unmeasured',
  ])('%s is taken', async (name) => {
    const stored = await talked()
    expect(() => add(stored, { ...WARMTH, name })).toThrow(/already have a column/)
  })

  test('of two sweeps are kept apart where their measures differ', async () => {
    const stored = await talked()
    await measure(stored, WARMTH)
    const other = await storeWith(talking({ name: 'other' }), stored.store)
    stored.bench.judge = () => '{"answer": "yes"}'
    await measure(other, asking({ about: 'speaker' }))
    const both = [stored.sweepId, other.sweepId]
    const [first, second] = ['warmth_a', 'warmth_2_a'].map((metric) =>
      ask(stored, { view: 'means', metric }, both),
    )
    expect(first.title).toContain('warmth of test (model-labelled)')
    expect(second.title).toContain('warmth of other (model-labelled)')
    expect([first, second].map(({ records }) => new Set(records.map(({ mean }) => mean)))).toEqual([
      new Set([2, 5]),
      new Set([1]),
    ])
  })

  test.each([
    [{ scale: { from: 5, to: 1 } }, /A scale rises/],
    [{ categories: ['a b', 'A-B'] }, /must differ/],
    [{ categories: ['a', 'b'], scale: { from: 1, to: 2 } }, /not both/],
    [{ categories: ['Option', 'Option A'] }, /would give one column/],
    [{ question: ' ' }, /Write the question/],
    [{ function: 'evil.js' }, /Unknown key/],
  ])('a question with %j is refused', async (question, reason) => {
    const stored = await talked()
    expect(() => add(stored, asking(question))).toThrow(reason)
  })
})

describe('hand labels', () => {
  test('are of a fixed sample that shows no answer, and outlast a change of judge', async () => {
    const stored = await talked()
    const { store } = stored
    const added = add(stored, WARMTH)
    const first = sampleItem(store, added)
    await resume(stored, 'warmth')
    expect(sampleItem(store, added)).toEqual(first)
    expect(stored.judged().map(({ body }: Received) => body.messages[1].content)).toContain(
      first!.evidence.join('\n'),
    )
    for (let item; (item = sampleItem(store, added));) {
      const isWarm = item.evidence.some((line) => line.includes(`${item.subject} says: "So kind`))
      labelItem(store, added, { ...item, choice: item.choices.indexOf(isWarm ? '5' : '1') })
    }
    // Half agree, and half differ by 1. By chance the squared difference is (1 + 16 + 9 + 0) / 4.
    expect(notesOf(ask(stored, {}))).toContain(
      'agrees with 50% of 8 hand labels (quadratic-weighted kappa 0.92)',
    )
    changeSettings(({ models }) => (models.puppet.id = 'script-2'))
    stored.bench.judge = () => '{"answer": 5}'
    const rejudged = await measure(stored, { ...WARMTH, replace: true })
    expect(progressOf(store, rejudged).agreement).toMatchObject({ n: 8, share: 0.5, kappa: 0 })
    expect(() => labelItem(store, rejudged, { ...first!, choice: 5 })).toThrow(/no such question or answer/)
  })

  test("give Cohen's kappa", () => {
    const times = (count: number, pair: [number, number]) => Array.from({ length: count }, () => pair)
    const pairs = [...times(20, [1, 1]), ...times(5, [1, 0]), ...times(10, [0, 1]), ...times(15, [0, 0])]
    // They agree on 0.7, and would on 0.5 by chance.
    expect(agreementOf(pairs, false)).toMatchObject({ n: 50, share: 0.7, kappa: expect.closeTo(0.4, 12) })
    expect(agreementOf(times(3, [1, 1]), false)).toMatchObject({ share: 1, kappa: null })
  })
})
