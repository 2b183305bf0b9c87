import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { connect, createServer, type AddressInfo } from 'node:net'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { sweepNamed } from '../../../../experiments/store/sweeps'
import { scratchFolder } from '../../../support/folder'
import { freePort, hasRedis } from '../../../support/redis'
import { inStore } from '../helpers'
import { eventually, localRows, ONE_GAME, openCluster } from './helpers'

const PASSWORD = 'open#sesame/42%'

/** A copy of the built product, as it will be once its rules have changed. */
function nextParley() {
  const folder = scratchFolder()
  cpSync('out/main', join(folder, 'main'), { recursive: true })
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction')
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  for (const name of readdirSync(join(folder, 'main')).filter((name) => name.endsWith('.js'))) {
    const path = join(folder, 'main', name)
    writeFileSync(
      path,
      readFileSync(path, 'utf8').replace(/("Commitment games",\s*version: )\d+/, (_, start) => `${start}999`),
    )
  }
  return join(folder, 'main', 'cli.js')
}

describe.skipIf(!hasRedis).concurrent('a queue', () => {
  test('gives two users the rows of local runs, and keeps nothing for ever', async (context) => {
    const cluster = await openCluster(context)
    const specs = {
      ada: {
        name: 'test',
        games: [{ generate: { players: 3, actions: 2, goals: 4 } }, { game: 'costly-setup' }],
        rules: ['standard', 'published'],
        seeds: 5,
      },
      ben: {
        name: 'test',
        games: [{ game: 'company_car' }],
        agents: ['boulware', 'random'],
        seating: 'pairs',
        seeds: 5,
      },
    }
    const workers = [cluster.worker(), cluster.worker()]
    await Promise.all(
      Object.entries(specs).map(async ([user, spec]) => {
        expect(await cluster.run({ user, spec }).ended).toMatchObject({ code: 0 })
        expect(cluster.rows(user)).toEqual(await localRows(spec))
      }),
    )
    for (const worker of workers) await worker.says(/Ready/).then(() => worker.stop('SIGTERM'))
    expect(existsSync(cluster.db('worker'))).toBe(false)
    expect(await cluster.jobs()).toEqual([])
    await cluster.ask(async (client) => {
      for (const key of await client.keys('*')) expect([key, await client.ttl(key)]).not.toEqual([key, -1])
    })
  })

  test('sends more as workers join, and what a killed run leaves behind expires', async (context) => {
    const cluster = await openCluster(context)
    const run = cluster.run()
    await eventually(async () => expect(await cluster.jobs()).toHaveLength(2))
    const workers = [cluster.slowWorker(0), cluster.slowWorker(0)]
    await eventually(async () => expect(await cluster.jobs()).toHaveLength(8))
    await Promise.all(workers.map((worker) => worker.says(/Holding/)))
    await run.stop('SIGKILL')
    await eventually(() =>
      cluster.ask(async (client) => {
        for (const key of await client.keys('*')) expect([key, await client.ttl(key)]).not.toEqual([key, -1])
      }),
    )
  })

  test('turns away a worker of other rules, and tells both sides and the window', async (context) => {
    const cluster = await openCluster(context)
    const [run, stranger] = [cluster.run(), cluster.worker({ script: nextParley() })]
    await run.says(/turned away.*commitment rules: 999 there, \d here/)
    await stranger.says(/Turned away.*commitment rules: \d there, 999 here/)
    await eventually(() =>
      expect(inStore(cluster.db(), (store) => sweepNamed(store, 'test')).wait?.reason).toMatch(
        /another version/,
      ),
    )
    cluster.worker()
    expect((await run.ended).code).toBe(0)
    expect(cluster.rows()).toEqual(await localRows())
    expect((await stranger.stop('SIGTERM')).stderr).toMatch(/Played 0 batches/)
  })

  test("never carries a user's lens, which plays on the run's own machine", async (context) => {
    const cluster = await openCluster(context)
    const settings = join(cluster.folder, 'settings.json')
    writeFileSync(
      settings,
      JSON.stringify({ agents: { mine: { lens: resolve('examples/fading-hope.ts') } } }),
    )
    const run = cluster.run({
      spec: { ...ONE_GAME, agents: ['mine', 'myopic'] },
      env: { PARLEY_SETTINGS: settings },
    })
    await run.says(/No worker/)
    await eventually(async () => {
      expect(cluster.rows()).toMatchObject([{ agent: 'mine', error: null }])
      expect(await cluster.jobs()).toHaveLength(1)
    })
    const [job] = await cluster.jobs()
    expect(await cluster.ask((client) => client.hget(job, 'data'))).not.toMatch(/mine|fading|outside/)
    cluster.worker()
    expect((await run.ended).code).toBe(0)
    expect(cluster.rows().map(({ error }) => error)).toEqual([null, null])
  })

  test('takes its password from the address or the environment, and never repeats it', async (context) => {
    const cluster = await openCluster(context, ['--requirepass', PASSWORD])
    const withPassword = (password: string) =>
      cluster.redis.url.replace('//', `//:${encodeURIComponent(password)}@`)
    const worker = cluster.worker({ env: { PARLEY_QUEUE_PASSWORD: PASSWORD } })
    const ends = [
      await cluster.worker().ended,
      await cluster.run({ queue: withPassword('wrong-sesame') }).ended,
      await cluster.run({ queue: withPassword(PASSWORD) }).ended,
      await worker.stop('SIGTERM'),
    ]
    expect(ends).toMatchObject([
      { code: 2, stderr: expect.stringMatching(/needs a password/) },
      { code: 2, stderr: expect.stringMatching(/refused the password/) },
      { code: 0 },
      { code: 0 },
    ])
    expect(JSON.stringify(ends) + readFileSync(cluster.db(), 'latin1')).not.toContain('sesame')
  })

  test('that is away stops a new run with the reason, while a worker waits until it is idle', async (context) => {
    const cluster = await openCluster(context)
    await cluster.redis.stop()
    const [run, idler, patient] = [
      cluster.run(),
      cluster.worker({ flags: ['--idle', '1'] }),
      cluster.worker(),
    ]
    expect(await run.ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/is away \(nothing listens/),
    })
    expect(await idler.ended).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/is away[^]*Idle for 1 s/),
    })
    await patient.says(/is away/)
    await cluster.redis.start()
    await patient.says(/Ready/)
  })

  test('that is part of a Redis Cluster is refused, and not waited for', async (context) => {
    const port = await freePort()
    const cluster = await openCluster(context, ['--cluster-enabled', 'yes', '--cluster-port', String(port)])
    const refused = { code: 2, stderr: expect.stringContaining('is part of a Redis Cluster') }
    expect(await Promise.all([cluster.run().ended, cluster.worker().ended])).toMatchObject([refused, refused])
  })

  test('that is older than Redis 6.2 is refused, and not waited for', async (context) => {
    const cluster = await openCluster(context)
    // Passes everything on, and only makes the server out to be older.
    const relay = createServer((client) => {
      const server = connect(cluster.redis.port, '127.0.0.1').setEncoding('latin1')
      client.on('error', () => server.destroy()).pipe(server)
      server.on('error', () => client.destroy())
      server.on('data', (text: string) =>
        client.write(text.replace(/redis_version:\d\.\d/, 'redis_version:6.0'), 'latin1'),
      )
    })
    context.onTestFinished(() => void relay.close())
    await once(relay.listen(0, '127.0.0.1'), 'listening')
    const queue = `redis://127.0.0.1:${(relay.address() as AddressInfo).port}`
    const refused = { code: 2, stderr: expect.stringMatching(/is Redis 6\.0.*needs Redis 6\.2/) }
    const ended = [cluster.run({ queue }).ended, cluster.worker({ queue }).ended]
    expect(await Promise.all(ended)).toMatchObject([refused, refused])
  })

  test.skipIf(spawnSync('openssl', ['version']).status !== 0)(
    'works over TLS, given a trusted certificate',
    async (context) => {
      const [key, certificate] = ['key.pem', 'certificate.pem'].map((name) => join(scratchFolder(), name))
      const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
      spawnSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate])
      const tls = ['--tls-key-file', key, '--tls-cert-file', certificate, '--tls-auth-clients', 'no']
      const cluster = await openCluster(context, tls, (port) => ['--port', '0', '--tls-port', String(port)])
      const [queue, env] = [
        cluster.redis.url.replace('redis', 'rediss'),
        { NODE_EXTRA_CA_CERTS: certificate },
      ]
      expect(await cluster.worker({ queue }).ended).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/not trusted/),
      })
      cluster.worker({ queue, env })
      expect((await cluster.run({ queue, env }).ended).code).toBe(0)
    },
  )
})
