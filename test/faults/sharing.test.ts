import { expect, test, vi } from 'vitest'
import { listSweeps } from '../../experiments/store/sweeps'
import { inStore } from '../experiments/run/helpers'
import { parley } from '../support/cli'
import { scratchStorePath } from '../support/folder'
import { serve } from '../support/processes'
import { EPISODES, expectWhole, running, sabotaged, SPEC, storedRows, unbrokenRows } from './helpers'

test('two commands and the window share a store, and a sweep is resumed from two of them, with each episode stored once', async () => {
  const db = scratchStorePath()
  const overlapping = { ...SPEC, name: 'overlapping', seeds: { from: 20, to: 59 } }
  const third = { ...SPEC, name: 'third', seeds: { from: 50, to: 69 } }
  for (const spec of [SPEC, third])
    await parley(running(spec, db), sabotaged({ killAt: ['INTO records', 1] }))
  const window = await serve(db)
  try {
    const commands = Promise.all([parley(running(SPEC, db)), parley(running(overlapping, db))])
    for (const id of [1, 2]) await window.call('startSweep', { id, workers: 1 })
    let finished = false
    void commands.then(() => (finished = true))
    await vi.waitUntil(
      async () => {
        await window.call('setNotes', { id: 1, notes: 'Typed meanwhile.' })
        return (
          finished &&
          (await window.call('listSweeps')).every(({ state }: any) => !/running|queued/.test(state))
        )
      },
      { timeout: 280_000, interval: 100 },
    )
    expect(await commands).toMatchObject([{ code: 0 }, { code: 0 }])
  } finally {
    await window.stop()
  }
  expectWhole(db)
  expect(inStore(db, listSweeps)).toMatchObject(Array(3).fill({ state: 'complete', error: null }))
  expect(inStore(db, (store) => store.value('SELECT count(*) FROM episodes'))).toBe((EPISODES * 70) / 40)
  for (const spec of [SPEC, overlapping, third])
    expect(storedRows(db, spec.name)).toEqual(await unbrokenRows(spec))
})
