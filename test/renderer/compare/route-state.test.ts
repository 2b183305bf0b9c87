import { expect, test } from 'vitest'
import { outlineOf } from '../../../experiments/reports/views'
import { filtersForMetric, questionOf } from '../../../renderer/pages/compare/route-state'
import { madeUp } from '../../experiments/analysis/made-up'

const outline = outlineOf(
  madeUp(
    [1, 5].flatMap((actions) => [2, 3].map((zipf) => ({ actions, exact: actions === 1, zipf, values: [1] }))),
  ),
)

test("each metric opens on its headline's games", () => {
  expect(questionOf({}, outline)).toMatchObject({ metric: 'l1_error', filters: { actions: [1] } })
  expect(questionOf({ metric: 'improvement' }, outline).filters).toEqual({ actions: [5] })
  expect(questionOf({ metric: 'welfare' }, outline).filters).toEqual({})
})

test("a change of metric keeps the user's filters, and swaps the headline's", () => {
  const after = (where: any) =>
    filtersForMetric(questionOf({ metric: 'improvement', where }, outline), 'l1_error', outline)
  expect(after({ actions: [5], zipf: [2] })).toEqual({ actions: [1], zipf: [2] })
  expect(after({ actions: [1, 5] })).toEqual({ actions: [1, 5] })
})
