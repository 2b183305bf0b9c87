import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import type { Wait } from '../../engine/core/models'
import { InputError, messageOf } from '../../engine/input/errors'
import type { Store } from './database'

const HEARTBEAT_MS = 500
const LAPSE_MS = 20_000

export interface LeaseRow {
  token: string
  host: string
  pid: number
  state: 'queued' | 'running'
  expires_at: number
  seconds_left: number | null
  wait: string | null
}

/** By token, why this process gave up a lease that a full store would not let it release. Others see it lapse. */
const abandoned = new Map<string, string>()

export const unsavedReason = (lease: LeaseRow | undefined): string | null =>
  (lease && abandoned.get(lease.token)) ?? null

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** The lease of a process that is known to be dead has lapsed, whatever its heartbeat promised. */
export const isHeld = (lease: LeaseRow): boolean =>
  lease.expires_at > Date.now() &&
  !abandoned.has(lease.token) &&
  (lease.host !== hostname() || isAlive(lease.pid))

export const leaseOn = (store: Store, sweepId: number): LeaseRow | undefined =>
  store.row(
    'SELECT token, host, pid, state, expires_at, seconds_left, wait FROM leases WHERE sweep_id = ?',
    sweepId,
  )

/**
 * A run that sleeps past its lease can wake to find its sweep deleted. Other sweeps then have the numbers of its
 * cells and setups, so it must write nothing. A sweep's own number is never used again.
 */
export function requireSweep(store: Store, sweepId: number): void {
  if (!store.value('SELECT 1 FROM sweeps WHERE id = ?', sweepId))
    throw new InputError('The sweep has been deleted.')
}

/** Asks whichever process runs the sweep to stop at its next heartbeat. */
export function requestPause(store: Store, sweepId: number): void {
  store.run('UPDATE leases SET pause_requested = 1 WHERE sweep_id = ?', sweepId)
}

/** One process's claim on a sweep, kept alive by a heartbeat. */
export class Lease {
  secondsLeft: number | null = null
  wait: Wait | null = null
  private isBeating = false
  private isReleased = false
  private readonly lost = new AbortController()
  private readonly timer = setInterval(() => this.beat(), HEARTBEAT_MS)

  private constructor(
    private readonly store: Store,
    private readonly sweepId: number,
    private readonly token: string,
  ) {}

  /** Null while another holds it. */
  static take(store: Store, sweepId: number, state: LeaseRow['state']): Lease | null {
    const token = randomUUID()
    const taken = store.write(() => {
      const current = leaseOn(store, sweepId)
      if (current && isHeld(current)) return false
      requireSweep(store, sweepId)
      store.run('UPDATE sweeps SET error = NULL WHERE id = ?', sweepId)
      store.run(
        'INSERT OR REPLACE INTO leases (sweep_id, token, host, pid, state, expires_at) VALUES (?, ?, ?, ?, ?, ?)',
        ...[sweepId, token, hostname(), process.pid, state, Date.now() + LAPSE_MS],
      )
      return true
    })
    return taken ? new Lease(store, sweepId, token) : null
  }

  /** Fires when a pause is requested, or another process has taken over. */
  get signal(): AbortSignal {
    return this.lost.signal
  }

  begin(): void {
    this.store.run(`UPDATE leases SET state = 'running' WHERE token = ?`, this.token)
  }

  planned(): number | undefined {
    return this.store.value('SELECT planned FROM sweeps WHERE id = ?', this.sweepId)
  }

  /** Once `signal` has fired, a locked store is not waited for. */
  async release(error?: string, signal?: AbortSignal): Promise<void> {
    clearInterval(this.timer)
    this.isReleased = true
    const { store, token, sweepId } = this
    const remove = (): void => {
      const { changes } = store.run('DELETE FROM leases WHERE token = ?', token)
      if (changes > 0) store.run('UPDATE sweeps SET error = ? WHERE id = ?', error ?? null, sweepId)
    }
    await store
      .whenFree(() => store.write(remove), signal)
      .catch((fault: unknown) => abandoned.set(token, error ?? messageOf(fault)))
  }

  private beat(): void {
    if (this.isBeating) return
    this.isBeating = true
    // If the store stays unwritable, saving the next result says so.
    void this.store
      .whenFree(() => this.renew())
      .catch(() => {})
      .finally(() => (this.isBeating = false))
  }

  private renew(): void {
    if (this.isReleased) return
    const pauseRequested = this.store.write(() =>
      this.store.value<number>(
        'UPDATE leases SET expires_at = ?, seconds_left = ?, wait = ? WHERE token = ? RETURNING pause_requested',
        ...[Date.now() + LAPSE_MS, this.secondsLeft, this.wait && JSON.stringify(this.wait), this.token],
      ),
    )
    if (pauseRequested !== 0) this.lost.abort()
  }
}
