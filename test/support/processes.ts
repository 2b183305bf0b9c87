// The built product, as real processes. The benchmark uses this too, so it knows nothing of Vitest.
import { spawn, type SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'

export const CLI = resolve('out/main/cli.js')

/** On Windows one process cannot send another Ctrl+C: any signal just ends it. */
export const HAS_SIGNALS = process.platform !== 'win32'

export function launch(script: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(process.execPath, [script, ...args], { ...options, stdio: ['ignore', 'pipe', 'pipe'] })
  const output = { stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text))
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }))
  return { child, output, ended }
}

/** Waits for the address that `serve` or `npm start` prints. */
export async function serving({ child, output, ended }: ReturnType<typeof launch>) {
  const address = await Promise.race([
    once(createInterface(child.stdout), 'line').then(([line]) => line as string),
    ended.then(({ stderr }) => Promise.reject(new Error(`The server stopped: ${stderr}`))),
  ])
  const { origin, searchParams } = new URL(address)
  const token = searchParams.get('token')!
  return {
    pid: child.pid!,
    address,
    origin,
    token,
    output,
    async call(name: string, input: object = {}): Promise<any> {
      const request = {
        method: 'POST',
        headers: { Authorization: `Bearer ${token}` },
        body: JSON.stringify(input),
      }
      const response = await fetch(`${origin}/api/${name}`, request)
      const body: any = await response.json()
      if (!response.ok) throw Object.assign(new Error(body.message), body, { status: response.status })
      return body
    },
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal)
      return ended
    },
  }
}

export const serve = (db: string, port = 0) =>
  serving(launch(CLI, ['serve', '--port', String(port), '--db', db]))
