// `parley bridge`: the engine, for a client in another language. docs/bridge.md is the protocol.
import { Console } from 'node:console'
import { createInterface } from 'node:readline'
import { setFlagsFromString } from 'node:v8'
import { Worker } from 'node:worker_threads'
import { InputError, messageOf } from '../../engine/input/errors'
import { isMapping } from '../../engine/input/schema'
import { hearNotices, type StoreOption } from '../cli/inputs'
import { builtFile } from '../scripts'
import type { Message } from './request'
import { Requests } from './requests'

function send({ bytes, release, ...fields }: Message): void {
  const { stdout } = process
  stdout.cork()
  stdout.write(`${JSON.stringify(bytes ? { ...fields, bytes: bytes.length } : fields)}\n`)
  if (bytes) stdout.write(bytes, release)
  stdout.uncork()
}

function requestIn(line: string): Record<string, unknown> {
  try {
    const request: unknown = JSON.parse(line)
    if (isMapping(request)) return request
  } catch {
    // It gets the same answer as any other line that is no request.
  }
  throw new InputError('Send one JSON object a line, each with an "id" and a "type".')
}

export async function bridge(options: StoreOption): Promise<void> {
  // The sample games of an environment outlive a collection. V8 would then put all later ones among its old objects,
  // which are dear to collect.
  setFlagsFromString('--no-allocation-site-pretenuring')
  // What a lens file prints would be taken for a reply.
  globalThis.console = new Console(process.stderr)
  hearNotices((notice) => send({ notice }))
  // The end of the input tells of a client that has died, but not while a long solve keeps this thread from reading.
  new Worker(builtFile('watchdog.js'), { workerData: process.ppid }).unref()
  const requests = new Requests(options)
  const underWay = new Set<Promise<void>>()

  async function answer(line: string): Promise<void> {
    let id: unknown = null
    try {
      const { id: given = null, type, ...fields } = requestIn(line)
      id = given
      const reply = await requests.handle(type, fields, (event) => send({ id, more: true, ...event }))
      send({ id, ...reply })
    } catch (error) {
      send({ id, error: messageOf(error), fault: error instanceof InputError ? 'input' : 'engine' })
    }
  }

  const lines = createInterface({ input: process.stdin })
  lines.on('line', (line) => {
    if (!line.trim()) return
    const answered: Promise<void> = answer(line).then(() => void underWay.delete(answered))
    underWay.add(answered)
  })
  await new Promise((resolve) => {
    lines.once('close', resolve)
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve)
  })
  process.stdin.destroy()
  requests.stop()
  await Promise.all(underWay)
}
