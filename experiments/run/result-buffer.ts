import { sum } from '../../engine/input/numbers'
import type { Store } from '../store/database'
import { EpisodeWriter } from '../store/episodes'
import { gameId, saveGame } from '../store/games'
import { requireSweep } from '../store/lease'
import type { Job } from './backlog'
import type { BatchResult } from './batch'

const SAVE_EVERY_MS = 400
/** The most work that a kill can lose here. */
const MOST_SECONDS_HELD = 2

function saveResults(store: Store, writer: EpisodeWriter, { batch, cells }: Job, results: BatchResult): void {
  const [{ game }] = batch.setups
  const fileGame = 'hash' in game ? gameId(store, game.hash) : undefined
  batch.games.forEach(({ seed, episodes }, g) => {
    const played = results[g]
    const id = played.game ? saveGame(store, played.game) : fileGame
    episodes.forEach(({ setup, repeat }, e) =>
      writer.save(cells[setup], seed, repeat, id, played.episodes[e]),
    )
  })
}

/** Saves quick batches together, since each commit rewrites pages all over the index of keys. */
export class ResultBuffer {
  private readonly held: { job: Job; result: BatchResult }[] = []
  private savedAt = -Infinity

  constructor(
    private readonly store: Store,
    private readonly sweepId: number,
    /** Pauses the sweep, which then does not wait for a locked store. */
    private readonly signal: AbortSignal,
  ) {}

  async add(job: Job, result: BatchResult): Promise<void> {
    this.held.push({ job, result })
    const seconds = sum(this.held.map((entry) => entry.job.seconds))
    if (seconds >= MOST_SECONDS_HELD || performance.now() - this.savedAt >= SAVE_EVERY_MS) await this.save()
  }

  save(): Promise<void> {
    return this.store.whenFree(() => this.saveHeld(), this.signal)
  }

  private saveHeld(): void {
    const { store, sweepId, held } = this
    if (held.length === 0) return
    store.write(() => {
      requireSweep(store, sweepId)
      const writer = new EpisodeWriter(store, held[0].job.batch.setups[0].family)
      for (const { job, result } of held) saveResults(store, writer, job, result)
      store.run(
        'UPDATE sweeps SET revision = revision + 1 WHERE id = ? OR ?',
        sweepId,
        +writer.replacedFailure,
      )
    })
    held.length = 0
    this.savedAt = performance.now()
  }
}
