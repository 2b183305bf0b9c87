import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Redis } from 'ioredis'
import { vi, type TestContext } from 'vitest'
import { scratchFolder } from '../../../support/folder'
import { CLI, launch } from '../../../support/processes'
import { startRedis } from '../../../support/redis'
import { storeWith } from '../../../support/store'
import { inStore, rowsOf, TINY_GAMES } from '../helpers'

/** Eight batches, since each kind of game makes one of its own. */
export const SPEC = {
  name: 'test',
  games: [{ generate: { players: 2, actions: 2, goals: [2, 3, 4, 5, 6, 7, 8, 9] } }],
  agents: ['myopic'],
  seeds: 2,
}

export const ONE_GAME = { ...SPEC, games: TINY_GAMES, seeds: 1 }

export const localRows = async (spec: object = SPEC) => rowsOf((await storeWith(spec)).store, 'test')

export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 240_000, interval: 50 })

type Env = Record<string, string>

/** A Redis of the test's own, and commands that use it. All are ended with the test. */
export async function openCluster(
  { onTestFinished }: TestContext,
  ...options: [string[]?, ((port: number) => string[])?]
) {
  const folder = scratchFolder()
  const redis = await startRedis(folder, ...options)
  onTestFinished(() => redis.stop())

  function start(args: string[], env: Env = {}, script = CLI) {
    const started = launch(script, args, { env: { ...process.env, PARLEY_QUEUE_PASSWORD: '', ...env } })
    onTestFinished(() => void started.child.kill('SIGKILL'))
    return {
      ...started,
      says: (words: RegExp) =>
        eventually(() => {
          if (!words.test(started.output.stderr)) throw new Error(`No ${words} in: ${started.output.stderr}`)
        }),
      stop(signal: NodeJS.Signals) {
        started.child.kill(signal)
        return started.ended
      },
    }
  }

  async function ask<Result>(use: (client: Redis) => Promise<Result>) {
    const client = new Redis({ host: '127.0.0.1', port: redis.port, retryStrategy: () => null })
    client.on('error', () => {})
    return use(client).finally(() => client.disconnect())
  }

  const db = (user = 'ada') => join(folder, `${user}.db`)
  const gate = join(folder, 'gate')
  const worker = ({ queue = redis.url, flags = [] as string[], env = {} as Env, script = CLI } = {}) =>
    start(['worker', '--queue', queue, '--workers', '1', '--db', db('worker'), ...flags], env, script)
  const workerWith = (mishap: object, flags: string[] = []) =>
    worker({
      flags,
      env: {
        MISHAP: JSON.stringify(mishap),
        NODE_OPTIONS: `--require ${JSON.stringify(resolve(import.meta.dirname, 'mishap.cjs'))}`,
      },
    })

  return {
    folder,
    redis,
    ask,
    db,
    worker,
    workerWith,
    /** Sends two results, and holds the rest until `release`. */
    slowWorker: (after = 2) => workerWith({ after, holdUntil: gate }),
    release: () => writeFileSync(gate, ''),
    run({ spec = SPEC as object, user = 'ada', queue = redis.url, env = {} as Env } = {}) {
      const path = join(folder, `${user}.json`)
      writeFileSync(path, JSON.stringify(spec))
      return start(['run', path, '--queue', queue, '--db', db(user)], env)
    },
    rows: (user?: string) => inStore(db(user), (store) => rowsOf(store, 'test')),
    /** Does what time would do to the locks of a killed worker. */
    lapseLocks: () =>
      ask(async (client) => Promise.all((await client.keys('parley:*:lock')).map((key) => client.del(key)))),
    jobs: () =>
      ask(async (client) => (await client.keys('parley:batches-*')).filter((key) => /-\d+$/.test(key))),
  }
}
