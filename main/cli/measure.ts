import { describeDemand, type Cap } from '../../engine/core/cost'
import { describeAgreement } from '../../engine/core/measures/agreement'
import {
  describeMeasure,
  JUDGE_TEMPERATURE,
  JUDGE_TOKENS,
  questionSchema,
} from '../../engine/core/measures/definition'
import { InputError, inSource } from '../../engine/input/errors'
import { choice, parse } from '../../engine/input/schema'
import { formatCount, plural, printableLines, quote } from '../../engine/input/words'
import { parseData, readText } from '../../experiments/formats/document'
import { ANSWER_WRITERS } from '../../experiments/reports/episode-export'
import { describeSpending } from '../../experiments/run/forecast'
import {
  changeMeasures,
  forecastMeasure,
  planMeasure,
  type MeasureRequest,
} from '../../experiments/run/measures/request'
import { ANSWER_COLUMNS, answerRows } from '../../experiments/run/measures/review'
import { progressOf } from '../../experiments/store/answers'
import type { Store } from '../../experiments/store/database'
import { describeGaps } from '../../experiments/store/measured'
import {
  measureNamed,
  measuresOf,
  removeMeasure,
  saveMeasure,
  type Measure,
} from '../../experiments/store/measures'
import { sweepNamed } from '../../experiments/store/sweeps'
import { applyMeasure } from '../measuring'
import { capFrom, type CapFlags } from './cap'
import { asFlags, notify, parseFlag, withStore, type StoreOption } from './inputs'
import { print, printJson, printLine, type OutOption } from './output'
import { ProgressLine } from './progress'

type RunFlags = StoreOption & CapFlags & { dryRun?: boolean; retry?: boolean }

type AddFlags = RunFlags &
  Partial<Record<'question' | 'scale' | 'categories' | 'about' | 'questionFile', string>> &
  Partial<Record<'function' | 'judge' | 'judgeTokens' | 'judgeTemperature', string>> & {
    limitClaims?: boolean
    replace?: boolean
  }

const PROGRESS_MS = 1000

function questionFrom({ question, about, scale, categories, questionFile }: AddFlags): unknown {
  if (questionFile !== undefined)
    return inSource(questionFile, () => parse(questionSchema, parseData(readText(questionFile))))
  const [, from, to] = /^(-?\d+)(?:\.\.|-| to )(-?\d+)$/.exec(scale?.trim() ?? '') ?? []
  if (scale !== undefined && !from) throw new InputError('--scale: Give two whole numbers, such as 1..5.')
  return asFlags(() =>
    parse(questionSchema, {
      question,
      about,
      scale: from && { from, to },
      categories: categories?.split(','),
    }),
  )
}

function requestFrom(name: string, flags: AddFlags): MeasureRequest {
  const { replace, judge, judgeTokens, judgeTemperature = JUDGE_TEMPERATURE.usual } = flags
  if (flags.function !== undefined) return { kind: 'function', name, replace, path: flags.function }
  if (!flags.limitClaims && (flags.question ?? flags.questionFile) === undefined)
    throw new InputError('Say what to measure: --question, --question-file, --limit-claims or --function.')
  if (judge === undefined) throw new InputError('Name the model that is to answer, with --judge.')
  const maxTokens = parseFlag('--judge-tokens', JUDGE_TOKENS.schema, judgeTokens ?? JUDGE_TOKENS.usual)
  const temperature = parseFlag('--judge-temperature', JUDGE_TEMPERATURE.schema, judgeTemperature)
  const judged = { name, replace, judge, maxTokens, temperature }
  return flags.limitClaims
    ? { kind: 'limit-claims', ...judged }
    : { kind: 'question', ...judged, question: questionFrom(flags) }
}

function describeWork(store: Store, measure: Measure, cap: Cap, retry?: boolean): string {
  const { episodes, models } = forecastMeasure(store, measure, retry)
  const cost = models ? ` ${describeDemand({ ...models, cap: { ...models.cap, ...cap } })}` : ''
  return `${measure.name}: ${episodes > 0 ? `${plural(episodes, 'episode')} to measure` : 'nothing is left to measure'}.${cost}`
}

function summaryOf(store: Store, measure: Measure): string[] {
  const progress = progressOf(store, measure)
  const isJudged = measure.definition.kind !== 'function'
  const details = [
    describeMeasure(measure.definition),
    ...describeGaps(progress),
    ...progress.faults.map(({ reason }) => `For example: ${reason}`),
    ...(isJudged ? [describeAgreement(measure.definition, progress.agreement)] : []),
  ]
  return [
    `${measure.name}${isJudged ? ' (model-labelled)' : ''}: ${formatCount(progress.measured)} of ${plural(progress.episodes, 'episode')} measured.`,
    ...details.map((line) => `  ${line}`),
  ]
}

async function apply(store: Store, measure: Measure, flags: RunFlags, first?: () => void): Promise<void> {
  const { sweepId, name } = measure
  const [cap, retry] = [capFrom(flags), flags.retry]
  const work = describeWork(store, measure, cap, retry)
  if (flags.dryRun) return printLine(work)
  first?.()
  console.error(work)
  const stop = new AbortController()
  const abort = (): void => stop.abort()
  const line = new ProgressLine()
  const showProgress = (): void =>
    line.say(() => {
      const { measured, episodes } = progressOf(store, measure)
      return `${formatCount(measured)} of ${plural(episodes, 'episode')}`
    })
  const timer = setInterval(showProgress, PROGRESS_MS)
  process.once('SIGINT', abort).once('SIGTERM', abort)
  try {
    if (!(await applyMeasure(store, { sweepId, name, retry, cap }, stop.signal, (news) => line.tell(news))))
      throw new Error(
        `${quote(name)} is stopped, and its answers so far are stored. The same command resumes it.`,
      )
  } finally {
    clearInterval(timer)
    line.clear()
    process.off('SIGINT', abort).off('SIGTERM', abort)
  }
  const spent = measure.definition.kind !== 'function' && describeSpending(store, sweepId)
  if (spent) console.error(`The sweep has spent ${spent}.`)
  await print(printableLines(summaryOf(store, measure)))
}

const measureIn = (store: Store, sweep: string, name: string): Measure =>
  measureNamed(store, sweepNamed(store, sweep).id, name)

export const add = (sweep: string, name: string, flags: AddFlags): Promise<void> =>
  withStore(flags, (store) => {
    const request = requestFrom(name, flags)
    const measure = planMeasure(store, sweepNamed(store, sweep).id, request)
    return apply(store, measure, flags, () =>
      changeMeasures(store, measure.sweepId, () => saveMeasure(store, measure)),
    )
  })

export const run = (sweep: string, name: string, flags: RunFlags): Promise<void> =>
  withStore(flags, (store) => apply(store, measureIn(store, sweep, name), flags))

export const list = (sweep: string, flags: StoreOption & { json?: boolean }): Promise<void> =>
  withStore(flags, async (store) => {
    const measures = measuresOf(store, sweepNamed(store, sweep).id)
    if (flags.json)
      return printJson(
        measures.map((one) => ({ name: one.name, ...one.definition, ...progressOf(store, one) })),
      )
    if (measures.length === 0)
      return console.error('The sweep has no measure. Add one with "parley measure add".')
    await print(printableLines(measures.flatMap((measure) => summaryOf(store, measure))))
  })

export const answers = (
  sweep: string,
  name: string,
  flags: StoreOption & OutOption & { format: string },
): Promise<void> =>
  withStore(flags, (store) => {
    const format = parseFlag('--format', choice(['csv', 'jsonl']), flags.format)
    const measure = measureIn(store, sweep, name)
    notify(describeGaps(progressOf(store, measure)))
    return print(
      ANSWER_WRITERS[format]({ columns: ANSWER_COLUMNS, pages: answerRows(store, measure) }),
      flags,
    )
  })

export const remove = (sweep: string, name: string, flags: StoreOption): Promise<void> =>
  withStore(flags, (store) => {
    const measure = measureIn(store, sweep, name)
    changeMeasures(store, measure.sweepId, () => removeMeasure(store, measure))
    return printLine(
      `Removed ${quote(measure.name)}. Its answers and labels stay stored, so adding it again costs nothing.`,
    )
  })
