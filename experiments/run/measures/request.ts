// From what the user asks for to a measure of one sweep, with what applying it would cost.
import { resolve } from 'node:path'
import { addUsage, noUsage, type CostForecast } from '../../../engine/core/cost'
import {
  JUDGE_TEMPERATURE,
  JUDGE_TOKENS,
  measureName,
  questionSchema,
  type Definition,
  type Judge,
  type JudgeChoice,
  type Judged,
} from '../../../engine/core/measures/definition'
import { askedSeats, inquiryOf, JUDGE_PROMPTS } from '../../../engine/core/measures/judging'
import { LIMIT_RULE } from '../../../engine/core/measures/limit-claims'
import { CHARACTERS_PER_TOKEN } from '../../../engine/core/models'
import { replay, type Playthrough } from '../../../engine/core/play'
import { familyOf } from '../../../engine/games'
import { atField, InputError } from '../../../engine/input/errors'
import { sum } from '../../../engine/input/numbers'
import { parse } from '../../../engine/input/schema'
import { quote } from '../../../engine/input/words'
import { findModel, serverOf } from '../../agents/endpoints'
import { loadMeasure } from '../../agents/measure-file'
import { readSettings, type Settings } from '../../agents/settings'
import { forecastCost } from '../../agents/spending'
import { digest } from '../../formats/keys'
import { answersTo, askedEpisodes, finishedEpisodes, unmeasuredEpisodes } from '../../store/answers'
import { spentBy } from '../../store/calls'
import { labelledCells } from '../../store/labelled-cells'
import type { Store } from '../../store/database'
import { loadEpisode, type StoredEpisode } from '../../store/episodes'
import { familyOfSweeps } from '../../store/external-agents'
import { Measured } from '../../store/measured'
import { makeMeasure, measuresOf, type Measure } from '../../store/measures'
import { getSweep, type Sweep } from '../../store/sweeps'

/** How many episodes a forecast reads. */
const SAMPLE = 200
/** Guesses, in tokens. */
const USUAL_REPLY = { question: 60, 'limit-claims': 110 }

type JudgeRequest = { judge: string } & Partial<Omit<JudgeChoice, 'model'>>

export type MeasureRequest = { name: string; replace?: boolean } & (
  | { kind: 'function'; path: string }
  | ({ kind: 'question'; question: unknown } & JudgeRequest)
  | ({ kind: 'limit-claims' } & JudgeRequest)
)

/** The model of this name as it is today. */
export function judgeFor(
  settings: Settings,
  kind: Judged['kind'],
  { model, maxTokens, temperature }: JudgeChoice,
): Judge {
  const wording = JUDGE_PROMPTS[kind] + (kind === 'limit-claims' ? LIMIT_RULE : '')
  const { id } = findModel(settings, model)
  return { model, id, server: serverOf(settings, model), maxTokens, temperature, prompt: digest(wording, 8) }
}

function define(request: MeasureRequest): Definition {
  if (request.kind === 'function') return loadMeasure(resolve(request.path)).definition
  const {
    kind,
    judge: model,
    maxTokens = JUDGE_TOKENS.usual,
    temperature = JUDGE_TEMPERATURE.usual,
  } = request
  const judge = judgeFor(readSettings(), kind, { model, maxTokens, temperature })
  return request.kind === 'question'
    ? { kind: 'question', ...parse(questionSchema, request.question), judge }
    : { kind: 'limit-claims', about: 'speaker', judge }
}

export const playedOf = (episode: StoredEpisode): Playthrough => replay(familyOf(episode), episode)

function checkApplies(store: Store, sweep: Sweep, measure: Measure): void {
  if (sweep.done === 0) throw new InputError(`${quote(sweep.name)} has no finished episode. Run it first.`)
  const { definition } = measure
  if (definition.about !== 'speaker') return
  const spoken = askedEpisodes(store, measure).at(0)
  const episode = loadEpisode(store, spoken ?? finishedEpisodes(store, measure)[0])
  if (definition.kind === 'limit-claims' && !playedOf(episode).match.limits)
    throw new InputError(
      `${familyOf(episode).spec.label} give no player a private limit, so a claim has nothing to be checked against. Ask a question instead.`,
    )
  if (!spoken)
    throw new InputError(
      `Nobody has sent a message in ${quote(sweep.name)}, so it has no speakers. Play it with talk, or ask about each player.`,
    )
}

/** Nothing is stored, and no model is called. */
export function planMeasure(store: Store, sweepId: number, request: MeasureRequest): Measure {
  const sweep = getSweep(store, sweepId)
  const name = atField(['name'], () => parse(measureName, request.name))
  const path = request.kind === 'function' ? resolve(request.path) : null
  const measure = makeMeasure(sweepId, name, define(request), path)
  checkApplies(store, sweep, measure)
  const holder = measuresOf(store, sweepId).find((known) => known.name === name)
  if (holder && holder.key !== measure.key && !request.replace)
    throw new InputError(
      `The sweep has a different measure named ${quote(name)}. Choose another name, or replace it (Change in the window, or --replace).`,
    )
  const cells = labelledCells(store, sweepId).map(({ axes }) => axes)
  const clash = new Measured(store, [sweep], familyOfSweeps(store, [sweep]), cells, name).clashOf(
    name,
    measure,
  )
  if (clash)
    throw new InputError(`The sweep's results already have a column ${quote(clash)}. Choose another name.`)
  return measure
}

export const sweepIsBusy = (name: string): InputError =>
  new InputError(`${quote(name)} is being played or measured. Wait for that to end, or pause it.`)

/** A measure that is being applied goes on under its old definition, so none may change meanwhile. */
export function changeMeasures(store: Store, sweepId: number, change: () => void): void {
  store.write(() => {
    const { name, state } = getSweep(store, sweepId)
    if (state === 'running' || state === 'queued') throw sweepIsBusy(name)
    change()
  })
}

/** The seats of an episode that lack an answer, each with whether anything is asked of it. */
export function missingSeats(
  store: Store,
  measure: Measure,
  episodeId: number,
  played: Playthrough,
  retry: boolean,
): { seat: number; seats: number; isAsked: boolean }[] {
  const stored = answersTo(store, measure, episodeId).filter(({ fault }) => !(retry && fault))
  return askedSeats(measure.definition, played)
    .map((isAsked, seat, { length: seats }) => ({ seat, seats, isAsked }))
    .filter(({ seat }) => !stored.some((answer) => answer.seat === seat))
}

export interface MeasureForecast {
  /** Those that lack an answer. */
  episodes: number
  /** Present where a judge would be called. */
  models?: CostForecast
}

export function forecastMeasure(store: Store, measure: Measure, retry = false): MeasureForecast {
  const { definition, sweepId } = measure
  const missing = unmeasuredEpisodes(store, measure, retry)
  if (definition.kind === 'function') return { episodes: missing.length }
  const asked = new Set(askedEpisodes(store, measure))
  const costly = missing.filter((key) => asked.has(key))
  const sample = costly.slice(0, SAMPLE)
  const weight = costly.length / sample.length
  const usage = noUsage()
  for (const key of sample) {
    const episode = loadEpisode(store, key)
    const played = playedOf(episode)
    for (const { seat, isAsked } of missingSeats(store, measure, episode.id, played, retry)) {
      if (!isAsked) continue
      const characters = sum(
        inquiryOf(definition, played, seat).messages.map(({ content }) => content.length),
      )
      const tokens = {
        prompt: (weight * characters) / CHARACTERS_PER_TOKEN,
        reply: weight * USUAL_REPLY[definition.kind],
      }
      addUsage(usage, definition.judge.model, tokens, weight)
    }
  }
  const spent = spentBy(store, { table: 'sweeps', id: sweepId })
  return {
    episodes: missing.length,
    ...(usage.calls > 0 && { models: forecastCost(readSettings(), usage, spent) }),
  }
}
