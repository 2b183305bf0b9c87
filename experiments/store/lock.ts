// Waiting for a store that another connection has locked. SQLite's own wait blocks the thread and tells nobody, so
// it is kept short and repeated here. A refused write has changed nothing, which makes it safe to try again.
import { setTimeout as sleep } from 'node:timers/promises'
import type Sqlite from 'better-sqlite3'
import type { Wait } from '../../engine/core/models'
import { codeOf, LOCKED } from './faults'

/** Writers take turns all the time. A longer wait than this is worth a word. */
const NOTICEABLE_MS = 2000
const RETRY_MS = 20

export const SQLITE_WAIT_MS = 500

export interface Patience {
  /** How long a call may block its thread before it fails. */
  blockMs?: number
  /** Called once for each noticeable wait. */
  onLocked?: () => void
}

/** Longer than another process needs to delete, import or back up the largest sweep. */
const USUAL_BLOCK_MS = 600_000

/** The window's other calls queue behind one that waits. */
export const WINDOW_PATIENCE: Patience = { blockMs: 5000 }

export const lockedWait = (): Wait => ({
  reason: LOCKED,
  until: Date.now() + NOTICEABLE_MS,
  indefinite: true,
})

const isLocked = (error: unknown): boolean => /^SQLITE_BUSY(_RECOVERY)?$/.test(codeOf(error))

export class LockWaits {
  /** How many writes have waited noticeably, and still do. */
  private stalled = 0
  private tryingOnce = false

  constructor(
    private readonly db: Sqlite.Database,
    private readonly patience: Patience,
  ) {}

  get isStalled(): boolean {
    return this.stalled > 0
  }

  blocking<Result>(work: () => Result): Result {
    const { blockMs = USUAL_BLOCK_MS, onLocked } = this.patience
    let since: number | undefined
    for (let told = false; ;) {
      try {
        return work()
      } catch (error) {
        const waited = performance.now() - (since ??= performance.now())
        if (!isLocked(error) || this.tryingOnce || waited > blockMs) throw error
        if (told || waited < NOTICEABLE_MS) continue
        told = true
        onLocked?.()
      }
    }
  }

  async inBackground<Result>(write: () => Result, signal?: AbortSignal): Promise<Result> {
    const since = performance.now()
    let counted = false
    try {
      for (;;) {
        try {
          return this.once(write)
        } catch (error) {
          const isLong = performance.now() - since > NOTICEABLE_MS
          if (!isLocked((error as Error).cause) || (isLong && signal?.aborted)) throw error
          if (isLong && !counted) {
            counted = true
            if (this.stalled++ === 0) this.patience.onLocked?.()
          }
        }
        await sleep(RETRY_MS)
      }
    } finally {
      if (counted) this.stalled--
    }
  }

  /** Fails at once if the store is locked. */
  once<Result>(write: () => Result): Result {
    this.db.pragma('busy_timeout = 0')
    this.tryingOnce = true
    try {
      return write()
    } finally {
      this.tryingOnce = false
      this.db.pragma(`busy_timeout = ${SQLITE_WAIT_MS}`)
    }
  }
}
