// The measures of a pack. They are data: a function comes without its code, and a judge without an address to call.
import { isEqual } from 'es-toolkit'
import {
  choiceOfValues,
  choicesOf,
  partsOf,
  valuesOfChoice,
  type Answer,
  type Definition,
} from '../../../engine/core/measures/definition'
import { valuesOfClaims } from '../../../engine/core/measures/limit-claims'
import { damaged } from '../../formats/pack'
import { answersTo, labelsOn, saveAnswer, saveLabel } from '../answers'
import type { Store } from '../database'
import { makeMeasure, measuresOf, saveMeasure, touchSweepsWith, type Measure } from '../measures'
import type { PackLine, PackLines } from './schema'

export function* measuredLines(
  store: Store,
  measures: readonly Measure[],
  episodeId: number,
): Generator<PackLine> {
  for (const [measure, own] of measures.entries()) {
    const [answers, labels] = [answersTo(store, own, episodeId), labelsOn(store, own, episodeId)]
    if (answers.length + labels.length > 0) yield { measured: { measure, answers, labels } }
  }
}

function isPossible(definition: Definition, { values, fault, claims }: Answer): boolean {
  if (!values) return true
  if (fault || values.length !== partsOf('', definition).length) return false
  if (definition.kind === 'function') return values[0] !== null
  if (definition.kind === 'limit-claims') return claims !== null && isEqual(values, valuesOfClaims(claims))
  const choice = choiceOfValues(definition, values)
  return choice in choicesOf(definition) && isEqual(values, valuesOfChoice(definition, choice))
}

/** `players` is the number in the episode, which must be a finished one. */
export function checkMeasured(
  definition: Definition | undefined,
  players: number | undefined,
  { answers, labels }: PackLines['measured'],
): void {
  if (!definition || !players) throw damaged()
  const seats = definition.about === 'episode' ? 1 : players
  const choices = definition.kind === 'function' ? 0 : choicesOf(definition).length
  if (
    answers.some(
      (answer) => answer.seats !== seats || answer.seat >= seats || !isPossible(definition, answer),
    ) ||
    labels.some(({ seat, choice }) => seat >= seats || choice >= choices)
  )
    throw damaged()
}

/** What the store has of its own stays as it is. */
export class MeasureImport {
  private readonly measures: Measure[] = []

  constructor(
    private readonly store: Store,
    private readonly sweepId: number,
  ) {}

  add({ name: wanted, definition }: PackLines['measure']): void {
    const { store, sweepId } = this
    const own = measuresOf(store, sweepId)
    let measure = makeMeasure(sweepId, wanted, definition)
    const holder = (): Measure | undefined => own.find(({ name }) => name === measure.name)
    for (let copy = 2; (holder() ?? measure).key !== measure.key; copy++)
      measure = { ...measure, name: `${wanted.slice(0, 36)}_${copy}` }
    if (holder()) touchSweepsWith(store, measure)
    else saveMeasure(store, measure)
    this.measures.push(measure)
  }

  fill(episodeId: number, { measure: place, answers, labels }: PackLines['measured']): void {
    const measure = this.measures[place]
    for (const answer of answers) saveAnswer(this.store, measure, episodeId, answer)
    for (const label of labels) saveLabel(this.store, measure, episodeId, label, { replace: false })
  }
}
