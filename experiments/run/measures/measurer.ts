// Applies a measure to the episodes that lack it. Each answer is stored as it returns, so it can stop at any moment.
import { existsSync } from 'node:fs'
import { setImmediate as nextTick } from 'node:timers/promises'
import type { Cap } from '../../../engine/core/cost'
import { makeEpisodeFile } from '../../../engine/core/episode-file'
import { describeJudge, type Answer, type Judged } from '../../../engine/core/measures/definition'
import { inquiryOf, type Inquiry } from '../../../engine/core/measures/judging'
import { tokensOf, type Completion } from '../../../engine/core/models'
import { familyOf } from '../../../engine/games'
import { InputError, messageOf } from '../../../engine/input/errors'
import { range } from '../../../engine/input/numbers'
import { quote, shorten } from '../../../engine/input/words'
import { judge, persevere } from '../../agents/attempts'
import type { CallOptions } from '../../agents/connection'
import { findModel, openEndpoint } from '../../agents/endpoints'
import { Halt } from '../../agents/faults'
import { loadMeasure, Overdue } from '../../agents/measure-file'
import { Models } from '../../agents/models'
import { readSettings } from '../../agents/settings'
import { Spending } from '../../agents/spending'
import { digest } from '../../formats/keys'
import { measureKey } from '../../formats/measure'
import { saveAnswer, unmeasuredEpisodes } from '../../store/answers'
import { charge, spentBy, type Payer } from '../../store/calls'
import type { Store } from '../../store/database'
import { loadEpisode, type StoredEpisode } from '../../store/episodes'
import { requireSweep } from '../../store/lease'
import { measureNamed, touchSweepsWith, type Measure } from '../../store/measures'
import { judgeFor, missingSeats, playedOf } from './request'

export interface MeasureOrders {
  sweepId: number
  name: string
  /** Asks again where an answer failed. */
  retry?: boolean
  /** Overrides the settings' own. */
  cap?: Cap
}

/** Measures one episode, and stores its answers. */
type Step = (episode: StoredEpisode) => void | Promise<void>

type Outcome = Omit<Answer, 'seat' | 'seats'>

const NO_VALUE: Outcome = {
  values: null,
  fault: null,
  reason: null,
  claims: null,
  answeredBy: null,
  omitted: [],
}

const failure = (error: unknown): Outcome => ({
  ...NO_VALUE,
  fault: 'error',
  reason: shorten(messageOf(error), 1000),
})

const REPLACE = 'replace it (Change in the window, or "parley measure add" with --replace)'

/** As in a sweep: no episode can get past these, so none is stored as failed. */
const isFatal = (error: unknown): boolean =>
  error instanceof Halt ||
  error instanceof InputError ||
  /^SQLITE_/.test(String((error as { code?: string }).code))

export class Measurer {
  private readonly measure: Measure
  private readonly payer: Payer
  private readonly closing = new AbortController()
  private readonly halting = new AbortController()

  constructor(
    private readonly store: Store,
    private readonly orders: MeasureOrders,
    private readonly news: Pick<CallOptions, 'onWait' | 'onNotice'> = {},
  ) {
    this.measure = measureNamed(store, orders.sweepId, orders.name)
    this.payer = { table: 'sweeps', id: orders.sweepId }
  }

  /** Throws what stopped it, once the calls under way are stored. */
  async run(): Promise<void> {
    const { store, measure, halting } = this
    const keys = unmeasuredEpisodes(store, measure, this.orders.retry).reverse()
    const { definition, path } = measure
    // A function's file is read even so, or the answers from before an edit would pass for its own.
    if (keys.length === 0 && (path === null || !existsSync(path))) return
    const [lanes, apply]: [number, Step] =
      definition.kind === 'function' ? [1, this.useFunction()] : await this.useJudge(definition)
    const work = async (): Promise<void> => {
      for (let key; !halting.signal.aborted && (key = keys.pop()); await nextTick())
        await apply(loadEpisode(store, key))
    }
    await Promise.all(range(lanes).map(() => work().catch((error) => halting.abort(error))))
    halting.signal.throwIfAborted()
  }

  close(): void {
    this.halting.abort(new Halt('The measure was stopped.'))
    this.closing.abort()
  }

  private save({ id }: StoredEpisode, answers: readonly Answer[]): void {
    const { store, measure } = this
    store.write(() => {
      requireSweep(store, measure.sweepId)
      for (const answer of answers) saveAnswer(store, measure, id, answer)
      touchSweepsWith(store, measure)
    })
  }

  private useFunction(): Step {
    const { name, path, key, definition } = this.measure
    if (path === null)
      throw new InputError(
        `${quote(name)} came in a pack, which holds no code. Get its file, and add it under the same name.`,
      )
    const file = loadMeasure(path)
    if (measureKey(file.definition) !== key)
      throw new InputError(
        `It has changed since ${quote(name)} was added. To use it as it is, ${REPLACE}.`,
        path,
      )
    return (episode) => {
      const { seats } = playedOf(episode).match
      const content = makeEpisodeFile(familyOf(episode), episode, { graded: false })
      let outcomes: Outcome[]
      try {
        outcomes = file
          .measure(content, seats)
          .map((value) => ({ ...NO_VALUE, values: value === null ? null : [value] }))
      } catch (error) {
        // A loop that never ends would hold up every episode for as long.
        if (error instanceof Overdue) throw new Halt(`${error.message} It was episode ${episode.key}.`)
        outcomes = range(definition.about === 'episode' ? 1 : seats.length).map(() => failure(error))
      }
      this.save(
        episode,
        outcomes.map((outcome, seat) => ({ ...outcome, seat, seats: outcomes.length })),
      )
    }
  }

  /** Gives how many episodes to keep under way, and what to do with each. */
  private async useJudge(definition: Judged): Promise<[number, Step]> {
    const { store, measure, orders, payer } = this
    const settings = readSettings()
    const { model, maxTokens, temperature } = definition.judge
    const today = judgeFor(settings, definition.kind, definition.judge)
    if (measureKey({ ...definition, judge: today }) !== measure.key) {
      const change =
        today.prompt === definition.judge.prompt
          ? `${quote(model)} is now ${describeJudge(today)}`
          : 'this Parley words the question otherwise'
      throw new InputError(
        `${quote(measure.name)} was judged by ${describeJudge(definition.judge)}, and ${change}. Two judges are never pooled: to ask anew, ${REPLACE}.`,
      )
    }
    const models = new Models(
      { ...this.news, signal: this.closing.signal, windDown: this.halting.signal },
      settings,
    )
    const spending = new Spending(settings, orders.cap, spentBy(store, payer))

    const ask = async ({ messages: opening, schema, read }: Inquiry, name: string): Promise<Outcome> => {
      let last: Completion | undefined
      const verdict = await persevere(opening, async (messages, attempt) => {
        const seed = parseInt(digest(`${name}/${attempt}`, 7), 16)
        const request = { messages, schema, maxTokens, seed, temperature }
        const completion = (last = await models.complete(model, request, spending.meter(model, request)))
        store.write(() => charge(store, payer, model, tokensOf(request, completion)))
        return [completion, judge(completion, read)]
      })
      const { answeredBy, omitted } = last!
      return { ...NO_VALUE, ...('value' in verdict ? verdict.value : verdict), answeredBy, omitted }
    }

    const { concurrency } = await openEndpoint(settings, findModel(settings, model).endpoint)
    const apply = async (episode: StoredEpisode): Promise<void> => {
      const played = playedOf(episode)
      for (const { isAsked, ...place } of missingSeats(store, measure, episode.id, played, !!orders.retry)) {
        const outcome = isAsked
          ? await ask(inquiryOf(definition, played, place.seat), `${episode.key}/${place.seat}`).catch(
              (error) => {
                if (isFatal(error) || this.halting.signal.aborted) throw error
                return failure(error)
              },
            )
          : NO_VALUE
        this.save(episode, [{ ...outcome, ...place }])
      }
    }
    return [concurrency, apply]
  }
}
