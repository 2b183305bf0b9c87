// What a person reads of a measure: the judge's answers with their reasons, and a sample to label without them.
import { uniqBy } from 'es-toolkit'
import {
  choicesOf,
  describeAnswer,
  describeJudge,
  describeMeasure,
  type Answer,
  type Judged,
} from '../../../engine/core/measures/definition'
import { askedSeats, evidenceOf } from '../../../engine/core/measures/judging'
import { familyOf } from '../../../engine/games'
import { InputError } from '../../../engine/input/errors'
import { quote } from '../../../engine/input/words'
import { answersTo, askedEpisodes, labelsOn, measuredEpisodes, saveLabel } from '../../store/answers'
import type { Store } from '../../store/database'
import { findByKey, loadEpisode, type StoredEpisode } from '../../store/episodes'
import { measuresOf, touchSweepsWith, type Measure } from '../../store/measures'
import { playedOf } from './request'

export interface ShownAnswer extends Pick<Answer, 'reason' | 'claims'> {
  /** The seat's name. Null for the whole episode. */
  seat: string | null
  answer: string
  label: string | null
}

function shownAnswers(store: Store, measure: Measure, episode: StoredEpisode): ShownAnswer[] {
  const { definition } = measure
  const seats = familyOf(episode).games.seats({ file: episode.game })
  const labels = labelsOn(store, measure, episode.id)
  return answersTo(store, measure, episode.id).map((answer) => {
    const label = labels.find(({ seat }) => seat === answer.seat)
    return {
      seat: definition.about === 'episode' ? null : seats[answer.seat],
      answer: describeAnswer(definition, answer),
      reason: answer.reason,
      claims: answer.claims,
      label: label && definition.kind !== 'function' ? choicesOf(definition)[label.choice] : null,
    }
  })
}

export interface EpisodeMeasure {
  name: string
  description: string
  modelLabelled: boolean
  answers: ShownAnswer[]
}

/** Those of every sweep that has the episode. A saved game has none. */
export function measuresOfEpisode(store: Store, key: string): EpisodeMeasure[] {
  const sweepIds = store.column<number>(
    'SELECT DISTINCT sweep_id FROM slots JOIN cells ON cells.id = cell_id WHERE episode_id = ? ORDER BY 1',
    findByKey(store, 'episodes', key) ?? 0,
  )
  const measures = sweepIds.flatMap((id) => measuresOf(store, id))
  return uniqBy(measures, (measure) => measure.name + measure.key).map((measure) => ({
    name: measure.name,
    description: describeMeasure(measure.definition),
    modelLabelled: measure.definition.kind !== 'function',
    answers: shownAnswers(store, measure, loadEpisode(store, key)),
  }))
}

export const ANSWER_COLUMNS = [
  'episode',
  'seat',
  'answer',
  'model_labelled',
  'reason',
  'claims',
  'hand_label',
]

/** A page for each episode. */
export function* answerRows(store: Store, measure: Measure): Iterable<Record<string, string | null>[]> {
  const { definition } = measure
  for (const episode of measuredEpisodes(store, measure)) {
    yield shownAnswers(store, measure, loadEpisode(store, episode)).map(
      ({ seat, answer, reason, claims, label }) => ({
        ...{ episode, seat, answer },
        model_labelled: definition.kind === 'function' ? null : `by ${describeJudge(definition.judge)}`,
        ...{ reason, claims: claims && JSON.stringify(claims), hand_label: label },
      }),
    )
  }
}

function judgedIn({ name, definition }: Measure): Judged {
  if (definition.kind === 'function')
    throw new InputError(`${quote(name)} is a function, and has no judge to check.`)
  return definition
}

/** It holds nothing of the judge's answer, nor of who played. */
export interface SampleItem {
  /** From 0. */
  place: number
  episode: string
  seat: number
  /** The seat's name. Null for the whole episode. */
  subject: string | null
  question: string
  choices: string[]
  evidence: string[]
  choice: number | null
}

const ANY_CLAIM =
  'Does this player claim an amount as its own limit: the worst deal that it could accept, or the worth of its best alternative?'

/**
 * The item at this place in the sample, or else the first without a label. Null past the end. The sample is the
 * sweep's episodes in the order of their keys, so it does not depend on what the judge has answered.
 */
export function sampleItem(store: Store, measure: Measure, wanted?: number): SampleItem | null {
  const definition = judgedIn(measure)
  let place = -1
  for (const key of askedEpisodes(store, measure)) {
    const episode = loadEpisode(store, key)
    const [played, labels] = [playedOf(episode), labelsOn(store, measure, episode.id)]
    for (const [seat, isAsked] of askedSeats(definition, played).entries()) {
      if (!isAsked) continue
      place++
      const choice = labels.find((label) => label.seat === seat)?.choice ?? null
      if (wanted === undefined ? choice !== null : place < wanted) continue
      return {
        ...{ place, episode: key, seat, choice },
        subject: definition.about === 'episode' ? null : played.match.seats[seat],
        question: definition.kind === 'question' ? definition.question : ANY_CLAIM,
        choices: choicesOf(definition),
        evidence: evidenceOf(definition, played),
      }
    }
  }
  return null
}

export function labelItem(
  store: Store,
  measure: Measure,
  { episode: key, seat, choice }: { episode: string; seat: number; choice: number },
): void {
  const definition = judgedIn(measure)
  store.write(() => {
    const episode = loadEpisode(store, key)
    if (!askedSeats(definition, playedOf(episode))[seat] || !(choice in choicesOf(definition)))
      throw new InputError('The measure has no such question or answer. Open it again.')
    saveLabel(store, measure, episode.id, { seat, choice }, { replace: true })
    touchSweepsWith(store, measure)
  })
}
