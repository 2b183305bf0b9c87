import { spawnSync } from 'node:child_process'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Store } from '../../../experiments/store/database'
import { Lease, requestPause } from '../../../experiments/store/lease'
import { deleteSweep, getSweep, savePlan } from '../../../experiments/store/sweeps'
import { refusal } from '../../support/refusal'
import { plan, TINY_GAMES } from '../run/helpers'

const MINUTE = 60_000

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function leased() {
  const store = Store.open(':memory:')
  const id = savePlan(store, plan({ games: TINY_GAMES }))
  const take = () => Lease.take(store, id, 'running')
  return { store, id, take, lease: take()!, sweep: () => getSweep(store, id) }
}

test('a heartbeat keeps the lease, and publishes the time left', async () => {
  const { lease, take, sweep } = leased()
  lease.secondsLeft = 42
  await vi.advanceTimersByTimeAsync(MINUTE)
  expect(sweep()).toMatchObject({ state: 'running', secondsLeft: 42 })
  expect(take()).toBeNull()
})

test('a lapsed lease reads as interrupted, and its holder gives way to the next', async () => {
  const { lease, take, sweep } = leased()
  vi.setSystemTime(Date.now() + MINUTE)
  expect(sweep().state).toBe('interrupted')
  expect(take()).not.toBeNull()
  vi.advanceTimersToNextTimer()
  expect(lease.signal.aborted).toBe(true)
  await lease.release()
  expect(sweep().state).toBe('running')
})

test('the lease of a dead process lapses at once, unless it is on another machine', () => {
  const { store, sweep } = leased()
  store.run('UPDATE leases SET pid = ?', spawnSync(process.execPath, ['--version']).pid)
  expect(sweep().state).toBe('interrupted')
  store.run(`UPDATE leases SET host = 'elsewhere'`)
  expect(sweep().state).toBe('running')
})

test('a running sweep must be paused before it is deleted', async () => {
  const { store, id, lease, sweep } = leased()
  expect(refusal(() => deleteSweep(store, id))).toBe('"test" is running. Pause it first.')
  requestPause(store, id)
  vi.advanceTimersToNextTimer()
  expect(lease.signal.aborted).toBe(true)
  await lease.release()
  expect(sweep().state).toBe('paused')
  deleteSweep(store, id)
  expect(refusal(sweep)).toContain('There is no such sweep.')
})
