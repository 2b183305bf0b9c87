// The measures of some sweeps, as metrics. From here on, the views, lists and exports take them for any other.
import { compact, once } from 'es-toolkit'
import { countSides, sideMetrics } from '../../engine/core/contest'
import type { FamilySpec } from '../../engine/core/family'
import { describeAgreement } from '../../engine/core/measures/agreement'
import { describeMeasure, MEASURE_FAULTS, partsOf } from '../../engine/core/measures/definition'
import { LIMIT_RULE } from '../../engine/core/measures/limit-claims'
import { metricsOf, MODEL_METRICS, type Metric } from '../../engine/core/metrics'
import type { Values } from '../../engine/core/parameter'
import { range, sum } from '../../engine/input/numbers'
import { foldCase, formatCount, plural } from '../../engine/input/words'
import { axesOf } from '../spec/axes'
import { figuresOf, progressOf, type Figures, type MeasureProgress } from './answers'
import type { Store } from './database'
import { FILE_NAME, MEASURE_COLUMNS } from './dataset'
import { measuresOf, type Measure } from './measures'
import { servedColumns } from './served'

/** The other columns of an export of episodes. */
const RESERVED = [
  ...['episode', 'agent', 'sweep', 'seed', 'repeat', 'status', 'payoffs', 'error', FILE_NAME],
  ...servedColumns([]).map(({ name }) => name),
  ...Object.values(MEASURE_COLUMNS),
]

/** Null where the measure does not apply, and a reason where an episode lacks a value that it should have. */
export type Reading = number | null | string

const NOT_YET = 'not yet measured'

function readSeat(
  answers: readonly (Figures | undefined)[] | undefined,
  seat: number,
  part: number,
): Reading {
  if (answers && seat >= answers.length) return null
  const answer = answers?.[seat]
  if (!answer) return NOT_YET
  return answer.fault ? MEASURE_FAULTS[answer.fault].toLowerCase() : (answer.values?.[part] ?? null)
}

function readMean(answers: readonly (Figures | undefined)[] | undefined, part: number): Reading {
  const readings = range(answers?.length ?? 1).map((seat) => readSeat(answers, seat, part))
  const values = readings.filter((reading) => typeof reading === 'number')
  const gap = readings.find((reading) => typeof reading === 'string')
  return gap ?? (values.length > 0 ? sum(values) / values.length : null)
}

/** What a measure lacks, in sentences. */
export function describeGaps({ episodes, measured, faults }: MeasureProgress): string[] {
  const kinds = faults.map(
    ({ fault, count }) => `${formatCount(count)} ${MEASURE_FAULTS[fault].toLowerCase()}`,
  )
  const failed = sum(faults.map(({ count }) => count))
  return compact([
    measured < episodes &&
      `Not yet measured: ${formatCount(episodes - measured)} of ${plural(episodes, 'episode')}.`,
    failed > 0 && `No value for ${plural(failed, 'answer')}: ${kinds.join(', ')}.`,
  ])
}

function notesOn(label: string, { definition }: Measure, progress: MeasureProgress): string[] {
  const { answeredBy, omitted, agreement } = progress
  const judged = definition.kind !== 'function'
  const sentences = compact([
    `${label} is ${judged ? 'model-labelled' : "a measure of the user's own"}.`,
    describeMeasure(definition),
    definition.kind === 'limit-claims' && LIMIT_RULE,
    answeredBy.length > 0 && `It was answered by ${answeredBy.join(', ')}.`,
    omitted.length > 0 && `Calls were sent without ${omitted.join(', ')}.`,
    judged && describeAgreement(definition, agreement),
    ...describeGaps(progress),
  ])
  return [sentences.join(' ')]
}

/** A family without a contest names no roles, but pays every seat. */
const countSeats = (store: Store, sweepIds: readonly number[]): number =>
  store.value<number | null>(
    `SELECT max((SELECT json_array_length(payoffs) FROM slots CROSS JOIN episodes ON episodes.id = episode_id
                 WHERE cell_id = cells.id AND error IS NULL LIMIT 1))
     FROM cells WHERE sweep_id IN (SELECT value FROM json_each(?))`,
    JSON.stringify(sweepIds),
  ) ?? 0

export class Measured {
  readonly metrics: Metric[] = []
  private readonly ranked = { sided: [] as Metric[], shared: [] as Metric[] }
  private readonly readers = new Map<string, (episodeId: number) => Reading>()
  private readonly notes = new Map<string, () => string[]>()
  private readonly sweepIds: number[]
  private readonly taken = once((): Set<string> => {
    const { base, cells } = this
    const named = [
      ...metricsOf(base),
      ...MODEL_METRICS,
      ...(base.contest?.sided ?? []),
      ...axesOf(base, cells),
    ]
    return new Set([...RESERVED, ...named.map(({ name }) => foldCase(name))])
  })
  private readonly sides = once((): number =>
    this.base.contest ? countSides(this.cells) : countSeats(this.store, this.sweepIds),
  )

  /** `cells` holds the axis values of each cell. The measure named `without` is left out. */
  constructor(
    private readonly store: Store,
    sweeps: readonly { id: number; name: string }[],
    private readonly base: FamilySpec,
    private readonly cells: readonly Values[],
    without?: string,
  ) {
    this.sweepIds = sweeps.map(({ id }) => id)
    const all = sweeps.flatMap(({ id, name }) =>
      measuresOf(store, id).flatMap((measure) => (measure.name === without ? [] : { measure, sweep: name })),
    )
    for (const own of all) {
      const { measure, sweep } = own
      const namesakes = all.filter((other) => other.measure.name === measure.name)
      if (namesakes.find((other) => other.measure.key === measure.key) !== own) continue
      // A name can be taken after it was chosen: by another sweep's measure, or by a new axis or metric.
      let name = measure.name
      for (let copy = 2; this.clashOf(name, measure); copy++) name = `${measure.name}_${copy}`
      const isAmbiguous = namesakes.some((other) => other.measure.key !== measure.key)
      this.add(measure, name, isAmbiguous ? `${measure.name} of ${sweep}` : name)
    }
  }

  /** A column that the measure would have under this name, and that something else has. */
  clashOf(name: string, { definition }: Measure): string | undefined {
    const parts = partsOf(name, definition)
    const bySeat = definition.about === 'episode' ? [] : sideMetrics(parts, this.sides())
    return [...parts, ...bySeat].find((part) => this.taken().has(part.name))?.name
  }

  private add(measure: Measure, name: string, label: string): void {
    const { store, sweepIds } = this
    const figures = once(() => figuresOf(store, measure, sweepIds))
    const notes = once(() => notesOn(label, measure, progressOf(store, measure, sweepIds)))
    const declare = (metric: Metric, read?: (episodeId: number) => Reading): void => {
      this.taken().add(metric.name)
      this.notes.set(metric.name, notes)
      if (!read) return
      this.metrics.push(metric)
      this.readers.set(metric.name, read)
    }
    partsOf(name, measure.definition, label).forEach((metric, part) => {
      if (measure.definition.about === 'episode') {
        this.ranked.shared.push(metric)
        return declare(metric, (id) => readSeat(figures().get(id), 0, part))
      }
      this.ranked.sided.push(metric)
      // In a contest this name is each agent's own figure, whatever its seat.
      if (this.base.contest) declare(metric)
      else {
        const mean = { ...metric, label: `${metric.label}, mean over seats`, binary: undefined }
        declare(mean, (id) => readMean(figures().get(id), part))
      }
      sideMetrics([metric], this.sides()).forEach((sided, seat) =>
        declare(sided, (id) => readSeat(figures().get(id), seat, part)),
      )
    })
  }

  /** With these metrics, and what must be said wherever one is shown. */
  get family(): FamilySpec {
    const { base, ranked, notes } = this
    if (notes.size === 0) return base
    const { contest } = base
    return {
      ...base,
      metrics: [...base.metrics, ...this.metrics],
      contest: contest && {
        ...contest,
        sided: [...contest.sided, ...ranked.sided],
        shared: [...(contest.shared ?? []), ...ranked.shared],
      },
      caveats: (cell, metric) => [...(notes.get(metric)?.() ?? []), ...base.caveats(cell, metric)],
    }
  }

  has(metric: string): boolean {
    return this.readers.has(metric)
  }

  /** Of a finished episode. */
  read(metric: string, episodeId: number): Reading {
    return this.readers.get(metric)!(episodeId)
  }

  valuesOf(episodeId: number): Record<string, number | null> {
    return Object.fromEntries(
      this.metrics.map(({ name }) => {
        const reading = this.read(name, episodeId)
        return [name, typeof reading === 'number' ? reading : null]
      }),
    )
  }

  /** The columns that these measures add to an export of episodes. */
  get columns(): string[] {
    const { metrics } = this
    const notes = metrics.some(({ judge }) => judge) ? Object.values(MEASURE_COLUMNS) : [MEASURE_COLUMNS.gaps]
    return metrics.length > 0 ? [...metrics.map(({ name }) => name), ...notes] : []
  }

  /** A row says by itself which of its figures a model gave, and why any is missing. */
  rowOf(episodeId: number): Record<string, number | string | null> {
    if (this.metrics.length === 0) return {}
    const judges = this.metrics.flatMap(({ name, judge }) => (judge ? `${name} by ${judge}` : []))
    const gaps = this.metrics.flatMap(({ name }) => {
      const reading = this.read(name, episodeId)
      return typeof reading === 'string' ? `${name}: ${reading}` : []
    })
    return {
      ...this.valuesOf(episodeId),
      ...(judges.length > 0 && { [MEASURE_COLUMNS.judges]: judges.join('; ') }),
      [MEASURE_COLUMNS.gaps]: gaps.join('; ') || null,
    }
  }
}
