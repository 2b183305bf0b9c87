// The measures that each sweep has, under its own names for them.
import type { Definition } from '../../engine/core/measures/definition'
import { InputError } from '../../engine/input/errors'
import { nameFinder, quote, suggest } from '../../engine/input/words'
import { measureKey, questionKey } from '../formats/measure'
import type { Store } from './database'

export interface Measure {
  sweepId: number
  name: string
  definition: Definition
  key: string
  questionKey: string
  /** Of a function's file. Null for one that came in a pack. */
  path: string | null
}

export const makeMeasure = (
  sweepId: number,
  name: string,
  definition: Definition,
  path: string | null = null,
): Measure => ({
  sweepId,
  name,
  definition,
  path,
  key: measureKey(definition),
  questionKey: questionKey(definition),
})

/** In the order in which they were added. */
export const measuresOf = (store: Store, sweepId: number): Measure[] =>
  store
    .rows<Omit<Measure, 'definition'> & { definition: string }>(
      `SELECT sweep_id AS sweepId, name, definition, key, question_key AS questionKey, path
       FROM measures WHERE sweep_id = ? ORDER BY id`,
      sweepId,
    )
    .map((row) => ({ ...row, definition: JSON.parse(row.definition) as Definition }))

export function measureNamed(store: Store, sweepId: number, name: string): Measure {
  const measures = measuresOf(store, sweepId)
  const names = measures.map((measure) => measure.name)
  const place = nameFinder(names)(name)
  if (place >= 0) return measures[place]
  const cure = names.length > 0 ? suggest(name, names) : 'It has none yet.'
  throw new InputError(`The sweep has no measure ${quote(name)}. ${cure}`)
}

/** Has every sweep that asks this question loaded again, since they share its answers and labels. */
export function touchSweepsWith(store: Store, { questionKey }: Measure): void {
  store.run(
    'UPDATE sweeps SET revision = revision + 1 WHERE id IN (SELECT sweep_id FROM measures WHERE question_key = ?)',
    questionKey,
  )
}

/** It takes the place of any that has its name. */
export function saveMeasure(store: Store, measure: Measure): void {
  store.write(() => {
    store.run(
      `INSERT INTO measures (sweep_id, name, definition, key, question_key, path)
       VALUES (@sweepId, @name, @definition, @key, @questionKey, @path)
       ON CONFLICT (sweep_id, name) DO UPDATE
       SET definition = @definition, key = @key, question_key = @questionKey, path = @path`,
      { ...measure, definition: JSON.stringify(measure.definition) },
    )
    touchSweepsWith(store, measure)
  })
}

/** Its answers and labels stay, so that adding it again costs nothing. */
export function removeMeasure(store: Store, measure: Measure): void {
  store.write(() => {
    touchSweepsWith(store, measure)
    store.run('DELETE FROM measures WHERE sweep_id = ? AND name = ?', measure.sweepId, measure.name)
  })
}
