import { once } from 'node:events'
import { existsSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { scratchFolder, scratchStorePath } from '../support/folder'
import { launch, serving } from '../support/processes'

const start = (env: NodeJS.ProcessEnv) =>
  launch('out/main/start.js', ['--db', scratchStorePath(), '--port', '0'], {
    env: { PATH: process.env.PATH, ...env },
  })

/** A shell script stands where Electron's binary would be. */
function withElectron(script: string) {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return { DISPLAY: ':99', ELECTRON_OVERRIDE_DIST_PATH: folder }
}

describe.runIf(process.platform === 'linux')('npm start', () => {
  test.each([
    ['there is no display', () => ({})],
    [
      'Electron stopped at once (Running as root is not supported)',
      () => withElectron('echo Running as root is not supported >&2; exit 1'),
    ],
    [
      'Electron could not be started',
      () => ({ DISPLAY: ':99', ELECTRON_OVERRIDE_DIST_PATH: scratchFolder() }),
    ],
  ])('serves the workbench, and says in one line that %s', async (reason, env) => {
    const server = await serving(start(env()))
    expect(await server.call('listSweeps')).toEqual([])
    const { code, stderr } = await server.stop()
    expect(stderr.split('\n')[0]).toContain(reason)
    expect(code).toBe(0)
  })

  test.skipIf(existsSync('node_modules/electron/path.txt')).each(['HTTPS_PROXY', 'npm_config_https_proxy'])(
    'downloads Electron through %s, and shows why that failed',
    async (variable) => {
      const tunnels: string[] = []
      const proxy = createServer().on('connect', ({ url }, socket) => {
        tunnels.push(url!)
        socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
      })
      await once(proxy.listen(0, '127.0.0.1'), 'listening')
      onTestFinished(() => void proxy.close())
      const host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`
      const env = {
        DISPLAY: ':99',
        ELECTRON_MIRROR: `https://${host}/`,
        electron_config_cache: scratchFolder(),
      }
      const server = await serving(start({ ...env, [variable]: `http://${host}` }))
      const { stderr } = await server.stop()
      expect(tunnels).toEqual([host])
      expect(stderr).toMatch(
        /^Downloading Electron[^]*fetch failed[^]*HTTPS_PROXY[^]*could not be downloaded/,
      )
    },
  )

  test('hands the app and the store to Electron, and ends when that does', async () => {
    const { code, stdout } = await start(withElectron('test -f "$1/package.json" && echo "$2"')).ended
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^--db=.*parley\.db\n$/)])
  })

  test('told to stop, it tells Electron, waits for it, and serves nothing', async () => {
    const script = "trap 'echo paused; exit 1' TERM; echo ready; while :; do sleep 0.1; done"
    const { child, output, ended } = start(withElectron(script))
    await expect.poll(() => output.stdout, { timeout: 60_000 }).toBe('ready\n')
    child.kill('SIGTERM')
    expect(await ended).toEqual({ code: 0, stdout: 'ready\npaused\n', stderr: '' })
  })
})
