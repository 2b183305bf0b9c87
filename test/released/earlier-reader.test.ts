// The store of Parley 0.1.0 has a model sweep that stopped at its cap, and others that are complete.
import { join, resolve } from 'node:path'
import { parse } from 'csv-parse/sync'
import { expect, onTestFinished, test } from 'vitest'
import { FIXTURES, openWorkspace } from './workspace'

async function releasedStore() {
  const workspace = await openWorkspace(resolve('.'), join(FIXTURES, '0.1.0'), 'released.db')
  onTestFinished(() => workspace.close())
  return workspace
}

test('a sweep begun under the earlier reader says so, with the cost, and calls nothing until it is told to', async () => {
  const { attempt, run, rows, call, json, model } = await releasedStore()
  const before = await rows('capped')
  const { code, stderr } = await attempt('run capped')
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/read by another rule[^]*About 12 model calls[^]*--play-again/),
  ])
  const { id } = (await call('listSweeps')).find(({ name }: any) => name === 'capped')
  await expect(call('startSweep', { id })).rejects.toThrow(
    /read by another rule.*2 episodes. About 12 model calls/,
  )
  expect(model.requests).toEqual([])

  await run('capped --play-again')
  const after = await rows('capped')
  expect(after.slice(0, before.length)).toMatchObject(before)
  expect(after.slice(before.length).map(({ status, replyRule }) => `${status} ${replyRule}`)).toEqual([
    'done one-move',
    'done one-move',
  ])
  expect((await json('list --json')).find(({ name }: any) => name === 'capped').state).toBe('complete')
  await run('capped')
})

test('it still says so after another model has joined the sweep', async () => {
  const { attempt, run, parley, read, write, model } = await releasedStore()
  const { endpoint } = JSON.parse(read('settings.json')).models.puppet
  await parley(`models add other other-1 --endpoint ${endpoint}`)
  write('other.yaml', read('one-model.yaml').replaceAll('puppet', 'other'))
  await run('other.yaml --name capped --play-again')
  const calls = model.requests.length
  const { code, stderr } = await attempt('run one-model.yaml --name capped')
  expect([code, stderr, model.requests.length]).toEqual([
    2,
    expect.stringMatching(/read by another rule/),
    calls,
  ])
})

test('a complete one stays as it is, and when it is played again no mean pools the two readers', async () => {
  const { attempt, run, parley, model } = await releasedStore()
  const { code, stderr } = await attempt('run own-commitment')
  expect([code, stderr, model.requests]).toEqual([
    0,
    expect.stringMatching(/read by another rule[^]*complete as it stands/),
    [],
  ])
  await run('own-commitment --play-again')
  const means = await parley('report own-commitment --metric welfare --by game --format csv')
  expect(means.split('\n').filter((line) => /puppet/.test(line) && /River treaty/.test(line))).toHaveLength(2)
})

test("nor does the mean of a model's opponent", async () => {
  const { run, parley } = await releasedStore()
  await run('own-bargaining --play-again')
  const rows = async (view: string) =>
    parse<any>(await parley(`report own-bargaining ${view} --format csv`), { columns: true })
  const means = await rows('--view means --metric agreement_rate --where agent=boulware --by agent')
  expect(means.map(({ reply_reader, n }) => `${reply_reader} ${n}`).sort()).toEqual([
    ' 1',
    'JSON reader 1',
    'prose reader 1',
  ])
  const board = await rows('--view leaderboard --where game=integrative_negotiations')
  expect(board.filter(({ agent }) => agent === 'boulware').map(({ n }) => n)).toEqual(['1', '1', '1'])
})
