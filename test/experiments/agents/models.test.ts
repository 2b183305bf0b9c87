import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test, vi } from 'vitest'
import type { Wait } from '../../../engine/core/models'
import { UnreadableReply } from '../../../engine/core/replies/reply'
import { environmentEntry } from '../../../experiments/agents/endpoints'
import { Halt } from '../../../experiments/agents/faults'
import { Models, testModel } from '../../../experiments/agents/models'
import { retryAfter } from '../../../experiments/agents/openai/failures'
import type { ChatRequest } from '../../../experiments/agents/provider'
import { inTurn, refusal, type Scripted } from '../../support/scripted-server'
import { KEY, useModel, useSettings } from '../../support/settings'

const REQUEST: ChatRequest = {
  messages: [
    { role: 'system', content: 'Rules.' },
    { role: 'user', content: 'Move.' },
  ],
  schema: { type: 'object' },
  temperature: 0.5,
  maxTokens: 50,
  seed: 7,
}
const NOW = { 'retry-after': '0' }
const failure = (models = new Models()) => models.complete('puppet', REQUEST).catch((error) => error)

describe('requests', () => {
  test('carry the key, the sampling and a strict schema', async () => {
    const server = await useModel(inTurn('fine'))
    expect(await new Models().complete('puppet', REQUEST)).toMatchObject({ text: 'fine', promptTokens: 100 })
    expect(server.requests[0]).toMatchObject({
      path: '/v1/chat/completions',
      headers: { authorization: `Bearer ${KEY}` },
    })
    expect(server.requests[0].body).toEqual({
      model: 'script-1',
      messages: REQUEST.messages,
      response_format: {
        type: 'json_schema',
        json_schema: { name: 'reply', strict: true, schema: REQUEST.schema },
      },
      temperature: 0.5,
      max_tokens: 50,
      seed: 7,
    })
  })

  test('model:ID needs only the environment, whose key goes to no other endpoint', async () => {
    const server = await useModel(inTurn('fine'))
    useSettings({ endpoints: { open: { url: server.url } }, models: { open: { id: 'x', endpoint: 'open' } } })
    vi.stubEnv('OPENAI_BASE_URL', `${server.url}/`).stubEnv('OPENAI_API_KEY', `${KEY}\r\n`)
    vi.stubEnv('OPENAI_ORG_ID', 'org-secret').stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Proxy: secret')
    await new Models().complete('model:llama3:8b', REQUEST)
    await new Models().complete('open', REQUEST)
    expect(server.requests.map(({ body, headers }) => [body.model, headers.authorization])).toEqual([
      ['llama3:8b', `Bearer ${KEY}`],
      ['x', undefined],
    ])
    expect(JSON.stringify(server.requests[1].headers)).not.toContain('secret')
  })

  test('a key alone means OpenAI, and an empty environment means no endpoint', () => {
    useSettings()
    expect(environmentEntry()).toBeNull()
    vi.stubEnv('OPENAI_API_KEY', KEY)
    expect(environmentEntry()?.url).toBe('https://api.openai.com/v1')
  })

  test('what a model refuses is left out from then on, and said once', async () => {
    const server = await useModel(({ body }) => {
      if ('max_tokens' in body)
        return refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
      if ('temperature' in body)
        return refusal(400, 'Only the default (1) is supported.', { param: 'temperature' })
      if ('seed' in body) return { status: 422, body: { detail: [{ loc: ['body', 'seed'] }] } }
      if ('response_format' in body) return refusal(400, 'This response_format type is unavailable now')
      return body.messages[0].role === 'system' ? refusal(400, 'System role not supported') : 'fine'
    })
    const notices: string[] = []
    const models = new Models({ onNotice: (notice) => notices.push(notice) })
    await models.complete('puppet', REQUEST)
    const { omitted } = await models.complete('puppet', REQUEST)
    expect(server.requests).toHaveLength(7)
    expect(server.requests[6].body).toEqual({
      model: 'script-1',
      messages: [{ role: 'user', content: 'Rules.\n\nMove.' }],
      max_completion_tokens: 50,
    })
    expect(omitted).toEqual(['response_format', 'temperature', 'seed', 'system'])
    expect(notices).toEqual([expect.stringMatching(/temperature/), expect.stringMatching(/structured/)])
  })

  test("no more calls run at once than the endpoint's limit", async () => {
    let release = () => {}
    const full = new Promise<void>((resolve) => (release = resolve))
    const server = await useModel(
      async (_, index) => {
        if (index === 2) void sleep(30).then(release)
        return full.then(() => 'fine')
      },
      { concurrency: 3 },
    )
    const models = new Models()
    await Promise.all(Array.from({ length: 10 }, () => models.complete('puppet', REQUEST)))
    expect(server.load.most).toBe(3)
  })
})

describe('faults', () => {
  test.each<[string, Scripted, RegExp]>([
    ['a bad key', refusal(401, `Incorrect key: ${KEY}, or sk-live****cdef`), /refused the key.*SCRIPTED_KEY/],
    ['a key echoed in a page', { status: 403, body: `<p>${encodeURIComponent(KEY)}</p>` }, /refused the key/],
    ['a spent quota', refusal(429, 'You exceeded your quota', { code: 'insufficient_quota' }), /no quota/],
    ['spent credit', refusal(400, 'Your credit balance is too low'), /no quota/],
    ['a fault inside a 200', refusal(200, `No credit for ${KEY}`, { code: 402 }), /no quota/],
    ['an unknown model', refusal(404, 'model "x" not found'), /no such model/],
    ['a web page', { status: 200, body: '<html>' }, /not with a chat completion/],
    ['a wait of a day', refusal(429, 'Slow down', {}, { 'retry-after': '86400' }), /wait of 24 h/],
  ])('%s halts at once, queued calls included, and shows no key', async (_, reply, message) => {
    const server = await useModel(inTurn(reply), { concurrency: 1 })
    const models = new Models()
    const [error] = await Promise.all([failure(models), failure(models)])
    expect(error).toBeInstanceOf(Halt)
    expect(error.message).toMatch(message)
    expect(error.message).not.toMatch(/0123|cdef/)
    expect(server.requests).toHaveLength(1)
  })

  test.each<[string, Scripted]>([
    ['a prompt that is too long', refusal(400, "'max_tokens' is too large for the context length")],
    ['a request over the rate limit by itself', refusal(429, 'Request too large for this model')],
    ['a lasting 500', refusal(500, 'Failed to parse input', {}, NOW)],
  ])('%s fails only its own call', async (_, reply) => {
    const server = await useModel(inTurn(reply))
    const models = new Models()
    const error = await failure(models)
    expect([error instanceof Halt, error.message]).toEqual([
      false,
      expect.stringMatching(/refused the request/),
    ])
    server.script = inTurn('fine')
    expect(await models.complete('puppet', REQUEST)).toMatchObject({ text: 'fine', omitted: [] })
  })

  test('a busy server and a dropped connection are waited for, and the wait is shown', async () => {
    const times: number[] = []
    const script = inTurn(
      refusal(429, 'Slow', {}, { 'retry-after-ms': '80' }),
      { hangUp: true },
      refusal(503, 'Loading', {}, NOW),
      'fine',
    )
    await useModel((request, index) => (times.push(Date.now()), script(request, index)))
    const waits: Wait[] = []
    const { text } = await new Models({ onWait: (wait) => waits.push(wait) }).complete('puppet', REQUEST)
    expect(text).toBe('fine')
    expect(waits.map(({ reason }) => reason.replace('The endpoint "local" ', ''))).toEqual([
      'is limiting the rate',
      'does not answer',
      'is busy',
    ])
    expect(times[1]).toBeGreaterThanOrEqual(times[0] + 80)
  })

  test('Retry-After may be a date', () => {
    const date = new Date(Date.now() + 1_000_000).toUTCString()
    expect(retryAfter(new Headers({ 'retry-after': date }))).toBeCloseTo(1000, -3)
    expect(retryAfter(new Headers({ 'retry-after': 'soon' }))).toBeUndefined()
  })

  test('cancelling ends a wait', async () => {
    await useModel(inTurn(refusal(429, 'Slow', {}, { 'retry-after': '3000' })))
    const cancel = new AbortController()
    const models = new Models({ signal: cancel.signal, onWait: () => setImmediate(() => cancel.abort()) })
    expect((await failure(models)).name).toBe('AbortError')
  })

  test('a key that cannot go in a header is refused without being shown', async () => {
    await useModel(inTurn('fine'))
    vi.stubEnv('SCRIPTED_KEY', 'sk-secret\nvalue')
    expect((await failure()).message).toMatch(/^SCRIPTED_KEY is empty, or holds a space/)
  })
})

test('a reply that cannot be used is asked for again, with the reason', async () => {
  const server = await useModel(
    inTurn({ content: null }, `no ${KEY}`, { content: [{ type: 'text', text: '<think>no</think>42' }] }),
  )
  const read = ({ text }: { text: string }) => {
    if (text !== '42') throw new UnreadableReply('Give a number.')
    return 42
  }
  expect(await new Models().ask('puppet', REQUEST, read)).toBe(42)
  expect(server.requests[2].body.messages.slice(2).map(({ content }: any) => content)).toEqual([
    '(no reply)',
    expect.stringContaining('It was empty.'),
    'no [key]',
    expect.stringContaining('Give a number.'),
  ])
  server.script = inTurn('never')
  await expect(new Models().ask('puppet', REQUEST, read)).rejects.toThrow(/no usable reply in 3 attempts/)
})

test('the connection test reports a working model, and one whose server has stopped', async () => {
  const server = await useModel(inTurn('{"ready": true}'))
  expect(await testModel('puppet')).toEqual({ works: true, findings: [expect.stringMatching(/^It replied/)] })
  await server.close()
  expect(await testModel('puppet')).toEqual({
    works: false,
    findings: [expect.stringMatching(/cannot be reached/)],
  })
})
