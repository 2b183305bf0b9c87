// A real llama-server on loopback, with a tiny model of random weights, so that nothing is downloaded.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { scratchFolder } from './folder'

export const LLAMA_SERVER = process.env.PARLEY_LLAMA_SERVER

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await new Promise((resolve) => probe.close(resolve))
  return port
}

export async function startLlama(key: string) {
  const [model, port] = [join(scratchFolder(), 'tiny.gguf'), await freePort()]
  writeFileSync(model, (await import('./tiny-model.mjs')).TINY_MODEL)
  const flags = `--host 127.0.0.1 --port ${port} --offline --no-ui -t 1 -np 1 -c 8192 --top-k 0 --api-key ${key}`
  const child = spawn(LLAMA_SERVER!, ['-m', model, ...flags.split(' ')], { stdio: 'ignore' })
  const ended = once(child, 'close')
  const origin = `http://127.0.0.1:${port}`
  while (!(await fetch(`${origin}/health`).catch(() => null))?.ok) {
    if (await Promise.race([sleep(100), ended]))
      throw new Error('llama-server stopped while it was starting.')
  }
  return { url: `${origin}/v1`, stop: () => (child.kill('SIGKILL'), ended) }
}
