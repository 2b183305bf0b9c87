import { expect, test } from 'vitest'
import { notesOf } from '../../../experiments/analysis/view'
import { answerRows, labelItem, sampleItem } from '../../../experiments/run/measures/review'
import { Store } from '../../../experiments/store/database'
import { measuresOf, removeMeasure } from '../../../experiments/store/measures'
import { importPack } from '../../../experiments/store/packs/import'
import { linesOf, packOf } from '../../support/packs'
import { useSettings } from '../../support/settings'
import { fileWith, rowsOf } from '../agents/helpers'
import { add, ask, measure, resume, talked, WARMTH } from './helpers'

async function imported(lines: object[], store = Store.open(':memory:')) {
  await importPack(store, packOf(lines))
  return { store, sweepId: 1 }
}

test('a pack carries answers, reasons and labels to somebody who has no judge', async () => {
  const stored = await talked()
  const plain = linesOf(stored)
  const added = await measure(stored, WARMTH)
  labelItem(stored.store, added, { ...sampleItem(stored.store, added)!, choice: 4 })
  useSettings()
  const copy = await imported(linesOf(stored))
  await imported(linesOf(stored), copy.store)
  expect(measuresOf(copy.store, 1)).toEqual([added])
  expect(rowsOf(copy)).toEqual(rowsOf(stored))
  expect([...answerRows(copy.store, added)]).toEqual([...answerRows(stored.store, added)])
  expect(notesOf(ask(copy, {}))).toContain('of 1 hand label')
  removeMeasure(stored.store, added)
  expect(linesOf(stored)).toEqual(plain)
})

test('a function travels without its code or its path, and cannot be run from the pack', async () => {
  const stored = await talked()
  const path = fileWith('own.js', 'export const measure = () => 7')
  const request = { kind: 'function', name: 'own', path }
  add(stored, request)
  const lines = linesOf(stored)
  expect(JSON.stringify(lines)).not.toContain(path)
  lines.find((line) => line.measure).measure.definition.file = path
  const copy = await imported(lines)
  await expect(resume(copy, 'own')).rejects.toThrow(/came in a pack, which holds no code/)
  await measure(copy, request)
  expect(rowsOf(copy)[0].own).toBe(7)
})

test("a pack's measure never takes the place of another of its name", async () => {
  const stored = await talked()
  await measure(stored, WARMTH)
  const lines = linesOf(stored)
  add(stored, { ...WARMTH, question: { question: 'Another?' }, replace: true })
  await imported(lines, stored.store)
  expect(rowsOf(stored)[0]).toMatchObject({ warmth: null, warmth_2_a: expect.any(Number) })
})

test.each<[string, (measured: any) => unknown]>([
  ['an answer off the scale', ({ answers }) => (answers[0].values = [9])],
  ['a third seat', ({ answers }) => (answers[0].seat = 2)],
  ['a value beside a fault', ({ answers }) => (answers[0].fault = 'filtered')],
  ['a label that is no choice', ({ labels }) => labels.push({ seat: 0, choice: 5 })],
  ['no such measure', (measured) => (measured.measure = 1)],
])('a pack with %s is refused', async (_, spoil) => {
  const stored = await talked()
  await measure(stored, WARMTH)
  const lines = linesOf(stored)
  spoil(lines.find((line) => line.measured).measured)
  await expect(imported(lines)).rejects.toThrow(/damaged/)
})
