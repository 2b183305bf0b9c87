// Loads sweeps as typed columns, and keeps them until their results change.
import { memoize } from 'es-toolkit'
import { withSidesOf } from '../../engine/core/contest'
import { isModel } from '../../engine/core/external'
import type { FamilySpec } from '../../engine/core/family'
import type { Values } from '../../engine/core/parameter'
import { sum } from '../../engine/input/numbers'
import { axesOf } from '../spec/axes'
import { readMetric, readPayoffs, readSeeds, readStates, type PlacedCell } from './cell-columns'
import type { Store } from './database'
import { DONE, UNPLAYED, type Cell, type Dataset } from './dataset'
import { episodeLoader } from './episodes'
import { familyOfSweeps } from './external-agents'
import { fileNamesOf, holdsImports } from './imports'
import { cellsIn, finishAxes, headsOf, type SweepHead } from './labelled-cells'
import { Measured } from './measured'
import { seatReader } from './seats'
import { describeServed } from './served'

export interface StoredDataset extends Dataset {
  /** Each row's episode, or NaN while it is unplayed. */
  episodeIds: Float64Array
  measured: Measured
}

/** What stays in memory between looks. The latest dataset does in any case, with its two latest metrics. */
const HELD = { datasets: 3, rows: 6_000_000, valuesOfEach: 20_000_000 }

const withCaveats = (family: FamilySpec, more: string[]): FamilySpec =>
  more.length === 0
    ? family
    : { ...family, caveats: (cell, metric) => [...family.caveats(cell, metric), ...more] }

/** The columns of some sweeps, for as long as no episodes are added to their plans or relabelled. */
class Columns {
  private readonly layout: Pick<Dataset, 'family' | 'axes' | 'seeds' | 'seedIndex'> & { cells: PlacedCell[] }
  private readonly episodeIds: Float64Array
  private readonly status: Uint8Array
  private readonly metrics = new Map<string, Float64Array>()

  private readonly sweepIds: number[]
  private readonly hasModels: boolean
  private readonly seatsOf: (cell: Cell) => Values[]

  constructor(
    private readonly store: Store,
    private readonly sweeps: readonly SweepHead[],
  ) {
    this.sweepIds = sweeps.map(({ id }) => id)
    const stored = sweeps.flatMap(({ id, name }) =>
      cellsIn(store, id).map((cell) =>
        sweeps.length > 1 ? { ...cell, axes: { ...cell.axes, sweep: name } } : cell,
      ),
    )
    const family = withSidesOf(
      familyOfSweeps(store, sweeps),
      stored.map(({ axes }) => axes),
    )
    this.hasModels = family.agents.some(isModel)
    let rows = 0
    const cells = finishAxes(family, stored).map(({ size, ...cell }) => ({
      ...cell,
      start: rows,
      end: (rows += size),
    }))
    this.layout = {
      family,
      cells,
      ...readSeeds(store, cells, rows),
      axes: axesOf(
        family,
        cells.map((cell) => cell.axes),
      ),
    }
    const readSeats = seatReader(store, family)
    this.seatsOf = memoize((cell: Cell) => readSeats((cell as PlacedCell).id, cell.axes))
    this.episodeIds = new Float64Array(rows)
    this.status = new Uint8Array(rows).fill(UNPLAYED)
  }

  get rows(): number {
    return this.status.length
  }

  private metricNamed(metric: string): Float64Array {
    const { store, layout, metrics } = this
    const column = metrics.get(metric) ?? readMetric(store, metric, layout.cells, new Float64Array(this.rows))
    metrics.delete(metric)
    metrics.set(metric, column)
    return column
  }

  /** Lets go of the metrics that were used longest ago. */
  trim(): void {
    const most = Math.max(2, Math.floor(HELD.valuesOfEach / this.rows))
    for (const metric of [...this.metrics.keys()].slice(0, -most)) this.metrics.delete(metric)
  }

  private readMeasure(measured: Measured, metric: string): { column: Float64Array; gaps: Uint8Array } {
    const { status, episodeIds } = this
    const [column, gaps] = [new Float64Array(status.length).fill(NaN), new Uint8Array(status.length)]
    status.forEach((state, row) => {
      const reading = state === DONE ? measured.read(metric, episodeIds[row]) : null
      if (typeof reading === 'number') column[row] = reading
      else if (reading !== null) gaps[row] = 1
    })
    return { column, gaps }
  }

  /** An episode that is done never changes, so only cells with others are read, and a running sweep is cheap to follow. */
  catchUp(): StoredDataset {
    const { store, layout, episodeIds, status, metrics } = this
    const changed = readStates(store, layout.cells, { episodeIds, status })
    for (const [metric, column] of metrics) readMetric(store, metric, changed, column)
    const payoffs: Float64Array[] = []
    // A finished episode can gain a measure's answers, so those are read anew with each revision.
    const axes = layout.cells.map((cell) => cell.axes)
    const measured = new Measured(store, this.sweeps, layout.family, axes)
    const measures = new Map<string, ReturnType<Columns['readMeasure']>>()
    const load = episodeLoader(store)
    const episodeKey = (row: number): string =>
      store.value<string>('SELECT key FROM episodes WHERE id = ?', episodeIds[row])!
    return {
      ...layout,
      family: withCaveats(measured.family, this.hasModels ? describeServed(store, this.sweepIds) : []),
      status,
      episodeIds,
      ...(this.sweeps.some(({ id }) => holdsImports(store, id)) && {
        fileNames: fileNamesOf(store, episodeIds),
      }),
      measured,
      gapsIn: (column) => [...measures.values()].find((own) => own.column === column)?.gaps,
      column: (metric) => {
        if (measured.has(metric)) {
          if (!measures.has(metric)) measures.set(metric, this.readMeasure(measured, metric))
          return measures.get(metric)!.column
        }
        return this.metricNamed(metric)
      },
      payoffs: (seat) =>
        (payoffs[seat] ??= readPayoffs(store, seat, layout.cells, new Float64Array(status.length))),
      episodeKey,
      episodeAt: (row) => load(episodeKey(row)),
      seatsOf: this.seatsOf,
      axesOf: (cells) => axesOf(layout.family, cells),
    }
  }
}

const held = new WeakMap<Store, Map<string, { revision: string; columns: Columns; data: StoredDataset }>>()

/** Metrics load on first use, so the dataset is good only within `look`, which sees one state of the store. */
export function withDataset<Found>(
  store: Store,
  sweepIds: readonly number[],
  look: (data: StoredDataset) => Found,
): Found {
  return store.read(() => {
    const sweeps = headsOf(store, sweepIds)
    if (!held.has(store)) held.set(store, new Map())
    const recent = held.get(store)!
    const key = JSON.stringify(
      sweeps.map(({ id, name, planned, relabelled }) => [id, name, planned, relabelled]),
    )
    const revision = sweeps.map((sweep) => sweep.revision).join()
    const known = recent.get(key)
    recent.delete(key)
    const columns = known?.columns ?? new Columns(store, sweeps)
    const data = known?.revision === revision ? known.data : columns.catchUp()
    recent.set(key, { revision, columns, data })
    const rowsHeld = (): number => sum([...recent.values()].map((entry) => entry.columns.rows))
    while (recent.size > HELD.datasets || (recent.size > 1 && rowsHeld() > HELD.rows))
      recent.delete(recent.keys().next().value!)
    try {
      return look(data)
    } finally {
      columns.trim()
    }
  })
}
