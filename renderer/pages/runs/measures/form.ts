// The fields of the dialog that adds a measure, to and from what the API takes.
import {
  JUDGE_TEMPERATURE,
  JUDGE_TOKENS,
  type Definition,
  type Subject,
} from '../../../../engine/core/measures/definition'
import type { InputOf, OutputOf } from '../../../../main/api/types'

export type ListedMeasure = OutputOf<'listMeasures'>[number]

export interface MeasureForm {
  kind: Definition['kind']
  name: string
  question: string
  about: Subject
  answer: 'yes or no' | 'scale' | 'category'
  from: number | null
  to: number | null
  /** One on each line. */
  categories: string
  judge: string | null
  maxTokens: number | null
  temperature: number | null
  path: string
}

export function formOf(measure?: ListedMeasure): MeasureForm {
  const definition = measure?.definition
  const asked = definition?.kind === 'question' ? definition : undefined
  const judge = definition?.kind === 'function' ? undefined : definition?.judge
  return {
    kind: definition?.kind ?? 'question',
    name: measure?.name ?? '',
    question: asked?.question ?? '',
    about: asked?.about ?? 'speaker',
    answer: asked?.scale ? 'scale' : asked?.categories ? 'category' : 'yes or no',
    ...(asked?.scale ?? { from: 1, to: 5 }),
    categories: asked?.categories?.join('\n') ?? '',
    judge: judge?.model ?? null,
    maxTokens: judge?.maxTokens ?? JUDGE_TOKENS.usual,
    temperature: judge?.temperature ?? JUDGE_TEMPERATURE.usual,
    path: measure?.path ?? '',
  }
}

/** Or else what is still to be filled in. */
export function requestOf(
  sweep: number,
  form: MeasureForm,
  replace: boolean,
): InputOf<'addMeasure'> | string {
  const { kind, name, judge, question, about, answer, from, to, path } = form
  if (!name.trim()) return 'Give the measure a name.'
  const named = { sweep, name, replace }
  if (kind === 'function')
    return path.trim() ? { ...named, kind, path: path.trim() } : 'Give the path of the file.'
  if (!judge) return 'Choose a judge.'
  const judged = {
    ...named,
    judge,
    maxTokens: form.maxTokens ?? undefined,
    temperature: form.temperature ?? undefined,
  }
  if (kind === 'limit-claims') return { ...judged, kind }
  if (!question.trim()) return 'Write the question.'
  const categories = form.categories.split('\n').filter((line) => line.trim())
  const choices = answer === 'scale' ? { scale: { from, to } } : answer === 'category' ? { categories } : {}
  return { ...judged, kind, question: { question, about, ...choices } }
}
