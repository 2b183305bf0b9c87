import { expect, test } from 'vitest'
import type { Question } from '../../../experiments/analysis/view'
import { answer } from '../../../experiments/reports/views'
import { withDataset } from '../../../experiments/store/columns'
import { refusal } from '../../support/refusal'
import { storeWith } from '../../support/store'
import { ask } from './made-up'

const SPEC = { games: { generate: { players: 3, actions: 1 } }, seeds: 3 }
const { store, sweepId: first } = await storeWith({
  ...SPEC,
  name: 'first',
  rules: ['standard', 'published'],
})
const { sweepId: second } = await storeWith({ ...SPEC, name: 'second' }, store)

const paired = (sweeps: number[], asked: Partial<Question>) =>
  withDataset(store, sweeps, (data) => answer(data, { ...ask(), view: 'paired', ...asked }))

/** As the window asks for them, once they have been picked from its lists. */
function picked(sweeps: number[], ...labels: string[]) {
  const { choices, identities } = paired(sweeps, {}).pair!
  const [a, b] = labels.map((label) => identities[choices.indexOf(label)])
  return { a, b }
}

test('the two agents stay when a filter changes their labels', () => {
  const sides = picked([first], 'lower · standard', 'upper · standard')
  expect(paired([first], { ...sides, filters: { rules: ['standard'] } }).pair).toMatchObject({
    a: 'lower',
    b: 'upper',
  })
})

test('they stay, in the first sweep, when a second is set beside it', () => {
  expect(paired([second, first], picked([second], 'lower', 'upper')).pair).toMatchObject({
    a: 'lower · standard · second',
    b: 'upper · standard · second',
  })
})

test('an agent that is filtered out is replaced aloud', () => {
  const filters = { agent: ['myopic', 'upper'] }
  const { pair, caveats } = paired([second], { ...picked([second], 'lower', 'upper'), filters })
  expect(pair).toMatchObject({ a: 'myopic', b: 'upper' })
  expect(caveats).toEqual(['These episodes leave no lower to compare, so myopic is shown in its place.'])
})

test("a metric in each game's own units is compared once it is split by game", async () => {
  const games = [{ game: 'company_car' }, { game: 'resource_allocation' }]
  const { sweepId } = await storeWith({ games, agents: ['linear', 'boulware'], seeds: 3 }, store)
  const metric = 'utility_surplus_a'
  expect(refusal(() => paired([sweepId], { metric }))).toContain('Split by game')
  expect(paired([sweepId], { metric, by: ['game'] }).records).toMatchObject([
    { game: 'company_car', n: 3 },
    { game: 'resource_allocation', n: 3 },
  ])
})
