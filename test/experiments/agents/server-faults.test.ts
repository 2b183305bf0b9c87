// A row says what was sent, and a server's fault is never play.
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import type { Wait } from '../../../engine/core/models'
import { Connection } from '../../../experiments/agents/connection'
import { Halt } from '../../../experiments/agents/faults'
import { saveEndpoint } from '../../../experiments/agents/manage'
import { Models } from '../../../experiments/agents/models'
import type { Provider } from '../../../experiments/agents/provider'
import { changeSettings } from '../../../experiments/agents/settings'
import { fullReport } from '../../../experiments/reports/digest'
import { supersedingNotices } from '../../../experiments/run/forecast'
import { spentBy } from '../../../experiments/store/calls'
import { withDataset } from '../../../experiments/store/columns'
import { Store } from '../../../experiments/store/database'
import { getSweep, listSweeps } from '../../../experiments/store/sweeps'
import { inTurn, refusal, scriptedServer, type Scripted } from '../../support/scripted-server'
import { useModel, useSettings } from '../../support/settings'
import { storeWith } from '../../support/store'
import { plan } from '../run/helpers'
import { rowsOf, stall } from './helpers'

const ACCEPT = '{"type": "accept"}'
const NOW = { 'retry-after': '0' }
const HELLO = { messages: [{ role: 'user' as const, content: 'Hello.' }] }

/** The model answers the first offer of a built-in buyer. */
const seller = (agent: unknown = 'puppet', more = {}) => ({
  games: [{ game: 'company_car' }],
  agents: ['linear'],
  seating: { seller: agent },
  opener: 'A',
  ...more,
})
const selfPlay = (agent: unknown, more = {}) => ({
  games: [{ game: 'company_car' }],
  agents: [agent],
  ...more,
})

const ok = (body: object): Scripted => ({ status: 200, body })
const said = (message: object, finish_reason = 'stop', more = {}) =>
  ok({ choices: [{ finish_reason, message }], ...more })

describe('what passes is waited out, and leaves no mark on the episode', () => {
  test.each<[string, Scripted]>([
    ['no choices', ok({ choices: [] })],
    ['null for choices', ok({ id: 'a', choices: null })],
    ['a choice with no message', ok({ choices: [{}] })],
    ['a reply that ended in an error', said({ content: ACCEPT.replace('accept', 'reject') }, 'error')],
    ['a limit on tokens per minute', refusal(429, 'Too many tokens this minute.', {}, NOW)],
  ])('%s', async (_, fault) => {
    const server = await useModel(inTurn(fault, ACCEPT))
    expect(rowsOf(await storeWith(seller()))).toMatchObject([
      { closing_round: 1, model_calls: 1, invalid_attempts_b: 0, forfeits: 0 },
    ])
    expect(server.requests).toHaveLength(2)
  })
})

describe('a reply that the model did not finish or give is a failed attempt of its own kind', () => {
  test.each<[string, Scripted, string]>([
    ['a filtered reply', said({ content: ACCEPT }, 'content_filter'), 'filtered_replies'],
    [
      'a filtered prompt',
      refusal(400, 'The prompt triggered a policy.', { code: 'content_filter' }),
      'filtered_replies',
    ],
    ['a flagged prompt', refusal(403, 'Your input was flagged'), 'filtered_replies'],
    ['a refusal', said({ content: null, refusal: ACCEPT }), 'refused_replies'],
    [
      'a spent output budget',
      refusal(400, 'Could not finish the message because max_tokens or model output limit was reached.'),
      'cut_off_replies',
    ],
    [
      'reasoning that ran out',
      said({ content: null, reasoning_content: ACCEPT }, 'length'),
      'cut_off_replies',
    ],
  ])('%s, also when the episode is resumed', async (_, reply, metric) => {
    const server = await useModel(inTurn(reply, refusal(401, 'Bad key')))
    const store = Store.open(':memory:')
    await expect(storeWith(seller(), store)).rejects.toThrow(/refused the key/)
    server.script = stall
    const [row] = rowsOf(await storeWith(seller(), store))
    expect(row).toMatchObject({ [metric]: 1, invalid_attempts_b: 1, unreadable_replies: 0, omitted: null })
    expect(row.closing_round).not.toBe(1)
  })
})

test('an answer filed as reasoning is read, and reasoning with no answer is named', async () => {
  const server = await useModel(inTurn(said({ content: null, reasoning_content: ACCEPT })))
  expect(rowsOf(await storeWith(seller()))).toMatchObject([{ closing_round: 1, forfeits: 0 }])
  server.script = inTurn(said({ content: '', reasoning: `Perhaps ${ACCEPT}, or not.` }))
  expect(rowsOf(await storeWith(seller()))).toMatchObject([
    { status: 'failed', error: expect.stringMatching(/reasoning field/) },
  ])
})

test('reasoning with no answer is paid for, so it counts against the cap, also in a later run', async () => {
  const usage = { prompt_tokens: 400, completion_tokens: 600 }
  const server = await useModel(inTurn(said({ reasoning: 'Hm.' }, 'stop', { usage })))
  changeSettings(({ cap }) => (cap.calls = 3))
  const store = Store.open(':memory:')
  for (let run = 0; run < 2; run++)
    await expect(storeWith(seller('puppet', { seeds: 10 }), store)).rejects.toThrow(/cap of 3 calls/)
  expect(server.requests).toHaveLength(3)
  expect(spentBy(store, { table: 'sweeps', id: listSweeps(store)[0].id }).tokens).toBe(3000)
})

test.each([
  ['a flagged account', refusal(403, 'Your account has been flagged, and is suspended.')],
  ["a firewall's page", { status: 403, body: '<html>Blocked by the content filter.</html>' }],
])('%s stops the sweep, and is no filtered reply', async (_, reply) => {
  await useModel(inTurn(reply))
  await expect(storeWith(seller())).rejects.toThrow(Halt)
})

test('reasoning tokens count, where only the total has them', async () => {
  const usage = { prompt_tokens: 400, completion_tokens: 10, total_tokens: 5410 }
  await useModel(inTurn(said({ content: ACCEPT }, 'stop', { usage })))
  const played = await storeWith(seller())
  expect(rowsOf(played)).toMatchObject([{ reply_tokens: 5010 }])
  expect(spentBy(played.store, { table: 'sweeps', id: played.sweepId }).tokens).toBe(5410)
})

describe('a row says what was sent', () => {
  test('a refused value fails its own cell alone, once, and says how to leave it out', async () => {
    const server = await useModel(
      (request) =>
        request.body.temperature === 0
          ? refusal(400, 'Only the default (1) is supported.', { param: 'temperature' })
          : stall(request),
      { concurrency: 1 },
    )
    const agent = { use: 'puppet', temperature: [0, 1], sendTemperature: [true, false] }
    const rows = rowsOf(await storeWith(selfPlay(agent, { seeds: 3 })))
    expect(rows.map(({ temperature, status }) => `${temperature} ${status}`).sort()).toEqual(
      ['0 failed', '1 done', 'null done'].flatMap((row) => [row, row, row]),
    )
    expect(rows.find(({ error }) => error).error).toMatch(/refuses temperature 0 .*sendTemperature: false/)
    const sent = server.requests.map(({ body }) => body.temperature)
    expect([0, 1, undefined].map((value) => sent.filter((one) => one === value).length)).toEqual([1, 30, 30])
  })

  test('a temperature that is refused at one reasoning effort is still sent at another', async () => {
    await useModel(
      ({ body }) => (body.reasoning_effort === 'none' ? ACCEPT : refusal(400, 'Unsupported: temperature')),
      { concurrency: 1 },
    )
    const agent = { use: 'puppet', temperature: 0.5, reasoningEffort: ['high', 'none'] }
    const rows = rowsOf(await storeWith(selfPlay(agent, { seeds: 2 })))
    expect(new Set(rows.map(({ reasoningEffort, status }) => `${reasoningEffort} ${status}`))).toEqual(
      new Set(['high failed', 'none done']),
    )
  })

  test.each([
    [{ maxTokens: 99_999 }, 'max_tokens is too large: 99999', /sendMaxTokens: false/],
    [
      { reasoningEffort: 'high' },
      'Unrecognized request argument: reasoning_effort',
      /reasoningEffort: default/,
    ],
    [{ extraBody: { top_k: 5 } }, 'Unrecognized request argument: top_k', /extraBody: none/],
    [{ extraBody: { guardrails: [] } }, 'Unrecognized request argument: guardrails', /extraBody: none/],
  ])('%j is never dropped', async (options, message, cure) => {
    const server = await useModel(inTurn(refusal(400, message), ACCEPT))
    expect(rowsOf(await storeWith(seller({ use: 'puppet', ...options })))).toMatchObject([
      { error: expect.stringMatching(cure) },
    ])
    expect(server.requests).toHaveLength(1)
  })

  test('reasoning effort and extra fields are sent, but no field that would make a column untrue', async () => {
    const server = await useModel(stall)
    const [row] = rowsOf(
      await storeWith(selfPlay({ use: 'puppet', reasoningEffort: 'low', extraBody: { top_p: 0.9 } })),
    )
    expect(server.requests[0].body).toMatchObject({ reasoning_effort: 'low', top_p: 0.9 })
    expect(row).toMatchObject({ reasoningEffort: 'low', extraBody: '{"top_p":0.9}' })
    expect(() => plan(selfPlay({ use: 'puppet', extraBody: { temperature: 0 } }))).toThrow(
      /cannot be an extra field/,
    )
  })

  test('what was left out, and who answered, are in exports and in every result', async () => {
    await useModel(({ body }) =>
      'seed' in body
        ? refusal(400, 'Unknown field: seed')
        : said({ content: ACCEPT }, 'stop', { model: 'script-1-0613', provider: 'Acme' }),
    )
    const played = await storeWith(seller())
    expect(rowsOf(played)).toMatchObject([
      { omitted: 'seed', answered_by: 'script-1-0613', provider: 'Acme' },
    ])
    for (const { caveats } of withDataset(played.store, [played.sweepId], fullReport)) {
      expect(caveats).toContain('puppet was answered by script-1-0613 through Acme.')
      expect(caveats).toContain('puppet was asked without seed (1 call), which its server refused.')
    }
  })

  test('a server that read far less than was sent stops the sweep', async () => {
    await useModel(
      inTurn(said({ content: ACCEPT }, 'stop', { usage: { prompt_tokens: 2048, completion_tokens: 5 } })),
    )
    const persona = { name: 'wordy', text: 'You talk a lot. '.repeat(2000) }
    const store = Store.open(':memory:')
    await expect(storeWith(seller({ use: 'puppet', persona }), store)).rejects.toThrow(
      /read only 2,048 tokens.*context of 21,000 tokens.*OLLAMA_CONTEXT_LENGTH/,
    )
    expect(listSweeps(store)).toMatchObject([{ done: 0, failed: 0 }])
  })

  test('so does one that read 8,192 tokens of a list of 12,000 codes, figures and commas', async () => {
    const persona = { name: 'wordy', text: 'A17, Bolivia 5, '.repeat(2000) }
    const reading = async (prompt_tokens: number) => {
      await useModel(
        inTurn(said({ content: ACCEPT }, 'stop', { usage: { prompt_tokens, completion_tokens: 5 } })),
      )
      return storeWith(seller({ use: 'puppet', persona }), Store.open(':memory:'))
    }
    await expect(reading(8192)).rejects.toThrow('read only 8,192 tokens')
    expect(rowsOf(await reading(12_500))).toMatchObject([{ status: 'done' }])
  })
})

describe('one model id at two servers', () => {
  async function moved() {
    const first = await useModel((request, index) => (index < 1 ? ACCEPT : refusal(401, 'Bad key')), {
      concurrency: 1,
    })
    const store = Store.open(':memory:')
    await expect(storeWith(seller('puppet', { seeds: 2, turn_order: 'fixed' }), store)).rejects.toThrow()
    const second = await scriptedServer(inTurn(ACCEPT))
    onTestFinished(() => second.close())
    changeSettings(({ endpoints }) => (endpoints.local.url = second.url))
    return { store, first, second, spec: seller('puppet', { seeds: 2, turn_order: 'fixed' }) }
  }

  test('has separate episodes, and what the first never played leaves the plan', async () => {
    const { store, second, spec } = await moved()
    expect(supersedingNotices(store, [plan(spec)])).toEqual([expect.stringMatching(/played anew/)])
    const played = await storeWith(spec, store)
    expect(second.requests).toHaveLength(2)
    expect(new Set(rowsOf(played).map(({ opponent }) => opponent)).size).toBe(2)
    expect(getSweep(store, played.sweepId)).toMatchObject({ planned: 3, done: 3, state: 'complete' })
  })

  test('unless the second is known as the first', async () => {
    const { store, first, second, spec } = await moved()
    changeSettings(({ endpoints }) => (endpoints.local.knownAs = first.url.replace('http://', '')))
    expect(rowsOf(await storeWith(spec, store))).toHaveLength(2)
    expect(second.requests).toHaveLength(1)
  })
})

describe('the connection', () => {
  test('the timeout covers a reply that drips', async () => {
    await useModel(inTurn({ drip: ' ' }))
    changeSettings(({ endpoints }) => (endpoints.local.timeout = 0.2))
    await expect(new Models({ patient: false }).complete('puppet', HELLO)).rejects.toThrow(/no whole reply/)
  })

  test('a reply without end is refused by its size', async () => {
    await useModel(inTurn({ drip: ' '.repeat(2 ** 21) }))
    await expect(new Models().complete('puppet', HELLO)).rejects.toThrow(/over 16 MB/)
  })

  test("it goes through the environment's proxy, except to this machine", async () => {
    const [proxy, local] = [await useModel(inTurn('proxied')), await scriptedServer(inTurn('direct'))]
    onTestFinished(() => local.close())
    useSettings({
      endpoints: { far: { url: 'http://models.invalid/v1' }, near: { url: local.url } },
      models: { far: { id: 'x', endpoint: 'far' }, near: { id: 'x', endpoint: 'near' } },
    })
    vi.stubEnv('http_proxy', new URL(proxy.url).origin).stubEnv('no_proxy', '')
    const models = new Models({ patient: false })
    expect((await models.complete('far', HELLO)).text).toBe('proxied')
    expect((await models.complete('near', HELLO)).text).toBe('direct')
    expect(proxy.requests.map(({ path }) => path)).toEqual(['http://models.invalid/v1/chat/completions'])
  })

  test('an endpoint that has answered is waited for through a long outage, and one that never has is not', async () => {
    const down = { reason: 'Down', tries: 4, seconds: 0, outage: true as const, error: new Halt('Gone.') }
    let failures = 0
    const provider: Provider = { complete: async () => (failures-- > 0 ? down : ({ text: 'fine' } as never)) }
    const waits: Wait[] = []
    const open = () =>
      new Connection({ concurrency: 1 } as never, provider, { onWait: (wait) => waits.push(wait) })
    const connection = open()
    await connection.complete('x', HELLO)
    failures = 30
    expect((await connection.complete('x', HELLO)).text).toBe('fine')
    expect(waits).toHaveLength(30)
    failures = 30
    await expect(open().complete('x', HELLO)).rejects.toThrow('Gone.')
  })

  test("Azure's own form of address gets a hint", async () => {
    useSettings()
    const url = 'https://mine.openai.azure.com/openai/deployments/gpt/chat/completions?api-version=2024-10-21'
    await expect(saveEndpoint({ name: 'azure', url })).rejects.toThrow(/openai\/v1.*deployment's name/)
  })
})
