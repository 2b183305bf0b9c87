import type { QueueAddress } from '../../experiments/run/cluster/address'
import type { Store } from '../../experiments/store/database'
import { requestPause } from '../../experiments/store/lease'
import { lockedWait } from '../../experiments/store/lock'
import { listSweeps, type Sweep } from '../../experiments/store/sweeps'
import { runSweep } from '../../experiments/run/runner'
import { localHost, localPool, queueFor } from '../pool'

interface Run {
  pause: AbortController
  ended: Promise<unknown>
}

/** The sweeps that the window has started. They run one after another, since each uses every worker. */
export class RunQueue {
  private readonly runs = new Map<number, Run>()

  constructor(
    private readonly store: Store,
    /** Hears when it takes up its first sweep, and when its last has ended. */
    private readonly onBusy?: (busy: boolean) => void,
  ) {}

  get size(): number {
    return this.runs.size
  }

  /** A run that waits for the store cannot say so in it, nor renew its lease. */
  list(): Sweep[] {
    const sweeps = listSweeps(this.store)
    if (!this.store.isLocked) return sweeps
    return sweeps.map((sweep) =>
      this.runs.has(sweep.id) ? { ...sweep, state: 'running', secondsLeft: null, wait: lockedWait() } : sweep,
    )
  }

  /** A sweep that is in hand already picks up what was added to it. */
  start(sweepId: number, workers?: number, queue?: QueueAddress): void {
    if (this.runs.has(sweepId)) return
    const earlier = [...this.runs.values()].map((run) => run.ended)
    const pause = new AbortController()
    const after = earlier.length > 0 ? Promise.all(earlier) : undefined
    const ended = runSweep(this.store, sweepId, {
      startExecutor: localPool(workers),
      startQueue: queueFor(queue),
      startHost: localHost(workers),
      signal: pause.signal,
      after,
    })
      // The runner has stored the reason with the sweep, where the window reads it.
      .catch(() => {})
      .finally(() => {
        this.runs.delete(sweepId)
        if (this.size === 0) this.onBusy?.(false)
      })
    this.runs.set(sweepId, { pause, ended })
    if (this.size === 1) this.onBusy?.(true)
  }

  /** Also reaches a sweep that another process is running. */
  async pause(sweepId: number): Promise<void> {
    const asked = this.store.whenFree(() => requestPause(this.store, sweepId), AbortSignal.abort())
    const run = this.runs.get(sweepId)
    run?.pause.abort()
    await Promise.all([asked, run?.ended])
  }

  async pauseAll(): Promise<void> {
    const runs = [...this.runs.values()]
    for (const run of runs) run.pause.abort()
    await Promise.all(runs.map((run) => run.ended))
  }
}
