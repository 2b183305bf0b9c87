// An OpenAI-compatible server on loopback that does as a test tells it.
import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export interface Received {
  body: any
  headers: IncomingHttpHeaders
  path: string
  /** Settles once the client has its reply, or has hung up. */
  closed: Promise<unknown>
}

export type Scripted =
  | string
  | { content: unknown; finish?: string }
  | { status: number; body: unknown; headers?: Record<string, string> }
  | { hangUp: true }
  /** Sends this over and over, and never ends. */
  | { drip: string }

export const refusal = (status: number, message: string, more = {}, headers = {}): Scripted => ({
  status,
  body: { error: { message, ...more } },
  headers,
})

/** Gives these in turn, and then the last for ever. */
export const inTurn =
  (...replies: Scripted[]) =>
  (_: Received, index: number) =>
    replies[Math.min(index, replies.length - 1)]

export async function scriptedServer(
  script: (request: Received, index: number) => Scripted | Promise<Scripted>,
) {
  const requests: Received[] = []
  const load = { now: 0, most: 0 }
  const server = createServer(async (request, response) => {
    const sent = await text(request)
    const received = {
      body: JSON.parse(sent),
      headers: request.headers,
      path: request.url!,
      closed: once(response, 'close'),
    }
    load.most = Math.max(load.most, ++load.now)
    const given = await handle.script(received, requests.push(received) - 1)
    load.now--
    const reply = typeof given === 'string' ? { content: given } : given
    if ('hangUp' in reply) return void response.destroy()
    if ('drip' in reply) {
      response.writeHead(200, { 'content-type': 'application/json' })
      const timer = setInterval(() => response.write(reply.drip), 5)
      return void response.on('close', () => clearInterval(timer))
    }
    if ('status' in reply) {
      const type = typeof reply.body === 'string' ? 'text/html' : 'application/json'
      response.writeHead(reply.status, { 'content-type': type, ...reply.headers })
      return void response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body))
    }
    const message = { role: 'assistant', content: reply.content }
    response.writeHead(200, { 'content-type': 'application/json' }).end(
      JSON.stringify({
        choices: [{ index: 0, message, finish_reason: reply.finish ?? 'stop' }],
        // A long prompt gets a likely count, or it would seem to have been cut short.
        usage: {
          prompt_tokens: sent.length > 8000 ? Math.ceil(sent.length / 4) : 100,
          completion_tokens: 10,
        },
      }),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const handle = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    script,
    requests,
    load,
    async close() {
      server.closeAllConnections()
      await new Promise((resolve) => server.close(resolve))
    },
  }
  return handle
}
