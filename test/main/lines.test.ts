// External agents in branches and in games against people, through the page's API.
import { readFileSync, writeFileSync } from 'node:fs'
import { mapValues } from 'es-toolkit'
import { expect, onTestFinished, test } from 'vitest'
import { PERSON } from '../../engine/core/lineup'
import { range } from '../../engine/input/numbers'
import { fileWith, stall } from '../experiments/agents/helpers'
import { parley } from '../support/cli'
import { scratchStorePath } from '../support/folder'
import { playOn } from '../support/play'
import { serve } from '../support/processes'
import { inTurn } from '../support/scripted-server'
import { useModel, useSettings } from '../support/settings'

const PATIENTLY = { timeout: 60_000 }

async function start(name: string, seats: Record<string, string>, settings = {}) {
  const db = scratchStorePath()
  const server = await serve(db)
  onTestFinished(() => void server.stop())
  const { family } = await server.call('loadGame', { name })
  const own = await server.call('ownAgents', { family })
  const agent = (use: string) => own.find((one: any) => one.name === use)?.setup ?? { use }
  const { others, ...named } = mapValues(seats, agent)
  const key = await server.call('startGame', {
    name,
    settings,
    lineup: { agent: others, seats: named },
    seed: 0,
  })
  const line = { key, branch: null as number | null }
  const trunk = async () => (await server.call('episode', { key })).trunk
  async function follow() {
    for (;;) {
      const news = await server.call('followLine', line)
      if (!news.playing) return news
    }
  }
  return {
    ...{ db, server, line, agent, trunk, follow },
    playLine: () => server.call('playLine', line).then(follow),
    /** As the page does for a person. */
    move: async (move: object) =>
      server.call('extendLine', { ...line, line: { ...(await playOn(await trunk(), move)), handovers: [] } }),
  }
}

test('a model stops at the cap with its moves kept, and goes on under a higher one without paying twice', async () => {
  const model = await useModel((request, index) => (index === 2 ? 'Hm.' : stall(request)), {
    cap: { calls: 3 },
  })
  const game = await start('company_car', { others: 'puppet' })
  const capped = await game.playLine()
  expect(capped.fault).toMatch(/The cap of 3 calls is reached.*the game can resume/)
  expect(capped.moves).toEqual([{ type: 'reject' }, { type: 'reject' }])
  expect((await game.playLine()).fault).toMatch(/cap of 3 calls/)
  expect(model.requests).toHaveLength(3)

  await game.server.call('saveCap', {})
  const { moves, fault } = await game.playLine()
  expect([fault, moves.length, moves[2]]).toEqual([undefined, 11, '(Unreadable reply) Hm.'])
  expect(model.requests).toHaveLength(11)
  const calls = JSON.parse(
    (await parley(['replay', game.line.key, '--calls', '--json', '--db', game.db])).stdout,
  )
  expect(calls.map(({ number, turn }: any) => [number, turn])).toEqual(range(11).map((n) => [n, n]))
  expect((await game.trunk()).over).toBe(true)
})

test('stopping ends a call that hangs, and keeps the moves before it', async () => {
  const model = await useModel((request, index) => (index === 1 ? new Promise(() => {}) : stall(request)))
  const game = await start('company_car', { others: 'puppet' })
  const followed = game.playLine()
  await expect.poll(() => model.requests.length, PATIENTLY).toBe(2)
  await game.server.call('stopLine', game.line)
  expect(await followed).toMatchObject({ moves: [{ type: 'reject' }], playing: false })
  expect((await game.playLine()).moves).toHaveLength(10)
})

test('a model that takes over after an invalid attempt has only the attempts that are left', async () => {
  const model = await useModel(inTurn('Hm.'))
  const game = await start('company_car', { others: 'person' }, { turn_order: 'fixed' })
  const handovers = [{ after: 1, agent: PERSON, seats: { buyer: game.agent('puppet') } }]
  game.line.branch = await game.server.call('addBranch', {
    ...game.line,
    name: 'b',
    fork: 1,
    line: { moves: ['?'], handovers, pending: null },
  })
  expect((await game.playLine()).moves).toEqual(['?', '(Unreadable reply) Hm.', '(Unreadable reply) Hm.'])
  expect(model.requests).toHaveLength(2)
  const callsAt = async (branch: number | null) =>
    (await game.server.call('modelCalls', { ...game.line, branch, turn: 2 })).length
  expect([await callsAt(game.line.branch), await callsAt(null)]).toEqual([1, 0])
})

test("one process of a program sees a person's game from its start to its end, and learns only its own payoff", async () => {
  const log = fileWith('heard.txt', '')
  const program = fileWith(
    'offers.cjs',
    `require('readline').createInterface(process.stdin).on('line', (line) => {
      const { id, type, payoffs } = JSON.parse(line)
      if (type !== 'hello') require('fs').appendFileSync(${JSON.stringify(log)}, JSON.stringify([process.pid, type, payoffs]) + '\\n')
      console.log(JSON.stringify({ id, protocol: 1, version: '1', move: { type: 'offer', price: 40000 } }))
    })`,
  )
  useSettings({ agents: { firm: { command: [process.execPath, program], folder: '.' } } })
  const game = await start('company_car', { buyer: 'person', others: 'firm' }, { turn_order: 'fixed' })
  for (const move of [{ type: 'noop' }, { type: 'noop' }, { type: 'accept' }]) {
    await game.move(move)
    expect((await game.playLine()).fault).toBeUndefined()
  }
  const heard = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const [[pid]] = heard
  expect(heard).toEqual([
    [pid, 'start', null],
    [pid, 'move', null],
    [pid, 'move', null],
    [pid, 'end', [null, 40_000]],
  ])
})

test('a lens file makes a person an offer, and says so once its file has changed', async () => {
  const source = readFileSync('examples/fading-hope.ts', 'utf8')
  const lens = fileWith('lens.ts', source)
  useSettings({ agents: { mine: { lens } } })
  const game = await start('poison-pill', { Fishers: 'person', others: 'mine' })
  expect(await game.playLine()).toMatchObject({ moves: [], pending: { partner: 1 } })
  await game.move({ accept: false })
  await game.move({ partner: 1, actions: [] })
  writeFileSync(lens, `${source}\n// Edited.`)
  expect((await game.playLine()).fault).toMatch(/The file of "mine" has changed since it was seated/)
})

test('a line that nobody follows any more stops by itself', async () => {
  let hungUp = false
  const model = await useModel(({ closed }) => closed.then(() => ((hungUp = true), '')))
  const game = await start('company_car', { others: 'puppet' })
  await game.server.call('playLine', game.line)
  while (model.requests.length === 0) await game.server.call('followLine', game.line)
  await expect.poll(() => hungUp, PATIENTLY).toBe(true)
})

test('a model that takes over a seat gets none of the replies of the one before it, and none of its moves', async () => {
  let resolve = () => {}
  const reseated = new Promise<void>((done) => (resolve = done))
  const model = await useModel(
    (_, index) =>
      index === 0
        ? 'Hm.'
        : index === 1
          ? reseated.then(() => '{"give": [], "ask": []}')
          : '{"give": [], "ask": []}',
    { models: { puppet: { id: 'one', endpoint: 'local' }, other: { id: 'two', endpoint: 'local' } } },
  )
  const game = await start('poison-pill', { Port: 'puppet', others: 'person' })
  const followed = game.playLine()
  await expect.poll(() => model.requests.length, PATIENTLY).toBe(2)
  const seat = (use: string) => [{ after: 0, agent: PERSON, seats: { Port: game.agent(use) } }]
  await game.server.call('extendLine', {
    ...game.line,
    line: { moves: [], pending: null, handovers: seat('other') },
  })
  resolve()
  expect(await followed).toMatchObject({ moves: [], fault: expect.stringContaining('seats were changed') })

  const { moves } = await game.playLine()
  expect(model.requests.slice(2).map(({ body }) => [body.model, body.messages.length])).toEqual([['two', 2]])
  const recredited = game.server.call('extendLine', {
    ...game.line,
    line: { moves, pending: null, handovers: seat('puppet') },
  })
  await expect(recredited).rejects.toThrow('moved on in another window')
})

test('a policy plays against a person, from the arrays of training', async () => {
  const policy = `
    require('readline').createInterface(process.stdin).on('line', (line) => {
      const { id, type, mask } = JSON.parse(line)
      const hello = { protocol: 1, version: '1', policy: { encoding: 1 } }
      console.log(JSON.stringify({ id, ...(type === 'hello' ? hello : { action: mask?.lastIndexOf(1) }) }))
    })`
  useSettings({
    agents: { eager: { command: [process.execPath, fileWith('eager.cjs', policy)], folder: '.' } },
  })
  const game = await start('company_car', { buyer: 'person', others: 'eager' }, { opener: 'B' })
  // From its BATNA of 39,000, the highest step that is allowed at each power of ten.
  expect((await game.playLine()).moves).toEqual([{ type: 'offer', price: 100_000 }])
  await game.move({ type: 'accept' })
  expect((await game.trunk()).over).toBe(true)
})
