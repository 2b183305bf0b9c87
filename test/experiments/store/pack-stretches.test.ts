// A large pack is checked in stretches by helpers, which must come to what one checker would.
import { readFileSync, writeFileSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import { beforeAll, expect, test } from 'vitest'
import { Store } from '../../../experiments/store/database'
import { PackChecker } from '../../../experiments/store/packs/checker'
import { importPack } from '../../../experiments/store/packs/import'
import { checkStretch, type Helpers } from '../../../experiments/store/packs/stretch'
import { listSweeps } from '../../../experiments/store/sweeps'
import { linesOf, packOf } from '../../support/packs'
import { failing, storeWith } from '../../support/store'
import { TINY_GAMES } from '../run/helpers'

/** Each stretch gets a new checker, which knows only what a thread would be sent. */
function helpersHere(stretchBytes: number) {
  const helpers = {
    stretches: 0,
    capacity: 1,
    stretchBytes,
    async check(declared, stretch) {
      helpers.stretches++
      return checkStretch(new PackChecker(structuredClone(declared)), structuredClone(stretch))
    },
    close: async () => {},
  } satisfies Helpers & { stretches: number }
  return helpers
}

/** The sweep as it would be packed again, or else why it was refused. */
async function outcome(pack: string, helpers?: Helpers) {
  const store = Store.open(':memory:')
  try {
    return { ...(await importPack(store, pack, { helpers })), lines: linesOf({ store, sweepId: 1 }) }
  } catch (error) {
    return { error: String(error), sweeps: listSweeps(store) }
  }
}

let original: any[]
beforeAll(async () => {
  const spec = { games: [...TINY_GAMES, { game: 'poison-pill' }], seeds: 8 }
  const executor = failing(({ seed }) => seed === 3)
  original = linesOf(await storeWith(spec, undefined, executor))
})

test.each([1, 700])('stretches of %i bytes give the whole sweep', async (bytes) => {
  const helpers = helpersHere(bytes)
  expect(await outcome(packOf(original), helpers)).toEqual({
    name: 'test',
    added: 48,
    skipped: 0,
    lines: original,
  })
  expect(helpers.stretches).toBeGreaterThan(5)
})

/** The place of the nth line of a kind, from the end. */
const placeOf = (lines: any[], kind: string, nth: number) =>
  lines.flatMap((line, place) => (kind in line ? place : [])).at(-nth)!
const episode = (lines: any[], nth: number) => lines[placeOf(lines, 'episode', nth)].episode

test.each<[string, (lines: any[]) => unknown]>([
  ['do not finish', (lines) => episode(lines, 10).result.moves.pop()],
  ['do not finish', (lines) => episode(lines, 1).result.moves.pop()],
  ['Turn 1', (lines) => [20, 5].map((nth, i) => (episode(lines, nth).result.moves[i] = [1, 1, 99]))],
  ['utilities.P0', (lines) => (lines[placeOf(lines, 'game', 3)].game.goals[0].utilities.P0 = 1e13)],
  ['cut short', (lines) => lines.splice(placeOf(lines, 'episode', 10), 1)],
  ['cut short', (lines) => lines.pop()],
  ['cut short', (lines) => lines.push(lines.at(-2), lines.at(-2))],
  ['cut short', (lines) => (lines[placeOf(lines, 'episode', 10)].cell = {})],
  ['cut short', (lines) => (episode(lines, 10).cell = 6)],
  ['Unknown key', (lines) => (lines[placeOf(lines, 'episode', 10)] = { episodes: {} })],
])('a fault is refused in the same words and at the same line: %s (%#)', async (cause, edit) => {
  const lines = structuredClone(original)
  edit(lines)
  const [pack, helpers] = [packOf(lines), helpersHere(1)]
  const alone = await outcome(pack)
  expect(alone).toEqual({ error: expect.stringContaining(cause), sweeps: [] })
  expect(await outcome(pack, helpers)).toEqual(alone)
  expect(helpers.stretches).toBeGreaterThan(5)
})

test('a cell that is declared late, and a line that is spaced otherwise, are still read', async () => {
  const lines = structuredClone(original)
  const twin = structuredClone(lines[placeOf(lines, 'cell', 6)])
  twin.cell.setup.settings.rounds++
  twin.cell.axes.rounds++
  lines.splice(placeOf(lines, 'episode', 10), 0, twin, { episode: { cell: 6, seed: 0, repeat: 0 } })
  lines.at(-1).end += 2
  const [late, spaced] = [packOf(lines), packOf(original)]
  const text = gunzipSync(readFileSync(spaced)).toString().split('\n')
  text[placeOf(original, 'game', 3)] = ` ${text[placeOf(original, 'game', 3)]}`
  writeFileSync(spaced, gzipSync(text.join('\n')))
  for (const pack of [late, spaced]) {
    const alone = await outcome(pack)
    expect(alone).toMatchObject({ added: 48 })
    expect(await outcome(pack, helpersHere(1))).toEqual(alone)
  }
})

test('a helper that dies leaves nothing behind', async () => {
  const helpers = helpersHere(1)
  const check: Helpers['check'] = async (...given) =>
    helpers.stretches < 20 ? helpers.check(...given) : { fault: 'out of memory' }
  expect(await outcome(packOf(original), { ...helpers, check })).toEqual({
    error: expect.stringContaining('could not be checked (out of memory)'),
    sweeps: [],
  })
})
