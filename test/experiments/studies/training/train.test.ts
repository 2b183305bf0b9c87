import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { SHIPPED } from '../../../../engine/games/commitment/agents/learned/weights'
import { shelfOf } from '../../../../experiments/run/shelf'
import { planSweep } from '../../../../experiments/spec/plan'
import { parseSpec } from '../../../../experiments/spec/spec'
import { Store } from '../../../../experiments/store/database'
import { tasksOf } from '../../../../experiments/studies/training/tasks'
import { train } from '../../../../experiments/studies/training/train'
import { parley } from '../../../support/cli'
import { scratchFolder, scratchStorePath } from '../../../support/folder'
import { refusal } from '../../../support/refusal'

const folder = scratchFolder()
const shelf = shelfOf(Store.open(':memory:'), folder)
const plan = (spec: object) => planSweep('test', parseSpec(spec, shelf), shelf)
const SMALL = { generate: { players: 4, actions: 1, goals: 6 } }

function write(name: string, content: unknown) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content))
  return join(folder, name)
}

describe('training', () => {
  const fit = (games: object, count: number, seed = 0) =>
    train({ tasks: tasksOf([plan({ games })]), seed, games: count, fallback: SHIPPED.networks })

  test('gives the same weights from the same seed, and others from another', async () => {
    const first = await fit(SMALL, 20)
    expect(await fit(SMALL, 20)).toEqual(first)
    expect((await fit(SMALL, 20, 1)).networks).not.toEqual(first.networks)
  })

  test('learns to foretell exact play far better than a coin', async () => {
    expect((await fit(SMALL, 300)).error).toBeLessThan(0.25 / 3)
  })

  test('refines the shipped weights by self-play where no game can be solved', async () => {
    const { networks } = await fit({ generate: { players: 6, actions: 4 } }, 80)
    expect(networks[0]).toEqual(SHIPPED.networks[0])
    expect(networks[1]).not.toEqual(SHIPPED.networks[1])
  })

  test('refuses a spec of bargaining games', () => {
    expect(refusal(() => tasksOf([plan({ games: { game: 'company_car' } })]))).toMatch(
      /Only commitment games/,
    )
  })
})

describe('a file of weights', () => {
  const planWith = (weights: string) => plan({ games: SMALL, agents: { use: 'learned', weights } })
  const mine = { ...SHIPPED, name: 'mine' }

  test("is part of an episode's key by its content, and not by its path or layout", () => {
    const [{ key, axes }] = planWith(write('a.json', mine)).cells
    write('b.json', `\ufeff${JSON.stringify(mine, null, 2).replaceAll('\n', '\r\n')}`)
    expect(planWith('b.json').cells[0].key).toBe(key)
    expect(planWith(write('a.json', { ...mine, networks: mine.networks.slice(1) })).cells[0].key).not.toBe(
      key,
    )
    expect(axes.weights).toMatch(/^mine#[0-9a-f]{8}$/)
  })

  test('stays in the stored spec when the file is gone', () => {
    const { spec, cells } = planWith(write('a.json', mine))
    write('a.json', '')
    expect(plan(spec).cells[0].key).toBe(cells[0].key)
  })

  test.each([
    ['no such file', () => 'absent.json'],
    ['not a file of weights', () => write('game.json', { players: [] })],
    ['do not fit together', () => write('short.json', { ...mine, networks: [[[[1, 2]]]] })],
    ['Expected a number', () => write('text.json', { ...mine, networks: [[[['x']]]] })],
    ['version 1 files', () => write('later.json', { ...mine, version: 2 })],
  ])('is refused with "%s"', (cause, path) => {
    expect(refusal(() => planWith(path()))).toMatch(new RegExp(`weights: .*\\.json: .*${cause}`))
  })
})

describe('parley train', () => {
  test('writes the weights that its spec is waiting for', async () => {
    const out = join(folder, 'river.json')
    const spec = write('use.yaml', {
      games: SMALL,
      agents: { use: 'learned', weights: ['shipped', 'river.json'] },
    })
    const trained = await parley(['train', spec, '--games', '20', '--out', out])
    expect(trained).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('Trained in') })
    expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject({ version: 1, name: 'river' })
    const { code, stdout } = await parley(['run', spec, '--workers', '1', '--db', scratchStorePath()])
    expect([code, stdout]).toEqual([0, expect.stringMatching(/learned weights=river#/)])
  }, 60_000)

  test('does not write over its spec', async () => {
    const spec = write('regime.json', { games: SMALL })
    const { code, stderr } = await parley(['train', spec, '--games', '10', '--out', spec])
    expect([code, stderr]).toEqual([2, expect.stringContaining('--out: This is the spec itself')])
  })

  test('refuses a folder that is missing before it trains', async () => {
    const { code, stderr } = await parley(['train', '--out', join(folder, 'absent', 'w.json')])
    expect([code, stderr]).toEqual([2, expect.stringContaining('--out: The folder')])
  })
})
