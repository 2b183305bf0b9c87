import { describe, expect, test, vi } from 'vitest'
import { changeSettings } from '../../../experiments/agents/settings'
import { parseEpisodeText } from '../../../experiments/formats/episode'
import { forecast } from '../../../experiments/run/forecast'
import { Store } from '../../../experiments/store/database'
import { loadEpisode } from '../../../experiments/store/episodes'
import { deleteSweep, listSweeps } from '../../../experiments/store/sweeps'
import { makeEpisodeFile, transcribe } from '../../support/play'
import { inTurn, refusal } from '../../support/scripted-server'
import { KEY, useModel, useSettings } from '../../support/settings'
import { callsOf, storeWith } from '../../support/store'
import { plan } from '../run/helpers'
import { RIVER, rowsOf, stall } from './helpers'

const river = (more = {}) => ({ games: [{ game: RIVER }], agents: ['puppet'], rounds: 1, budget: 1, ...more })
const car = (more = {}) => ({ games: [{ game: 'company_car' }], agents: ['puppet'], ...more })
const TRADE = '{"partner": "delta", "give": ["Limit dams"], "ask": "Delta: pay"}'

describe('in a commitment game', () => {
  test("an offer needs its partner's consent", async () => {
    const server = await useModel(
      inTurn(
        TRADE,
        '{"accept": false}',
        '{"partner": "Upland", "give": ["pay"], "ask": ["limit dams"]}',
        '{"accept": true}',
      ),
    )
    const [row] = rowsOf(await storeWith(river()))
    expect(row).toMatchObject({
      payoffs: [4, 10],
      rejections: 1,
      deals: 1,
      model: 'script-1',
      temperature: 1,
    })
    expect(row).toMatchObject({ model_calls: 4, prompt_tokens: 400, reply_tokens: 40, forfeits: 0 })
    const [system, user] = server.requests[1].body.messages.map(({ content }: any) => content)
    expect(system).toMatch(/Utilities: Upland 4, Delta 10[^]*Delta is thirsty[^]*You are Delta/)
    expect(system + user).not.toMatch(/floods|\{\{/)
    expect(user).toContain('Upland would commit: "limit dams"')
  })

  test('failed replies are counted by kind, and read as forfeits even in an exported file', async () => {
    const overBudget = '{"partner": "Upland", "give": ["limit dams", "share data"], "ask": []}'
    const cut = { content: '{"partner": "Delta", "give": ["limit', finish: 'length' }
    const server = await useModel(
      inTurn('', cut, overBudget, '{"partner": "Upland", "give": ["pay"], "ask": []}', 'Hmm.'),
    )
    const played = await storeWith(river())
    const [row] = rowsOf(played)
    expect(row).toMatchObject({
      empty_replies: 1,
      cut_off_replies: 1,
      illegal_replies: 1,
      unreadable_replies: 3,
    })
    expect(row).toMatchObject({ forfeits: 2, rejections: 0, deals: 0, payoffs: [0, 0] })
    expect(callsOf(played.store, row.episode, 0).at(-1)?.reason).toBe('Upland would exceed the budget of 1.')
    await server.close()
    useSettings()
    const file = JSON.stringify(makeEpisodeFile(loadEpisode(played.store, row.episode)))
    const text = transcribe(await parseEpisodeText(file, 'episode.json'))
    expect(text).toMatch(/Upland forfeits: no usable reply[^]*Delta offers Upland.*no usable answer/)
    expect(text).not.toMatch(/pass|rejected/)
  })
})

describe('in a bargaining game', () => {
  test("each failed reply is an invalid attempt, and a prompt holds nothing of the other side's", async () => {
    const server = await useModel(
      inTurn('', '{"type": "offer", "price": 5}', 'Offer: {type: offer, price: 40k}', '{"type": "accept"}'),
    )
    const played = await storeWith(car({ opener: 'A' }))
    const [row] = rowsOf(played)
    expect(row).toMatchObject({
      payoffs: [42000, 40000],
      invalid_attempts_a: 2,
      invalid_illegal_terms: 1,
      empty_replies: 1,
    })
    expect(callsOf(played.store, row.episode).map(({ turn, seat }) => `${turn} ${seat}`)).toEqual([
      '0 buyer',
      '1 buyer',
      '2 buyer',
      '3 seller',
    ])
    const prompt = JSON.stringify(server.requests[0].body.messages)
    expect(prompt).toContain('41,000')
    expect(prompt).not.toMatch(/39,?000|36,?000|buyer|seller|\{\{/i)
  })

  test('an illegal reply is recorded as what the model said, and never as what it thought', async () => {
    const thinking = '<think>Perhaps {"type": "offer", "price": 40000}.</think>{"type": "offer", "price": 5}'
    await useModel(inTurn(thinking, '{"type": "offer", "price": 39500}', '{"type": "accept"}'))
    expect(rowsOf(await storeWith(car({ opener: 'A' })))).toMatchObject([
      { payoffs: [42500, 39500], invalid_attempts_a: 1, invalid_illegal_terms: 1, illegal_replies: 1 },
    ])
  })

  test("redline's opponent_model needs only the environment", async () => {
    const server = await useModel(inTurn('{"type": "reject", "amount": 120000}'))
    const spec = {
      games: [{ game: 'redline-negotiate', params: { opponent_model: 'claude-haiku-4-5-20251001' } }],
      agents: ['linear'],
    }
    expect(() => plan(spec)).toThrow(/opponent_model.*OPENAI_API_KEY/)
    vi.stubEnv('OPENAI_BASE_URL', server.url)
    expect(rowsOf(await storeWith(spec))).toMatchObject([{ status: 'done', model_calls: 2 }])
    expect(server.requests[0].body.model).toBe('claude-haiku-4-5-20251001')
  })
})

describe('paying once', () => {
  test('a bad key stops the sweep with no episode failed, and resuming repeats no call', async () => {
    const server = await useModel((request, index) =>
      index < 13 ? stall(request) : refusal(401, `Bad ${KEY}`),
    )
    const store = Store.open(':memory:')
    await expect(storeWith(car({ seeds: 3 }), store)).rejects.toThrow(/refused the key/)
    expect(listSweeps(store)).toMatchObject([
      { state: 'interrupted', failed: 0, error: expect.stringContaining('Bad [key]') },
    ])
    const before = server.requests.length
    server.script = stall
    const rows = rowsOf(await storeWith(car({ seeds: 3 }), store))
    expect(rows.map((row) => row.model_calls)).toEqual([10, 10, 10])
    expect(server.requests.length - before).toBe(30 - 13)
  })

  test.each([
    [{ calls: 7 }, /cap of 7 calls/, 7],
    [{ tokens: 300 }, /cap of 300 tokens/, 3],
  ])('the cap %j holds over runs, until it is raised', async (cap, message, calls) => {
    const server = await useModel(stall, { cap, concurrency: 'calls' in cap ? 4 : 1 })
    const store = Store.open(':memory:')
    for (let run = 0; run < 2; run++)
      await expect(storeWith(car({ seeds: 3 }), store)).rejects.toThrow(message)
    expect(server.requests).toHaveLength(calls)
    changeSettings((settings) => (settings.cap = {}))
    await storeWith(car({ seeds: 3 }), store)
    expect(server.requests).toHaveLength(30)
  })

  test('a refused prompt fails its episode, and the sweep goes on', async () => {
    await useModel((request, index) =>
      index === 0 ? refusal(400, 'Over the context length') : stall(request),
    )
    expect(
      rowsOf(await storeWith(river({ seeds: 3 })))
        .map((row) => row.status)
        .sort(),
    ).toEqual(['done', 'done', 'failed'])
  })

  test('repeats are separate samples, and calls go with their sweep', async () => {
    const server = await useModel(stall)
    const { store, sweepId } = await storeWith(river({ repeats: 3 }))
    expect(new Set(server.requests.map(({ body }) => body.seed)).size).toBe(6)
    await storeWith(river({ name: 'sharing' }), store)
    expect(server.requests).toHaveLength(6)
    deleteSweep(store, sweepId)
    expect(store.value('SELECT count(*) FROM calls')).toBe(2)
  })

  test('the estimate is near what is sent', async () => {
    const server = await useModel(stall)
    const estimate = forecast(Store.open(':memory:'), [plan(car({ seeds: 2 }))], 1).models!
    await storeWith(car({ seeds: 2 }))
    const characters = server.requests
      .flatMap(({ body }) => body.messages.map(({ content }: any) => content))
      .join().length
    expect(estimate.calls).toBe(server.requests.length)
    expect(Math.abs(estimate.tokens / (characters / 3.5) - 1)).toBeLessThan(0.25)
  })
})

test("an episode's key holds the model, its sampling and its prompts", async () => {
  const server = await useModel(stall)
  const key = (agent: unknown = 'puppet') => plan(river({ agents: [agent] })).cells[0].key
  const keys = [key(), key({ use: 'puppet', temperature: 0 })]
  changeSettings(({ endpoints }) => (endpoints.local.concurrency = 1))
  expect(key()).toBe(keys[0])
  changeSettings(({ prompts }) => (prompts['commitment.rules'] = 'Be kind, {{you}}.'))
  keys.push(key())
  changeSettings(({ models }) => (models.puppet.id = 'script-2'))
  expect(new Set([...keys, key()]).size).toBe(4)
  await storeWith(river())
  expect(server.requests[0].body.messages[0].content).toBe('Be kind, Upland.')
  expect(() => key('pupet')).toThrow(/Did you mean "puppet"/)
})

test('two sweeps that ask for one episode at once both follow the reply that was stored first', async () => {
  let release!: () => void
  const bothAsked = new Promise<void>((resolve) => (release = resolve))
  const server = await useModel(async (request, index) => {
    if (index > 1) return stall(request)
    if (index === 1) release()
    await bothAsked
    return index === 0 ? TRADE : stall(request)
  })
  const store = Store.open(':memory:')
  const [played] = await Promise.all(['a', 'b'].map((name) => storeWith(river({ name }), store)))
  const [{ episode, model_calls }] = rowsOf(played)
  const calls = callsOf(store, episode)
  const prompts = (messages: any[]) => JSON.stringify(messages)
  expect(calls).toHaveLength(model_calls)
  expect(new Set(server.requests.map(({ body }) => prompts(body.messages)))).toEqual(
    new Set(calls.map(({ messages }) => prompts(messages))),
  )
})
