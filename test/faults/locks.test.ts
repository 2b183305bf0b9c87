import { expect, onTestFinished, test, vi } from 'vitest'
import { connect } from '../../experiments/store/sqlite'
import { parley, startParley } from '../support/cli'
import { scratchStorePath } from '../support/folder'
import { HAS_SIGNALS, serve } from '../support/processes'
import { running, SPEC, storedRows, sweepIn, unbrokenRows } from './helpers'

const LOCKED = 'Another program keeps the store locked'
const LONG = { name: 'long', games: { generate: {} }, seeds: 100_000 }
const patiently = { timeout: 120_000, interval: 100 }

/** As a database browser does with an edit that is not yet saved. Gives the way to let go. */
function lock(db: string) {
  const other = connect(db, { timeout: 60_000 }).exec('BEGIN IMMEDIATE')
  onTestFinished(() => void other.close())
  return () => other.close()
}

function started(args: string[]) {
  const command = startParley(args)
  onTestFinished(() => void command.child.kill('SIGKILL'))
  const says = (words: string) => vi.waitUntil(() => command.output.stderr.includes(words), patiently)
  return { ...command, says }
}

test('a command says that it waits for a locked store, and then goes on', async () => {
  const db = scratchStorePath()
  await parley(running({ ...SPEC, seeds: 1 }, db))
  const unlock = lock(db)
  expect((await parley(['list', '--db', db])).code).toBe(0)
  const run = started(running(SPEC, db))
  await run.says(LOCKED)
  unlock()
  expect((await run.ended).code).toBe(0)
  expect(storedRows(db)).toHaveLength((await unbrokenRows()).length)
})

test.runIf(HAS_SIGNALS)('Ctrl+C ends a sweep that waits for the store', async () => {
  const db = scratchStorePath()
  const run = started(running(LONG, db))
  await run.says('episodes (')
  lock(db)
  await run.says(LOCKED)
  run.child.kill('SIGINT')
  expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('is paused') })
  expect(sweepIn(db).state).toBe('interrupted')
})

test('the window says why its sweep waits, refuses a change, and loses no episode', async () => {
  const db = scratchStorePath()
  const window = await serve(db)
  onTestFinished(async () => void (await window.stop()))
  const planned = (spec: object) => window.call('planSpec', { text: JSON.stringify(spec), folder: '.' })
  const sweep = async (id: number) => (await window.call('listSweeps')).find((one: any) => one.id === id)
  const [long, short] = [await planned(LONG), await planned(SPEC)]
  await window.call('startSweep', { id: long, workers: 1 })
  await vi.waitUntil(async () => (await sweep(long)).done > 0, patiently)

  const unlock = lock(db)
  await expect
    .poll(() => sweep(long), patiently)
    .toMatchObject({ state: 'running', wait: { reason: LOCKED } })
  await expect(window.call('renameSweep', { id: short, name: 'other' })).rejects.toThrow(LOCKED)
  await expect(window.call('pauseSweep', { id: long })).rejects.toThrow(LOCKED)
  await expect.poll(() => sweep(long), patiently).toMatchObject({ state: 'interrupted' })
  await window.call('startSweep', { id: short, workers: 1 })
  await expect.poll(() => sweep(short), patiently).toMatchObject({ wait: { reason: LOCKED } })

  unlock()
  await expect.poll(() => sweep(short), patiently).toMatchObject({ state: 'complete' })
  expect(await sweep(short)).not.toHaveProperty('wait')
  expect(storedRows(db)).toEqual(await unbrokenRows())
})
