import { sum } from '../../engine/numbers'
import type { Store } from '../store/database'
import { saveResults } from '../store/episodes'
import type { Job } from './backlog'
import type { BatchResult } from './batch'

const SAVE_EVERY_MS = 400
/** The most work that a kill can lose here. */
const MOST_SECONDS_HELD = 2

/** Saves quick batches together, since each commit rewrites pages all over the index of keys. */
export class ResultBuffer {
  private readonly held: { job: Job; result: BatchResult }[] = []
  private savedAt = -Infinity

  constructor(
    private readonly store: Store,
    private readonly sweepId: number,
  ) {}

  add(job: Job, result: BatchResult): void {
    this.held.push({ job, result })
    const seconds = sum(this.held.map((entry) => entry.job.seconds))
    if (seconds >= MOST_SECONDS_HELD || performance.now() - this.savedAt >= SAVE_EVERY_MS) this.save()
  }

  save(): void {
    const { store, sweepId } = this
    const held = this.held.splice(0)
    if (held.length === 0) return
    store.write(() => {
      for (const { job, result } of held) saveResults(store, sweepId, job.cells, job.batch, result)
    })
    this.savedAt = performance.now()
  }
}
