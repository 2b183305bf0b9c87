import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { loadMeasure } from '../../../experiments/agents/measure-file'
import { notesOf } from '../../../experiments/analysis/view'
import { storeWith } from '../../support/store'
import { fileWith, RIVER, rowsOf } from '../agents/helpers'
import { add, ask, measure, resume } from './helpers'

const river = () => storeWith({ games: [{ game: RIVER }], agents: ['myopic'], rounds: 1, seeds: 3 })
const own = (source: string) => ({ kind: 'function', name: 'own', path: fileWith('own.ts', source) })

test('a function gives a number, yes or no, or nothing, and its failure is counted', async () => {
  const stored = await river()
  await measure(
    stored,
    own(`export function measure({ seed, turns }: any) {
      if (seed === 2) throw new Error('No luck')
      return seed === 0 ? turns.length === 2 : null
    }`),
  )
  expect(rowsOf(stored).map((row) => [row.own, row.unmeasured])).toEqual([
    [1, null],
    [null, null],
    [null, 'own: failed'],
  ])
  const means = ask(stored, { view: 'means', metric: 'own' })
  expect(means.records).toMatchObject([{ mean: 1, n: 1, unmeasured: 1 }])
  expect(notesOf(means)).toMatch(/1 unmeasured\. own does not apply to 1 episode/)
  expect(JSON.stringify([means, rowsOf(stored)])).not.toMatch(/model.labelled/)
})

test('a value for each seat gives a metric for each, and their mean', async () => {
  const stored = await river()
  await measure(
    stored,
    own('export const perSeat = true\nexport const measure = (_, seats) => seats.map((seat) => seat.length)'),
  )
  expect(rowsOf(stored)[0]).toMatchObject({ own_a: 6, own_b: 5, own: 5.5 })
})

test.each([
  ['export const measure = (episode) => episode.nothing', /returned undefined/],
  ['export const measure = () => 0 / 0', /returned NaN/],
  ['export const measure = () => "3"', /returned '3'/],
  ['export const measure = () => [1, 2]', /export perSeat/],
  ['export const measure = async () => { throw new Error("late") }', /returned Promise/],
  ['export const perSeat = true, measure = () => [1]', /a list of 2 values/],
  ['export const measure = () => { for (;;); }', /took over/],
  ['export const value = () => 1', /must export a function measure/],
  ['export const measure = (', /cannot be loaded/],
])('%s gives no value', (source, reason) => {
  const timeout = source.includes('for (;;)') ? 3 : 60
  expect(() => loadMeasure(own(source).path, timeout).measure({} as never, ['A', 'B'])).toThrow(reason)
})

test('an edit to what the file imports makes it another measure', async () => {
  const stored = await river()
  const request = own('import { SIZE } from "./size"\nexport const measure = () => SIZE')
  const setSize = (size: number) =>
    writeFileSync(join(dirname(request.path), 'size.ts'), `export const SIZE = ${size}`)
  setSize(1)
  add(stored, request)
  setSize(2)
  await expect(resume(stored, 'own')).rejects.toThrow(/has changed since "own" was added/)
  await measure(stored, { ...request, replace: true })
  expect(rowsOf(stored).map((row) => row.own)).toEqual([2, 2, 2])
  await resume(stored, 'own')
  setSize(3)
  await expect(resume(stored, 'own')).rejects.toThrow(/has changed since "own" was added/)
})
