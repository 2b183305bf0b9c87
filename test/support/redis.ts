// A Redis of the caller's own, on a free loopback port. The benchmark uses this too, so it knows nothing of Vitest.
import { spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { createInterface } from 'node:readline'

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

const listensOn = (port: number) => ['--port', String(port)]

/** `optionsFor` must make it listen on the port. The caller stops it. */
export async function startRedis(folder: string, more: string[] = [], optionsFor = listensOn) {
  const port = await freePort()
  let child: ChildProcess
  let ended: Promise<unknown>
  async function start() {
    const options = ['--bind', '127.0.0.1', '--dir', folder, '--save', '', ...optionsFor(port), ...more]
    child = spawn('redis-server', options, { stdio: ['ignore', 'pipe', 'inherit'] })
    ended = once(child, 'close')
    const log: string[] = []
    await new Promise((resolve, reject) => {
      createInterface(child.stdout!).on(
        'line',
        (line) => log.push(line) && /Ready to accept/i.test(line) && resolve(0),
      )
      void ended.then(() => reject(new Error(log.join('\n'))))
    })
  }
  await start()
  return {
    port,
    url: `redis://127.0.0.1:${port}`,
    start,
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    async stop() {
      child.kill('SIGKILL')
      await ended
    },
  }
}
