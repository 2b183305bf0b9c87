import { existsSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { range } from '../../engine/input/numbers'
import { Store } from '../../experiments/store/database'
import { draftFrom } from '../../main/api/draft-origins'
import { parley } from '../support/cli'
import { refusal } from '../support/refusal'
import { lastLine, saved } from './helpers'

const capped = { env: { ...process.env, NODE_OPTIONS: '--max-old-space-size=256' } }
const lines = (count: number, line: (i: number) => string) => range(count).map(line).join('\n')
const spec = (more: object) => JSON.stringify({ games: [{ generate: {} }], ...more })
const bomb = (level: (below: string) => string) =>
  `a0: &a0 { x: 1 }\n${lines(30, (i) => `a${i + 1}: &a${i + 1} ${level(`*a${i}`)}`)}`
const game = (players: unknown, goals: unknown) => spec({ games: [{ game: { players, goals } }] })

test.each<[string, () => string, string]>([
  ['deep JSON', () => '['.repeat(10_000_000), 'nested over 64 deep'],
  ['deep YAML', () => `games:\n${'- '.repeat(500_000)}x`, 'nested over 64 deep'],
  ['20 MiB of YAML', () => 'seeds:\n' + '- 1\n'.repeat(5_000_000), 'too long for YAML'],
  ['dense YAML', () => `seeds: [${'1,'.repeat(2_000_000)}]`, 'too long for YAML'],
  ['YAML that is all faults', () => `seeds: [${','.repeat(450_000)}]`, 'Not valid YAML'],
  ['many keys', () => lines(70_000, (i) => `key${i}: 1`), 'Unknown key'],
  ['an alias bomb', () => bomb((below) => `[${below}, ${below}]`), 'over 2,000,000 values'],
  ['a merge bomb', () => bomb((below) => `{ <<: [${below}, ${below}] }`), 'over 2,000,000 values'],
  ['an endless alias', () => 'games: &self [*self]', 'inside its own anchor'],
  ['many aliases', () => `a: &a 1\nb: [${'*a,'.repeat(1001)}]`, 'over 1,000 aliases'],
  ['many values', () => JSON.stringify(Array(60).fill(Array(100_000).fill({}))), 'over 2,000,000 values'],
  ['a long list of seeds', () => spec({ seeds: range(2_000_000) }), 'for seeds give { from, to }'],
  ['a wide range of seeds', () => spec({ seeds: { from: 0, to: 4e9 } }), 'over 5,000,000 episodes'],
  [
    'a wide range of seeds in a tournament',
    () => spec({ games: [{ game: 'company_car' }], seating: 'pairs', seeds: { from: 0, to: 4e9 } }),
    'over 5,000,000 episodes',
  ],
  [
    'many faults',
    () => spec({ games: Array(19).fill({ generate: {}, seeds: Array(100_000).fill('x') }) }),
    'Expected a whole number',
  ],
  [
    'a huge product of axes',
    () =>
      spec({
        games: [
          {
            generate: {
              goals: range(2000).map((i) => i + 1),
              allOrNothing: range(2000).map((i) => i / 2000),
            },
          },
        ],
      }),
    'over 100,000 combinations',
  ],
  [
    'too many players',
    () =>
      game(
        range(100_000).map((i) => ({ name: i })),
        [],
      ),
    'at most 200 players',
  ],
  ['too many actions', () => spec({ games: [{ generate: { players: 200, actions: 200 } }] }), '5,000'],
])('%s is refused within a small heap', async (_, text, cause) => {
  const { code, stderr } = await parley(['run', saved(text(), 'spec.yaml')], capped)
  lastLine(stderr)
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)])
})

test.runIf(existsSync('/dev/zero'))('endless input is refused', async () => {
  const { code, stderr } = await parley(['run', '/dev/zero'], capped)
  expect([code, stderr]).toEqual([2, expect.stringContaining('larger than 20 MiB')])
})

test('a pack that inflates to gigabytes is refused', async () => {
  const pack = Buffer.concat(Array(4000).fill(gzipSync(' '.repeat(2 ** 20))))
  const { code, stderr } = await parley(['import', saved(pack, 'bomb.parley')], capped)
  expect([code, stderr]).toEqual([2, expect.stringContaining('longer than 20 MiB')])
})

test('the editor opens a spec with faults, but none that is past a limit', () => {
  const open = (text: string) =>
    draftFrom(Store.open(':memory:'), { file: { name: 'a.yaml', text: () => text } })
  expect(open('games: [').text).toBe('games: [')
  expect(refusal(() => open('['.repeat(100)))).toContain('a.yaml: Lists and mappings are nested over 64 deep')
})
