import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parley } from '../support/cli'
import { scratchFolder, scratchStorePath } from '../support/folder'

function saved(data: object) {
  const path = join(scratchFolder(), 'input.json')
  writeFileSync(path, JSON.stringify(data))
  return path
}

test('play --script prints the result under the names of the reference cases', async () => {
  const script = [
    [
      { role: 'seller', attempts: ['?', { type: 'offer', price: 40500 }] },
      { role: 'buyer', attempts: [{ type: 'accept' }] },
    ],
  ]
  const path = saved({ config: { buyer_batna: 43000 }, roles: { buyer: 'p1', seller: 'p2' }, script })
  const { stdout } = await parley(['play', 'company_car', '--script', path, '--json'])
  expect(JSON.parse(stdout)).toMatchObject({
    terms: { price: 40500 },
    surpluses: { buyer: 2500, seller: 1500 },
    winner: 'buyer',
    invalid_attempts: { seller: 1 },
  })
  expect(await parley(['play', 'resource_allocation', '--script', path])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('config.buyer_batna: Unknown key'),
  })
})

test('play --agent takes rounds and params', async () => {
  const { stdout } = await parley([
    'play',
    'redline-negotiate',
    '--agent',
    'hardliner',
    '--rounds',
    '2',
    '--params',
    '{ settlement: accept_reject }',
    '--json',
  ])
  expect(JSON.parse(stdout)).toMatchObject({
    agreement: false,
    negotiation_reward: -1,
    rounds_completed_metric: 2,
  })
})

test('a run ends with its leaderboard, and the report has the whole tournament', async () => {
  const db = ['--db', scratchStorePath()]
  const spec = saved({
    name: 'car',
    games: { game: 'company_car' },
    agents: ['linear', 'boulware'],
    seating: 'pairs',
    seeds: 10,
  })
  expect((await parley(['run', spec, ...db])).stdout).toMatch(/Leaderboard[^]*1 +boulware/)
  const [html, bias] = await Promise.all([
    parley(['report', 'car', '--format', 'html', ...db]),
    parley(['report', 'car', '--view', 'bias', '--format', 'json', ...db]),
  ])
  expect(html.stdout).toMatch(/Leaderboard[^]*<svg[^]*Head to head[^]*<svg[^]*Bias report/)
  expect(JSON.parse(bias.stdout).rows[0]).toMatchObject({ game: 'company_car', test: 'role', episodes: 10 })
  expect(
    await parley(['report', 'car', '--view', 'bias', '--metric', 'utility_surplus', ...db]),
  ).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('--metric changes nothing'),
  })
})
