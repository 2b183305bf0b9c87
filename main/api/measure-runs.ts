import { messageOf } from '../../engine/input/errors'
import type { MeasureOrders } from '../../experiments/run/measures/measurer'
import type { Store } from '../../experiments/store/database'
import { applyMeasure } from '../measuring'

export interface MeasureRun {
  name: string
  running: boolean
  /** Why it stopped by itself. */
  fault?: string
}

/** The last measure that the window has started on each sweep. */
export class MeasureRuns {
  private readonly runs = new Map<
    number,
    { state: MeasureRun; stop: AbortController; ended: Promise<unknown> }
  >()

  constructor(
    private readonly store: Store,
    /** Hears when one starts or ends. */
    private readonly onChange: () => void,
  ) {}

  get size(): number {
    return [...this.runs.values()].filter(({ state }) => state.running).length
  }

  start(orders: MeasureOrders): void {
    const state: MeasureRun = { name: orders.name, running: true }
    const stop = new AbortController()
    const ended = applyMeasure(this.store, orders, stop.signal)
      .catch((error) => (state.fault = messageOf(error)))
      .finally(() => {
        state.running = false
        this.onChange()
      })
    this.runs.set(orders.sweepId, { state, stop, ended })
    this.onChange()
  }

  of(sweepId: number): MeasureRun | null {
    return this.runs.get(sweepId)?.state ?? null
  }

  async stop(sweepId: number): Promise<void> {
    const run = this.runs.get(sweepId)
    run?.stop.abort()
    await run?.ended
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.runs.keys()].map((sweepId) => this.stop(sweepId)))
  }
}
