// What measures made of episodes, and what people made of them. Both are shared by every sweep that has the episode.
import { agreementOf, type Agreement } from '../../engine/core/measures/agreement'
import { choiceOfValues, type Answer, type MeasureFault } from '../../engine/core/measures/definition'
import type { Store } from './database'
import type { Measure } from './measures'

/** The finished episodes of the sweeps in the JSON list `@sweeps`. */
const FINISHED = `
  SELECT episode_id FROM cells CROSS JOIN slots ON cell_id = cells.id CROSS JOIN records USING (episode_id)
  WHERE sweep_id IN (SELECT value FROM json_each(@sweeps))`

const scopeOf = (
  { key, questionKey, sweepId }: Measure,
  sweepIds: readonly number[] = [sweepId],
): Record<string, string> => ({ key, questionKey, sweeps: JSON.stringify(sweepIds) })

type AnswerRow = Omit<Answer, 'values' | 'claims' | 'omitted'> &
  Record<'figures' | 'claims' | 'omitted', string | null>

const fromJson = <Parsed>(text: string | null): Parsed => JSON.parse(text ?? 'null') as Parsed

export const answersTo = (store: Store, { key }: Measure, episodeId: number): Answer[] =>
  store
    .rows<AnswerRow>(
      `SELECT seat, seats, figures, fault, reason, claims, answered_by AS answeredBy, omitted
       FROM answers WHERE key = ? AND episode_id = ? ORDER BY seat`,
      ...[key, episodeId],
    )
    .map(({ figures, claims, omitted, ...row }) => ({
      ...row,
      values: fromJson(figures),
      claims: fromJson(claims),
      omitted: fromJson(omitted),
    }))

/** An answer that is stored already stays, unless it failed. */
export function saveAnswer(store: Store, { key }: Measure, episodeId: number, answer: Answer): void {
  const { seat, seats, values, fault, reason, claims, answeredBy, omitted } = answer
  const [figures, found, left] = [values, claims, omitted].map((list) => list && JSON.stringify(list))
  store.run(
    'DELETE FROM answers WHERE key = ? AND episode_id = ? AND seat = ? AND fault IS NOT NULL',
    ...[key, episodeId, seat],
  )
  store.run(
    'INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
    ...[key, episodeId, seat, seats, figures, fault, reason, found, answeredBy, left],
  )
}

/** Keys are hashes, so their order is a fixed shuffle, and whatever comes first in it is a fair sample. */
const episodesWhere = (store: Store, measure: Measure, condition: string): string[] =>
  store.column(
    `SELECT key FROM episodes WHERE id IN (${FINISHED}) AND ${condition} ORDER BY key`,
    scopeOf(measure),
  )

const isMeasured = (retry: boolean): string => `coalesce((
  SELECT count(*) = max(seats) FROM answers
  WHERE answers.key = @key AND episode_id = episodes.id ${retry ? 'AND fault IS NULL' : ''}), 0)`

/** With `retry`, an answer that failed counts as missing. */
export const unmeasuredEpisodes = (store: Store, measure: Measure, retry = false): string[] =>
  episodesWhere(store, measure, `NOT ${isMeasured(retry)}`)

export const finishedEpisodes = (store: Store, measure: Measure): string[] =>
  episodesWhere(store, measure, 'true')

/** Those that the measure asks anything about, whether or not it has yet. */
export const askedEpisodes = (store: Store, measure: Measure): string[] =>
  measure.definition.about === 'speaker'
    ? episodesWhere(store, measure, 'id IN (SELECT episode_id FROM records WHERE messages IS NOT NULL)')
    : finishedEpisodes(store, measure)

export const measuredEpisodes = (store: Store, measure: Measure): string[] =>
  episodesWhere(store, measure, 'id IN (SELECT episode_id FROM answers WHERE key = @key)')

export interface MeasureProgress {
  /** Those that are finished, and those of them that have all their answers, failed ones included. */
  episodes: number
  measured: number
  /** The answers that have no value, with one reason of each kind. */
  faults: { fault: MeasureFault; count: number; reason: string }[]
  /** What the judge's server said had answered, and what was left out of its calls. */
  answeredBy: string[]
  omitted: string[]
  labels: number
  agreement: Agreement | null
}

function agreementIn(store: Store, { definition }: Measure, scope: object): Agreement | null {
  if (definition.kind === 'function') return null
  const pairs = store.rows<{ choice: number; figures: string }>(
    `SELECT choice, figures FROM hand_labels CROSS JOIN answers USING (episode_id, seat)
     WHERE question_key = @questionKey AND key = @key AND figures IS NOT NULL AND episode_id IN (${FINISHED})`,
    scope,
  )
  return agreementOf(
    pairs.map(({ choice, figures }) => [choice, choiceOfValues(definition, fromJson(figures))]),
    'scale' in definition && definition.scale !== undefined,
  )
}

export function progressOf(store: Store, measure: Measure, sweepIds?: readonly number[]): MeasureProgress {
  const scope = scopeOf(measure, sweepIds)
  const own = `WHERE answers.key = @key AND episode_id IN (${FINISHED})`
  return {
    ...store.row<Pick<MeasureProgress, 'episodes' | 'measured'>>(
      `SELECT count(*) AS episodes, total(${isMeasured(false)}) AS measured FROM episodes WHERE id IN (${FINISHED})`,
      scope,
    )!,
    faults: store.rows(
      `SELECT fault, count(*) AS count, min(reason) AS reason FROM answers ${own} AND fault IS NOT NULL GROUP BY fault`,
      scope,
    ),
    answeredBy: store.column(
      `SELECT DISTINCT answered_by FROM answers ${own} AND answered_by IS NOT NULL ORDER BY 1`,
      scope,
    ),
    omitted: store.column(`SELECT DISTINCT value FROM answers, json_each(omitted) ${own} ORDER BY 1`, scope),
    labels: store.value(
      `SELECT count(*) FROM hand_labels WHERE question_key = @questionKey AND episode_id IN (${FINISHED})`,
      scope,
    )!,
    agreement: agreementIn(store, measure, scope),
  }
}

export type Figures = Pick<Answer, 'seats' | 'values' | 'fault'>

/** By episode, and then by seat. */
export function figuresOf(
  store: Store,
  measure: Measure,
  sweepIds: readonly number[],
): Map<number, (Figures | undefined)[]> {
  const found = new Map<number, Figures[]>()
  const rows = store.rows<Pick<AnswerRow, 'seat' | 'seats' | 'figures' | 'fault'> & { id: number }>(
    `SELECT episode_id AS id, seat, seats, figures, fault FROM answers WHERE key = @key AND episode_id IN (${FINISHED})`,
    scopeOf(measure, sweepIds),
  )
  for (const { id, seat, seats, figures, fault } of rows) {
    if (!found.has(id)) found.set(id, new Array<Figures>(seats))
    found.get(id)![seat] = { seats, fault, values: fromJson(figures) }
  }
  return found
}

/** A person's answer, as its place among the question's choices. */
export interface HandLabel {
  seat: number
  choice: number
}

export const labelsOn = (store: Store, { questionKey }: Measure, episodeId: number): HandLabel[] =>
  store.rows(
    'SELECT seat, choice FROM hand_labels WHERE question_key = ? AND episode_id = ? ORDER BY seat',
    ...[questionKey, episodeId],
  )

export function saveLabel(
  store: Store,
  { questionKey }: Measure,
  episodeId: number,
  { seat, choice }: HandLabel,
  { replace }: { replace: boolean },
): void {
  store.run(
    `INSERT OR ${replace ? 'REPLACE' : 'IGNORE'} INTO hand_labels VALUES (?, ?, ?, ?)`,
    ...[questionKey, episodeId, seat, choice],
  )
}
