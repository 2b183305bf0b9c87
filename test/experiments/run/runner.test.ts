import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { AGENTS } from '../../../engine/games/commitment/agents'
import { playBatch, type Executor } from '../../../experiments/run/batch'
import { LocalPool } from '../../../experiments/run/local-pool'
import { runSweep, type Progress, type RunOptions } from '../../../experiments/run/runner'
import { Store } from '../../../experiments/store/database'
import { loadEpisode } from '../../../experiments/store/episodes'
import { Lease } from '../../../experiments/store/lease'
import { failuresOf, getSweep, savePlan } from '../../../experiments/store/sweeps'
import { river } from '../../engine/river'
import { scratchFolder } from '../../support/folder'
import { refusal } from '../../support/refusal'
import { inProcess, storeWith } from '../../support/store'
import { plan, recorder, rowsOf, TINY_GAMES } from './helpers'

const SPEC = { games: TINY_GAMES, agents: ['myopic', 'upper'], seeds: 2 }
/** Each kind of game makes a batch of its own. */
const SIX_BATCHES = { ...SPEC, games: { generate: { players: 3, actions: 2, goals: [2, 3, 4, 5, 6, 7] } } }

function planned(spec: object) {
  const store = Store.open(':memory:')
  const id = savePlan(store, plan(spec))
  const run = (executor: Executor, options: Partial<RunOptions> = {}) =>
    runSweep(store, id, { startExecutor: () => executor, signal: new AbortController().signal, ...options })
  return { store, id, run, sweep: () => getSweep(store, id) }
}

const cleanRows = async (spec: object) => rowsOf((await storeWith(spec)).store, 'test')

afterEach(() => vi.restoreAllMocks())

test('a sweep that is extended plays only what it lacks', async () => {
  const { store } = await storeWith(SPEC)
  const [more, executor] = [{ ...SPEC, agents: ['myopic', 'upper', 'lower'], seeds: 3 }, recorder()]
  const { sweepId } = await storeWith(more, store, executor)
  expect(executor.played.sort()).toEqual(['lower/0', 'lower/1', 'lower/2', 'myopic/2', 'upper/2'])
  expect(getSweep(store, sweepId)).toMatchObject({ state: 'complete', planned: 9, done: 9 })
  expect(rowsOf(store, 'test')).toEqual(await cleanRows(more))
})

test('a finished sweep starts no workers', async () => {
  const { run } = planned(SPEC)
  await run(inProcess)
  const startExecutor = vi.fn()
  expect(await run(inProcess, { startExecutor })).toBe(true)
  expect(startExecutor).not.toHaveBeenCalled()
})

test('results do not depend on what else is played, or in which order', async () => {
  const agents = ['lower', { use: 'upper', partner: 'random' }, 'exact']
  const games = [...TINY_GAMES, { game: { ...river(), order: undefined } }]
  const [rules, rounds, seeds] = [
    ['standard', 'published'],
    [1, 3],
    [0, 1, 2],
  ]
  const store = Store.open(':memory:')
  for (const seed of seeds.toReversed()) {
    for (const agent of agents.toReversed()) {
      const part = { agents: agent, rules: rules.toReversed(), rounds: rounds.toReversed(), seeds: [seed] }
      await storeWith({ games: games.toReversed(), repeats: 2, ...part }, store)
    }
  }
  expect(rowsOf(store, 'test')).toEqual(await cleanRows({ games, agents, rules, rounds, seeds, repeats: 2 }))
})

test('progress counts up to what was missing, and gives no time left from its first results', async () => {
  const seen: Progress[] = []
  await planned(SIX_BATCHES).run(inProcess, { onProgress: (progress) => seen.push(progress) })
  expect(seen.map(({ played }) => played)).toEqual([0, 4, 8, 12, 16, 20, 24])
  expect(seen.slice(0, 5).map(({ secondsLeft }) => secondsLeft)).toEqual([null, null, null, null, null])
  expect(seen.at(-1)).toMatchObject({ played: 24, missing: 24 })
})

test('a paused sweep keeps what it played, and resumes with the rest', async () => {
  const { store, run, sweep } = planned(SIX_BATCHES)
  const pause = new AbortController()
  const onProgress = ({ played }: Progress) => played > 0 && pause.abort()
  expect(await run(inProcess, { signal: pause.signal, onProgress })).toBe(false)
  const { state, done } = sweep()
  expect([state, done > 0, done < 24]).toEqual(['paused', true, true])

  const executor = recorder()
  expect(await run(executor)).toBe(true)
  expect(executor.played).toHaveLength(24 - done)
  expect(rowsOf(store, 'test')).toEqual(await cleanRows(SIX_BATCHES))
})

test('episodes added during a run are played by it', async () => {
  const { store, run, sweep } = planned(SPEC)
  await run({
    ...inProcess,
    run(batch) {
      savePlan(store, plan({ ...SPEC, seeds: 5 }))
      return playBatch(batch)
    },
  })
  expect(sweep()).toMatchObject({ state: 'complete', done: 10 })
})

test('a second runner waits for the first to let go', async () => {
  const { store, id, run, sweep } = planned(SPEC)
  const first = Lease.take(store, id, 'running')!
  const onWait = vi.fn(() => first.release())
  await run(inProcess, { onWait })
  expect(onWait).toHaveBeenCalledOnce()
  expect(sweep().state).toBe('complete')
})

describe('an episode that throws', () => {
  async function withFailure() {
    const upper = AGENTS.find(({ name }) => name === 'upper')!
    const { create } = upper
    const fault = vi.spyOn(upper, 'create').mockImplementation((negotiation, settings, chance) => {
      if (chance.seed === 0) throw new Error('The agent fell over.')
      return create(negotiation, settings, chance)
    })
    const sweep = planned(SPEC)
    await sweep.run(inProcess)
    fault.mockRestore()
    return sweep
  }

  test('is stored with its reason, and the sweep goes on', async () => {
    const { store, id, sweep } = await withFailure()
    expect(sweep()).toMatchObject({ state: 'complete', done: 3, failed: 1 })
    expect(failuresOf(store, id)).toEqual([{ reason: 'The agent fell over.', count: 1 }])
    const failed = rowsOf(store, 'test').find((row) => row.error)
    expect(failed).toMatchObject({ agent: 'upper', seed: 0, welfare: null, moves: null })
    expect(refusal(() => loadEpisode(store, failed.key))).toContain('The agent fell over.')
  })

  test('is tried again by the next run', async () => {
    const { store, run } = await withFailure()
    const executor = recorder()
    await run(executor)
    expect(executor.played).toEqual(['upper/0'])
    expect(rowsOf(store, 'test')).toEqual(await cleanRows(SPEC))
  })
})

test('an episode planned for another version of an agent fails, rather than take its key', async () => {
  const { setup, source } = plan(SPEC).cells[0]
  const setups = [{ ...setup, agent: { ...setup.agent, version: 0 } }]
  const [{ episodes }] = await playBatch({
    source,
    setups,
    games: [{ seed: 0, episodes: [{ setup: 0, repeat: 0 }] }],
  })
  expect(episodes).toEqual([{ error: expect.stringContaining('another version') }])
})

test('a worker that dies interrupts the sweep with the cause, and the next run finishes it', async () => {
  const script = join(scratchFolder(), 'dying.cjs')
  writeFileSync(script, `process.on('message', () => process.exit(7))`)
  const { run, sweep } = planned(SPEC)
  await expect(run(new LocalPool(script, 1))).rejects.toThrow('A worker stopped (exit code 7).')
  expect(sweep()).toMatchObject({
    state: 'interrupted',
    error: expect.stringContaining('exit code 7'),
    failed: 0,
  })
  await run(inProcess)
  expect(sweep()).toMatchObject({ state: 'complete', error: null, done: 4 })
})
