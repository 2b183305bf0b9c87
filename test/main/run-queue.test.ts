import { expect, test } from 'vitest'
import { scratchStorePath } from '../support/folder'
import { serve } from '../support/processes'

const LONG = 'name: long\ngames: { generate: {} }\nseeds: 100000'
const SHORT = 'name: short\ngames: { game: poison-pill }'
const patiently = { timeout: 120_000 }

test('sweeps take turns, and a restart finds them and the drafts as they were left', async () => {
  const db = scratchStorePath()
  let server = await serve(db)
  const states = async () =>
    Object.fromEntries((await server.call('listSweeps')).map((sweep: any) => [sweep.name, sweep.state]))
  const start = async (text: string) => {
    const id = await server.call('planSpec', { text, folder: '.' })
    await server.call('startSweep', { id, workers: 1 })
    return id
  }
  try {
    const long = await start(LONG)
    await start(SHORT)
    expect(await states()).toEqual({ long: 'running', short: 'queued' })
    await expect(server.call('deleteSweep', { id: long })).rejects.toThrow('Pause it first')
    await server.call('pauseSweep', { id: long })
    await expect.poll(states, patiently).toEqual({ long: 'paused', short: 'complete' })

    const draft = { ...(await server.call('createDraft', {})), text: 'name: [half typed' }
    await server.call('saveDraft', draft)
    await server.call('startSweep', { id: long, workers: 1 })
    await server.stop()
    server = await serve(db)
    expect(await states()).toEqual({ long: 'paused', short: 'complete' })
    expect(await server.call('listDrafts')).toEqual([draft])

    await server.call('startSweep', { id: long, workers: 1 })
    await server.stop('SIGKILL')
    server = await serve(db)
    expect(await states()).toEqual({ long: 'interrupted', short: 'complete' })
  } finally {
    await server.stop()
  }
})
