import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { range } from '../../../engine/input/numbers'
import { chartOf, PRINT, printedChart } from '../../../experiments/analysis/charts'
import { resultsLatex } from '../../../experiments/reports/latex'
import { escapeLatex } from '../../../experiments/reports/latex-text'
import { recordsCsv } from '../../../experiments/reports/result-csv'
import { figureSvg } from '../../../experiments/reports/svg'
import { resultText } from '../../../experiments/reports/terminal'
import { answer } from '../../../experiments/reports/views'
import { refusal } from '../../support/refusal'
import { around, ask, madeUp, type MadeUpCell } from '../analysis/made-up'

const CHARTED = ['means', 'distribution', 'map', 'paired'] as const
const MARKUP = '<b>R&D</b> {a|50%}'

const resultOf = (cells: MadeUpCell[], view: string, by = ['game']) =>
  answer(madeUp(cells), { ...ask(by), view })
const named = ['=1+1', MARKUP].flatMap((game) => [
  { game, gameHash: game, agent: MARKUP, values: around(-5) },
  { game, gameHash: game, agent: 'bell\u0007', values: around(-9, 5) },
])

describe('names stay text', () => {
  test('CSV guards formulas, and leaves negative numbers alone', () => {
    const [row] = parse(recordsCsv(resultOf(named, 'means').records), { columns: true }) as any[]
    expect(row).toMatchObject({ game: "'=1+1", agent: MARKUP, n: '12', interval: 't' })
    expect(Number(row.mean)).toBeCloseTo(-5)
  })

  test('LaTeX escapes every special character, and sets real minus signs', () => {
    expect(escapeLatex('[a] \\x_1^2 ~ #$%&{}<|>')).toBe(
      '{}[a] \\textbackslash{}x\\_1\\textasciicircum{}2 \\textasciitilde{} \\#\\$\\%\\&\\{\\}\\textless{}\\textbar{}\\textgreater{}',
    )
    const latex = resultsLatex([resultOf(named, 'means')])
    expect(latex).toContain('=1+1 & $-$5.00 [$-$5.38, $-$4.62]')
    expect(latex).not.toMatch(/R&D|\d%/)
  })

  test.each(CHARTED)('the %s figure escapes them, in tooltips too', (view) => {
    const figure = printedChart(resultOf(named, view))
    const svg = figureSvg(figure)
    expect(svg).toContain('&lt;b&gt;R&amp;D&lt;/b&gt; {a|50%}')
    expect([svg.includes('<b>'), svg.includes('\u0007')]).toEqual([false, false])
    const { tooltip, series } = figure.option as any
    const tips = series
      .flatMap((one: any) => one.data.filter((mark: any) => mark.tip))
      .map((data: any) => tooltip.formatter({ data }))
    expect(tips.join()).toContain('&lt;b&gt;')
    expect(tips.join()).not.toContain('<b>')
  })

  test('a terminal gets no control characters', () => {
    expect(resultText(resultOf(named, 'means'))).not.toContain('\u0007')
  })
})

describe.each([
  { kind: 'one seed', values: [3] },
  { kind: 'equal values', values: [0, 0, 0] },
  { kind: 'failed', values: ['failed', 'failed'] },
] as { kind: string; values: MadeUpCell['values'] }[])('with $kind', ({ kind, values }) => {
  const cells = ['myopic', 'upper'].map((agent) => ({ agent, game: 'river', values }))

  test.each(CHARTED)('the %s view says so, and never NaN', (view) => {
    const result = resultOf(cells, view)
    const written = [figureSvg(printedChart(result)), resultText(result), recordsCsv(result.records)]
    expect(written.join()).not.toMatch(/NaN|undefined|Infinity/)
    expect(written.join()).toContain(kind)
  })
})

test('a figure has axis titles, a legend, facet headings, one scale and a caption', () => {
  const cells = [0, 0.5].flatMap((allOrNothing) =>
    ['adversarial', 'cooperative'].map((alignment, i) => ({
      allOrNothing,
      alignment,
      values: around(100 * i),
    })),
  )
  const figure = printedChart(resultOf(cells, 'means', ['allOrNothing', 'alignment']))
  const svg = figureSvg(figure)
  for (const text of [
    '>All-or-nothing share<',
    'Welfare (higher is better)',
    '>myopic<',
    'Alignment: cooperative',
    'n = 12 episodes',
    'Student t',
  ]) {
    expect(svg).toContain(text)
  }
  const [left, right] = figure.option.yAxis as any[]
  expect([left.min, left.max]).toEqual([right.min, right.max])
})

test('a chart too crowded to read is refused, with the cure', () => {
  const crowded = resultOf(
    range(61).map((players) => ({ players, values: [1] })),
    'means',
    ['players'],
  )
  expect(refusal(() => chartOf(crowded, PRINT))).toContain('Filter some out')
})
