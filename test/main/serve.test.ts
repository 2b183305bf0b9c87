import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { request, type IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { parley } from '../support/cli'
import { scratchStorePath } from '../support/folder'
import { serve } from '../support/processes'

let server: Awaited<ReturnType<typeof serve>>
beforeAll(async () => void (server = await serve(scratchStorePath())))
afterAll(() => server.stop())

/** `fetch` would correct the Host header and the path. */
async function ask(path: string, headers: Record<string, string> = {}, body?: string) {
  const { hostname, port } = new URL(server.origin)
  const sent = request({ hostname, port, path, headers, method: body === undefined ? 'GET' : 'POST' }).end(
    body,
  )
  const [response] = (await once(sent, 'response')) as [IncomingMessage]
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

const bearer = () => ({ Authorization: `Bearer ${server.token}` })

describe('who may ask', () => {
  test('the address is on loopback, and opens the page under a strict policy', async () => {
    expect(server.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/)
    const { status, headers, body } = await ask(`/?token=${server.token}`)
    expect(status).toBe(200)
    expect(body).toContain('<title>Parley</title>')
    expect(headers['content-security-policy']).toMatch(/default-src 'none'; script-src 'self';/)
    expect(headers['referrer-policy']).toBe('no-referrer')
  })

  test('only the scripts of workers may run WebAssembly', async () => {
    const scripts = readdirSync('out/renderer/assets').filter((name) => name.endsWith('.js'))
    const allows = async (prefix: string) => {
      const { headers } = await ask(`/assets/${scripts.find((name) => name.startsWith(prefix))}`, bearer())
      return /script-src ([^;]*)/.exec(String(headers['content-security-policy']))![1]
    }
    expect([await allows('worker-'), await allows('index-')]).toEqual(["'self' 'wasm-unsafe-eval'", "'self'"])
  })

  test('the token becomes a cookie that scripts and other sites cannot use', async () => {
    const [cookie] = (await ask(`/?token=${server.token}`)).headers['set-cookie']!
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict/)
    expect((await ask('/api/listSweeps', { Cookie: cookie.split(';')[0] }, '{}')).body).toMatch(/^\[/)
  })

  test.each(['/', '/?token=', '/?token=wrong', '/download/specFile', '/assets/any.js'])(
    '%s needs the token',
    async (path) => {
      const { status, headers } = await ask(path)
      expect([status, headers['set-cookie']]).toEqual([401, undefined])
    },
  )

  test.each([
    { Host: 'parley.example' },
    { Host: '127.0.0.1.parley.example' },
    { Origin: 'https://parley.example' },
    { Origin: 'http://127.0.0.1:1' },
    { Origin: 'null' },
  ])('%j is refused, even with the token', async (header) => {
    expect((await ask('/api/listSweeps', { ...bearer(), ...header } as any, '{}')).status).toBe(403)
  })

  test('a tunnel may come in on another port', async () => {
    const headers = { ...bearer(), Host: 'localhost:9000', Origin: 'http://localhost:9000' }
    expect((await ask('/api/listSweeps', headers, '{}')).status).toBe(200)
  })

  test.each([
    '/assets/../../main/cli.js',
    '/assets/..%2F..%2Fmain%2Fcli.js',
    '/assets/..%5C..%5Cmain%5Ccli.js',
  ])('only the page is served, not %s', async (path) => expect((await ask(path, bearer())).status).toBe(404))
})

describe('the API', () => {
  test('says what is wrong with a request', async () => {
    expect(await ask('/api/listSweeps', bearer(), '{')).toMatchObject({
      status: 400,
      body: expect.stringContaining('not JSON'),
    })
    for (const name of ['nothing', 'constructor', 'specFile'])
      expect((await ask(`/api/${name}`, bearer(), '{}')).status).toBe(404)
    await expect(server.call('renameSweep', { id: 1, name: ' ' })).rejects.toMatchObject({
      status: 400,
      problems: [{ path: ['name'], message: 'A name cannot be empty.' }],
    })
  })

  test('a download is refused before it starts, or arrives under its name as typed', async () => {
    const path = (id: number, as: string) =>
      `/download/specFile?${new URLSearchParams({ input: JSON.stringify({ id }), as })}`
    expect(await ask(path(999, 'x'), bearer())).toMatchObject({
      status: 400,
      body: expect.stringContaining('no such sweep'),
    })

    const id = await server.call('planSpec', {
      text: 'name: pill\ngames: { game: poison-pill }',
      folder: '.',
    })
    const name = 'é"; x\r\ny.yaml'
    const { headers, body } = await ask(path(id, name), bearer())
    expect(decodeURIComponent(headers['content-disposition']!.split("''")[1])).toBe(name)
    expect(parse(body).games[0].game.players[0].name).toBe('Port')
  })
})

test('a port that is taken is refused with the cure', async () => {
  const { port } = new URL(server.origin)
  expect(await parley(['serve', '--port', port])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('Choose another'),
  })
})
