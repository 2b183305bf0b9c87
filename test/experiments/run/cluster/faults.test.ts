import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { sweepNamed } from '../../../../experiments/store/sweeps'
import { hasRedis } from '../../../support/redis'
import { inStore } from '../helpers'
import { eventually, localRows, ONE_GAME, openCluster } from './helpers'

let expected: object[]
beforeAll(async () => void (expected = await localRows()))

describe.skipIf(!hasRedis).concurrent('a sweep on a queue', () => {
  test('outlives a worker that leaves and one that is killed', async (context) => {
    const cluster = await openCluster(context)
    const run = cluster.run()
    await run.says(/No worker is connected/)
    const leaver = cluster.slowWorker()
    await leaver.says(/Holding/)
    expect(await leaver.stop('SIGTERM')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/Played 2 batches/),
    })
    expect(await cluster.ask((client) => client.keys('parley:*:lock'))).toEqual([])

    const victim = cluster.slowWorker()
    await victim.says(/Holding/)
    await victim.stop('SIGKILL')
    await cluster.lapseLocks()
    cluster.worker()
    expect((await run.ended).code).toBe(0)
    expect(cluster.rows()).toEqual(expected)
  })

  test('stores a batch once when two workers both play it', async (context) => {
    const cluster = await openCluster(context)
    const [run, first] = [cluster.run(), cluster.slowWorker(0)]
    await first.says(/Holding/)
    const held = await cluster.ask((client) => client.keys('parley:*:lock'))
    await cluster.lapseLocks()
    await eventually(async () =>
      expect(await cluster.ask((client) => client.hget(held[0].replace(/:lock$/, ''), 'stc'))).toBe('1'),
    )
    await cluster.slowWorker(0).says(/Holding/)
    cluster.release()
    const { code } = await run.ended
    expect([code, cluster.rows()]).toEqual([0, expected])
  })

  test('fills every core of a worker before its first batch has ended', async (context) => {
    const cluster = await openCluster(context)
    cluster.run()
    await cluster
      .workerWith({ holdUntil: join(cluster.folder, 'never') }, ['--workers', '2'])
      .says(/Holding[^]*Holding/)
    expect((await cluster.ask((client) => client.keys('parley:*:lock'))).length).toBeGreaterThanOrEqual(2)
  })

  test('pauses without waiting for its workers, and resumes after a pause and after a kill', async (context) => {
    const cluster = await openCluster(context)
    const [paused, worker] = [cluster.run(), cluster.slowWorker()]
    await worker.says(/Holding/)
    await eventually(() => expect(cluster.rows().length).toBeGreaterThan(0))
    expect(await paused.stop('SIGINT')).toMatchObject({ code: 1, stderr: expect.stringMatching(/is paused/) })
    await worker.says(/Dropping a batch/)
    await eventually(async () => expect(await cluster.jobs()).toEqual([]))

    worker.output.stderr = ''
    const killed = cluster.run()
    await worker.says(/Holding/)
    await killed.stop('SIGKILL')
    cluster.release()
    expect((await cluster.run().ended).code).toBe(0)
    expect(cluster.rows()).toEqual(expected)
  })

  test('outlives Redis restarting with its data and without', async (context) => {
    const cluster = await openCluster(context)
    const [run, worker] = [cluster.run(), cluster.slowWorker()]
    await worker.says(/Holding/)
    await cluster.ask((client) => client.save())
    for (const wipe of [false, true]) {
      if (wipe) rmSync(join(cluster.folder, 'dump.rdb'))
      run.output.stderr = worker.output.stderr = ''
      await cluster.redis.stop()
      await Promise.all([run.says(/is away/), worker.says(/is away/)])
      await cluster.redis.start()
      await Promise.all([run.says(/is away[^]*1 worker with 1 core/), worker.says(/is away[^]*Ready/)])
    }
    cluster.release()
    expect((await run.ended).code).toBe(0)
    expect(cluster.rows()).toEqual(expected)
  })

  test.for(['SIGKILL', 'SIGSTOP'] as const)(
    'can be paused, and its worker stopped, after Redis got %s',
    async (signal, context) => {
      const cluster = await openCluster(context)
      const [run, worker] = [cluster.run(), cluster.slowWorker()]
      await worker.says(/Holding/)
      cluster.redis.signal(signal)
      const [paused, stopped] = await Promise.all([run.stop('SIGINT'), worker.stop('SIGTERM')])
      expect(paused).toMatchObject({ code: 1, stderr: expect.stringMatching(/is paused/) })
      expect(stopped.code).toBe(0)
    },
  )

  test.for([
    [{ kill: 'pool' }, /came to nothing 3 times.*A worker stopped \(SIGKILL\)/],
    [{ garble: true }, /came to nothing 3 times.*result was refused.*number of games/],
  ] as const)('stops with the reason on %j, and fails no episode', async ([mishap, reason], context) => {
    const cluster = await openCluster(context)
    const [run, worker] = [cluster.run(), cluster.workerWith(mishap)]
    expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(reason) })
    expect(inStore(cluster.db(), (store) => sweepNamed(store, 'test'))).toMatchObject({ done: 0, failed: 0 })
    expect((await worker.stop('SIGTERM')).code).toBe(0)
  })

  test('stops with the reason when a batch kills every worker that takes it', async (context) => {
    const cluster = await openCluster(context)
    const run = cluster.run({ spec: ONE_GAME })
    for (let deaths = 0; deaths < 3; deaths++) {
      expect((await cluster.workerWith({ kill: 'worker' }).ended).code).toBeNull()
      await cluster.lapseLocks()
    }
    cluster.workerWith({ kill: 'worker' })
    const reason = /\(myopic; seed 0\) came to nothing 3 times.*were killed/
    expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(reason) })
  })
})
