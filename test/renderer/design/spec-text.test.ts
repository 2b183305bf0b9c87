import { omit } from 'es-toolkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { faultAt, seedsText, typedSeeds } from '../../../renderer/pages/design/fields'
import { readSpec, spanOf, writeSpec } from '../../../renderer/pages/design/spec-text'

const TEXT = `# For the second chapter
name: pills
games:
  # The small ones
  - generate: {players: 3}
  # The treaty
  - game: sea-treaty
agents: [myopic, upper] # lower is too slow
seeds: 50 # enough
`

const read = (text: string) => readSpec(text) as any

test("a change in the form keeps the user's comments and layout", () => {
  const { data } = read(TEXT)
  expect(writeSpec(TEXT, { ...data, seeds: [1, 2] })).toBe(TEXT.replace('50', '[1, 2]'))
  expect(writeSpec(TEXT, { ...data, agents: ['myopic'] })).toBe(TEXT.replace(', upper', ''))
  expect(writeSpec(TEXT, { ...data, games: data.games.slice(1) })).toContain(
    '# The treaty\n  - game: sea-treaty',
  )
})

test.each<[string, (data: any) => object]>([
  ['a field is cleared', (data) => omit(data, ['seeds'])],
  ['a game is removed', (data) => ({ ...data, games: data.games.slice(1) })],
  [
    'a game is changed as another is added',
    (data) => ({ ...data, games: [{ generate: {} }, data.games[1], {}] }),
  ],
  ['a list becomes one value', (data) => ({ ...data, agents: 'lower' })],
  [
    'an agent is given options',
    (data) => ({ ...data, agents: ['myopic', { use: 'upper', simulations: [1, 2] }] }),
  ],
])('no comment is lost when %s', (_, change) => {
  const changed = change(read(TEXT).data)
  const text = writeSpec(TEXT, changed)
  expect(read(text).data).toEqual(changed)
  expect(text.match(/#.*/g)!.sort()).toEqual(TEXT.match(/#.*/g)!.sort())
})

test('comments stay within a lone entry that becomes a list, and beside anchors', () => {
  const lone = 'games:\n  generate:\n    players: 3 # few\n    goals: 5\n'
  expect(writeSpec(lone, { games: [{ generate: { players: 3, goals: 6 } }] })).toContain('players: 3 # few')
  const tied = 'rounds: &n 3 # short\nseeds: *n # as many\n'
  expect(writeSpec(tied, { rounds: 4, seeds: 3 })).toMatch(/4 # short\nseeds: 3 # as many/)
})

test('changing an anchored value leaves its aliases as they were', () => {
  const text = 'games:\n  - generate: &same {players: 3}\n  - generate: *same\n'
  const changed = { games: [{ generate: { players: 4 } }, { generate: { players: 3 } }] }
  expect(read(writeSpec(text, changed)).data).toEqual(changed)
})

test('whatever the form writes is what the text then says', () => {
  const key = fc.constantFrom('name', 'games', 'agents', 'seeds', '2030', 'true', 'a: b')
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.string(),
      fc.integer(),
      fc.boolean(),
      fc.array(tie('value')),
      fc.dictionary(key, tie('value')),
    ),
  }))
  const spec = fc.dictionary(key, value, { noNullPrototype: true })
  fc.assert(
    fc.property(spec, spec, (first, second) => {
      expect(read(writeSpec(writeSpec(TEXT, first), second)).data).toEqual(second)
    }),
    { seed: 1 },
  )
})

test.each(['name: [open', '- a list', 'a: *nowhere', 'a: &self [*self]', 'seeds: [1,000]'])(
  '%j is a fault, and not a crash',
  (text) => {
    expect(readSpec(text)).toHaveProperty('fault.message')
  },
)

test('a problem is found at its field, in any letter case, and whether or not the list is written out', () => {
  const text = 'Games:\n  generate:\n    Players: many\n'
  const { from, to } = spanOf(read(text).document, ['games', 0, 'generate', 'players'])
  expect(text.slice(from, to)).toBe('Players')

  const problems = [{ path: ['games', 'generate', 'players', 1], message: 'wrong' }]
  expect(faultAt(problems, ['games', 0, 'generate', 'players'])).toBe('wrong')
  expect(faultAt(problems, ['games', 1, 'generate', 'players'])).toBeUndefined()
  expect(faultAt(problems, ['games', 0], (step) => step === 'generate')).toBeUndefined()
})

test.each([
  ['50', 50],
  ['50-99', { from: 50, to: 99 }],
  ['3, 7', [3, 7]],
  ['', undefined],
])('seeds typed as %j are written as the spec has them, and shown again as typed', (text, seeds) => {
  expect(typedSeeds(text)).toEqual(seeds)
  expect(seedsText(seeds)).toBe(text)
})

test.each([
  ['1,000', 1000],
  ['1,000-1,999', { from: 1000, to: 1999 }],
  ['1k', 1000],
  ['3,7', [3, 7]],
  ['1,100', '1,100'],
])('seeds typed as %j are %j', (text, seeds) => expect(typedSeeds(text)).toEqual(seeds))

test('a change in the form keeps a label that looks like a number', () => {
  const text = 'games: [{ game: poison-pill, label: 007, group: 1.10 }]\nseeds: 1\n'
  const games = [{ game: 'poison-pill', label: '007', group: '1.10' }]
  expect(read(writeSpec(text, { ...read(text).data, seeds: 2 })).data).toEqual({ games, seeds: 2 })
})
