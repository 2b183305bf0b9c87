import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { commitment } from '../../engine/games/commitment/family'
import { InputError } from '../../engine/input/errors'
import { importSet } from '../../experiments/run/sets'
import { verifySweep } from '../../experiments/run/verify'
import { PRESETS, presetSpec } from '../../experiments/spec/presets'
import { cellsOf } from '../../experiments/store/cells'
import { Store } from '../../experiments/store/database'
import { createDraft } from '../../experiments/store/drafts'
import { loadEpisode } from '../../experiments/store/episodes'
import { importPack } from '../../experiments/store/packs/import'
import { listSweeps, renameSweep, savePlan, setNotes } from '../../experiments/store/sweeps'
import { inStore, plan, recorder, rowsOf, TINY_GAMES } from '../experiments/run/helpers'
import { parley } from '../support/cli'
import { scratchFolder, scratchStorePath } from '../support/folder'
import { linesOf, packOf } from '../support/packs'
import { inTurn, refusal } from '../support/scripted-server'
import { KEY, useModel, useSettings } from '../support/settings'
import { callsOf, storeWith } from '../support/store'
import { sabotaged, saved, storedRows, sweepIn } from './helpers'

const COMMITMENT = {
  games: [...TINY_GAMES, { game: 'poison-pill' }],
  rules: ['standard', 'published'],
  seeds: 2,
}
const BARGAINING = {
  games: [{ game: 'company_car' }],
  agents: ['boulware', 'linear'],
  seating: 'pairs',
  seeds: 2,
}
const MODEL = { games: [{ game: 'poison-pill' }], agents: ['puppet'], rounds: 1, seeds: 2 }

const empty = () => Store.open(':memory:')
const contents = (store: Store) =>
  store
    .column<string>(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
    .map((table) => store.rows(`SELECT * FROM ${table}`))

async function verdicts(store: Store, sweepId = 1) {
  const found = []
  for await (const verdict of verifySweep(store, sweepId, 1000)) found.push(verdict)
  return found
}

test.each([COMMITMENT, BARGAINING, { games: [{ game: 'redline-negotiate' }], seeds: 2 }])(
  'a pack gives a co-author the same sweep, and nothing more the second time: %#',
  async (spec) => {
    const made = await storeWith(spec)
    setNotes(made.store, made.sweepId, 'For figure 2.')
    const [pack, theirs, rows] = [packOf(linesOf(made)), empty(), rowsOf(made.store, 'test')]
    expect(await importPack(theirs, pack)).toEqual({ name: 'test', added: rows.length, skipped: 0 })
    expect(rowsOf(theirs, 'test')).toEqual(rows)
    expect(linesOf({ store: theirs, sweepId: 1 })).toEqual(linesOf(made))
    expect(await verdicts(theirs)).toMatchObject(rows.map(() => ({ played: true, differences: [] })))

    renameSweep(theirs, 1, 'renamed')
    const before = contents(theirs)
    expect(await importPack(theirs, pack)).toEqual({ name: 'renamed', added: 0, skipped: rows.length })
    expect(contents(theirs)).toEqual(before)
  },
)

test('a sweep that measures the ceiling is verified and imported with it', async () => {
  const { store } = await storeWith({ games: TINY_GAMES, agents: 'myopic', ceiling: true, seeds: 2 })
  expect(await verdicts(store)).toMatchObject([{ differences: [] }, { differences: [] }])
  const [{ key, possible_gain }] = rowsOf(store, 'test')
  const imported = empty()
  await importSet(imported, 'set', [{ fileName: 'a.json', episode: loadEpisode(store, key) }])
  expect(rowsOf(imported, 'set')).toMatchObject([{ possible_gain }])
  store.run('UPDATE metrics SET possible_gain = possible_gain + 1')
  expect((await verdicts(store))[0].differences).toEqual([expect.stringMatching(/^possible_gain is stored/)])
})

test('a pack holds nothing of other sweeps or drafts', async () => {
  const made = await storeWith(BARGAINING)
  const alone = linesOf(made)
  await storeWith({ ...BARGAINING, name: 'private', seeds: 5 }, made.store)
  createDraft(made.store, 'private', '.')
  expect(linesOf(made)).toEqual(alone)
})

test('an unfinished sweep can be resumed by the co-author, and sent back', async () => {
  const made = await storeWith(COMMITMENT)
  const rows = rowsOf(made.store, 'test')
  made.store.run('UPDATE slots SET episode_id = NULL WHERE seed = 1')
  made.store.run('DELETE FROM episodes WHERE seed = 1')
  const [theirs, executor] = [empty(), recorder()]
  await importPack(theirs, packOf(linesOf(made)))
  expect(listSweeps(theirs)).toMatchObject([{ state: 'paused', done: rows.length / 2 }])
  const resumed = await storeWith(COMMITMENT, theirs, executor)
  expect(executor.played).toHaveLength(rows.length / 2)
  expect(await importPack(made.store, packOf(linesOf(resumed)))).toMatchObject({ added: rows.length / 2 })
  expect(rowsOf(made.store, 'test')).toEqual(rows)
})

test('a different sweep of the same name is left alone', async () => {
  const pack = packOf(linesOf(await storeWith(COMMITMENT)))
  const { store } = await storeWith(BARGAINING)
  const own = linesOf({ store, sweepId: 1 })
  await expect(importPack(store, pack, { name: 'test' })).rejects.toThrow(
    'A different sweep is named "test".',
  )
  expect(await importPack(store, pack)).toMatchObject({ name: 'test (2)', taken: 'test' })
  expect(await importPack(store, pack)).toMatchObject({ name: 'test (2)', added: 0 })
  expect(linesOf({ store, sweepId: 1 })).toEqual(own)
})

test('imported sets of two stores do not displace each other', async () => {
  const { store } = await storeWith(COMMITMENT)
  const episode = loadEpisode(store, rowsOf(store, 'test')[0].key)
  const [mine, theirs] = [empty(), empty()]
  await importSet(mine, 'mine', [{ fileName: 'a.json', episode }])
  await importSet(theirs, 'theirs', [{ fileName: 'b.json', episode: { ...episode, origin: 'another' } }])
  const pack = packOf(linesOf({ store: theirs, sweepId: 1 }))
  mine.run(`UPDATE sweeps SET created_at = '2026-01-01T00:00:00.000Z'`)
  expect([await importPack(mine, pack), await importPack(mine, pack)]).toMatchObject([
    { added: 1 },
    { added: 0 },
  ])
  expect(['mine', 'theirs'].map((name) => loadEpisode(mine, rowsOf(mine, name)[0].key).fileName)).toEqual([
    'a.json',
    'b.json',
  ])
  expect(await verdicts(mine, 2)).toMatchObject([{ played: false, differences: [] }])
})

test("a model's calls and failures travel, its key and address do not, and it is verified without the model", async () => {
  const server = await useModel(inTurn(refusal(400, 'Too long.'), 'Hmm.'))
  const made = await storeWith(MODEL)
  const [lines, theirs] = [linesOf(made), empty()]
  for (const secret of [KEY, server.url]) expect(JSON.stringify(lines)).not.toContain(secret)
  useSettings()
  await importPack(theirs, packOf(lines))
  expect(listSweeps(theirs)).toMatchObject([{ done: 1, failed: 1 }])
  expect(rowsOf(theirs, 'test')).toEqual(rowsOf(made.store, 'test'))
  const [{ key, ...verdict }] = await verdicts(theirs)
  expect(verdict).toEqual({ played: false, differences: [] })
  expect(callsOf(theirs, key)).not.toEqual([])
  expect(callsOf(theirs, key)).toEqual(callsOf(made.store, key))
})

describe('a pack is refused whole', () => {
  const last = (lines: any[], kind: string) => lines.findLast((line) => kind in line)[kind]

  test.each<[string, (lines: any[]) => unknown]>([
    ['reads version 1 packs', (lines) => (lines[0].version = 2)],
    ['This is not a pack', (lines) => lines.shift()],
    ['cut short', (lines) => lines.pop()],
    ['cut short', (lines) => lines.splice(-2, 1)],
    ['has no metric', (lines) => (lines[0].metrics[0] = 'x" REAL; --')],
    ['names no file', (lines) => (last(lines, 'spec').spec.games = [{ File: 'notes.yaml' }])],
    ['is not its own', (lines) => (lines.find((line) => line.game).game.name = 'Another')],
    ['do not finish', (lines) => last(lines, 'episode').result.moves.pop()],
    ['Turn 2: This is neither', (lines) => (last(lines, 'episode').result.moves[1] = [1, 2, 0])],
    ['Turn 3: This is neither', (lines) => (last(lines, 'episode').result.moves[2] = '1')],
    ['episode.seed', (lines) => (last(lines, 'episode').seed = -1)],
    ['utilities.P0', (lines) => (last(lines, 'game').goals[0].utilities.P0 = 1e13)],
    ['Turn 1', (lines) => (last(lines, 'episode').result.moves[0] = [1, 1, 99])],
  ])('%s', async (cause, edit) => {
    const lines = linesOf(await storeWith(COMMITMENT))
    edit(lines)
    const theirs = empty()
    const error = await importPack(theirs, packOf(lines)).catch((error) => error)
    expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(cause)])
    expect(contents(theirs)).toEqual(contents(empty()))
  })

  test('once it has been unzipped', async () => {
    const text = gunzipSync(readFileSync(packOf(linesOf(await storeWith(BARGAINING)))))
    await expect(importPack(empty(), saved(text, 'test.parley'))).rejects.toThrow('it has been unzipped')
  })

  test('where it would contradict a stored episode', async () => {
    const made = await storeWith(COMMITMENT)
    const pack = packOf(linesOf(made))
    made.store.run(`UPDATE records SET moves = '[]' WHERE episode_id = 5`)
    const before = contents(made.store)
    await expect(importPack(made.store, pack, { name: 'copy' })).rejects.toThrow('with other moves')
    expect(contents(made.store)).toEqual(before)
  })
})

test('the commands pack, import and verify a sweep, and a killed import leaves nothing', async () => {
  const [mine, theirs, cwd] = [scratchStorePath(), scratchStorePath(), scratchFolder()]
  const { store } = await storeWith({ ...COMMITMENT, name: 'a/b' }, Store.open(mine))
  store.close()
  expect((await parley(['pack', 'a/b', '--db', mine], { cwd })).stdout).toBe(
    'Packed 24 episodes of "a/b" into a-b.parley.\n',
  )
  expect(await parley(['pack', 'a/b', '--out', mine, '--db', mine])).toMatchObject({ code: 2 })
  const pack = join(cwd, 'a-b.parley')
  const cut = await parley(['import', saved(readFileSync(pack).subarray(0, -20), 'cut'), '--db', theirs])
  expect(cut).toMatchObject({ code: 2, stderr: expect.stringContaining('cut short') })
  await parley(['import', pack, '--db', theirs], sabotaged({ killAt: ['INTO records', 20] }))
  expect(sweepIn(theirs)).toBeUndefined()
  expect((await parley(['import', pack, '--db', theirs])).stdout).toBe('Imported 24 episodes into "a/b".\n')
  expect(await parley(['verify', 'a/b', '--sample', '5', '--db', theirs])).toMatchObject({
    code: 0,
    stdout: 'Checked 5 of 24 episodes: no difference.\n',
  })

  const [first, second] = storedRows(theirs, 'a/b')
  inStore(theirs, (store) => {
    const ofKey = 'WHERE episode_id = (SELECT id FROM episodes WHERE key = ?)'
    store.run(`UPDATE metrics SET welfare = welfare + 1 ${ofKey}`, first.key)
    const passes = JSON.parse(second.moves).map((move: any) => (Array.isArray(move) ? move[0] : move))
    store.run(`UPDATE records SET moves = ? ${ofKey}`, JSON.stringify(passes), second.key)
  })
  const { code, stdout } = await parley(['verify', 'a/b', '--db', theirs])
  expect(code).toBe(1)
  for (const part of [
    `${first.key}: welfare is stored as`,
    `${second.key}: The moves differ from turn`,
    '2 differ',
  ])
    expect(stdout).toContain(part)
})

test('a pack that is large enough for threads comes through whole, or else not at all', async () => {
  const lines = linesOf(await storeWith({ games: TINY_GAMES, agents: 'myopic', seeds: 1 }))
  const [{ episode }] = lines.splice(-2)
  for (let seed = 0; seed < 16_000; seed++) lines.push({ episode: { ...episode, seed } })
  lines.push({ end: lines.length })
  const [theirs, out] = [scratchStorePath(), join(scratchFolder(), 'again.parley')]

  const faulty = lines.with(15_000, { episode: { ...episode, result: { ...episode.result, moves: [] } } })
  expect(await parley(['import', packOf(faulty), '--db', theirs])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('line 15001: The moves do not finish the game.'),
  })
  expect(sweepIn(theirs)).toBeUndefined()

  expect(await parley(['import', packOf(lines), '--db', theirs])).toMatchObject({ code: 0 })
  await parley(['pack', 'test', '--out', out, '--db', theirs])
  const [again, given] = [out, packOf(lines)].map((path) => gunzipSync(readFileSync(path)))
  expect([given.length > 3 * 2 ** 20, again.equals(given)]).toEqual([true, true])
})

test.each([
  ...PRESETS.filter(({ needsData }) => !needsData).map(
    (preset) => [preset.name, presetSpec(preset, undefined, 'model:any')] as const,
  ),
  [
    'every agent',
    { games: [{ game: 'poison-pill' }], agents: commitment.spec.agents.map(({ name }) => name) },
  ] as const,
])('the cells of %s keep their keys in a pack', async (_, spec) => {
  const [mine, theirs] = [empty(), empty()]
  const sweepId = savePlan(mine, plan({ ...(spec as object), seeds: 1 }))
  await importPack(theirs, packOf(linesOf({ store: mine, sweepId })))
  expect(cellsOf(theirs, 1)).toEqual(cellsOf(mine, sweepId))
})
