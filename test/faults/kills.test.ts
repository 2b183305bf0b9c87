import { copyFileSync, existsSync, readdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { MersenneTwister19937, Random } from 'random-js'
import { expect, test } from 'vitest'
import { range } from '../../engine/input/numbers'
import { summarise } from '../../experiments/analysis/summary'
import { withDataset } from '../../experiments/store/columns'
import { KEEPING } from '../../experiments/store/kept-columns'
import { backupPath } from '../../experiments/store/migrating'
import { MIGRATIONS } from '../../experiments/store/migrations'
import { connect } from '../../experiments/store/sqlite'
import { ask } from '../experiments/analysis/made-up'
import { inStore, TINY_GAMES } from '../experiments/run/helpers'
import { parley, startParley } from '../support/cli'
import { scratchStorePath } from '../support/folder'
import { madeUpSweep } from '../support/made-up-sweep'
import {
  EPISODES,
  expectWhole,
  running,
  sabotaged,
  SPEC,
  storedRows,
  sweepIn,
  unbrokenRows,
  type Moment,
} from './helpers'

const RESULTS = 'INTO (episodes|metrics|records)|UPDATE slots SET episode_id = \\?'
/** The last statement in saving a batch. The first batch of a run is committed by itself. */
const BATCH_SAVED = 'revision \\+ 1 WHERE id = \\? OR'

test('after 50 kills the store is whole, and resuming gives the rows of an unbroken run', async () => {
  const random = new Random(MersenneTwister19937.seed(9))
  const db = scratchStorePath()
  const command = running(SPEC, db)
  const some = (count: number, pattern: string, most: number) =>
    range(count).map((): Moment => [pattern, random.integer(1, most)])
  const moments = [
    ...some(8, 'CREATE TABLE', MIGRATIONS.filter((sql) => sql.includes('CREATE TABLE')).length),
    ...some(12, 'INTO (sweeps|setups|cells|slots|specs)', 70),
    ...random.shuffle([
      ...some(4, 'INTO (setups|leases)', 25),
      ...some(18, RESULTS, 300),
      ...range(8).map((): Moment => [BATCH_SAVED, 2]),
    ]),
  ]
  expect(moments).toHaveLength(50)
  let lifetime = 0
  for (const [index, killAt] of moments.entries()) {
    const start = performance.now()
    const { child, ended } = startParley(command, sabotaged({ killAt }))
    // Every third is killed from outside if that comes first, wherever in its last lifetime that may fall.
    const delay = random.real(0, 1) * lifetime
    const timer = index % 3 === 2 ? setTimeout(() => child.kill('SIGKILL'), delay) : undefined
    const { stderr } = await ended
    clearTimeout(timer)
    if (!timer) lifetime = performance.now() - start
    expect(child.signalCode, stderr).toBe('SIGKILL')
    // On a copy, so that it is the next run that meets what the kill left.
    const copy = scratchStorePath()
    for (const ending of ['', '-wal']) if (existsSync(db + ending)) copyFileSync(db + ending, copy + ending)
    expectWhole(copy)
  }
  const { state, done, planned } = sweepIn(db)
  expect([state, done > 0, done < planned]).toEqual(['interrupted', true, true])

  const orphan = scratchStorePath()
  copyFileSync(db, orphan)
  const exported = await parley(['export', 'test', '--format', 'jsonl', '--db', orphan])
  expect(exported.stdout.trim().split('\n')).toHaveLength(done)
  expect(exported.stderr).toContain('The sweep is interrupted.')
  expect(await parley(['delete', 'test', '--db', orphan])).toMatchObject({ code: 0 })
  expect(sweepIn(orphan)).toBeUndefined()

  expect(await parley(command)).toMatchObject({ code: 0 })
  expect(sweepIn(db)).toMatchObject({ state: 'complete', planned: EPISODES })
  expect(storedRows(db)).toEqual(await unbrokenRows())
}, 1_200_000)

test('a kill while the columns of a large sweep are being kept changes no figure', async () => {
  const db = scratchStorePath()
  const spec = { name: 'test', games: TINY_GAMES, agents: 'myopic', seeds: KEEPING.fewestEpisodes }
  inStore(db, (store) => madeUpSweep(store, spec))
  const figures = () =>
    inStore(db, (store) =>
      withDataset(store, [1], (data) => JSON.stringify(summarise(data, ask(), true).points)),
    )
  const copies = () => inStore(db, (store) => store.column('SELECT whole FROM kept_cells'))
  const fromRows = figures()
  await parley(running(spec, db), sabotaged({ killAt: ['INTO kept_columns', 40] }))
  expectWhole(db)
  expect([copies(), figures()]).toEqual([[0], fromRows])
  expect(await parley(running(spec, db))).toMatchObject({ code: 0 })
  expect([copies(), figures()]).toEqual([[1], fromRows])
})

function oldStore() {
  const path = scratchStorePath()
  connect(path, {})
    .exec(
      `PRAGMA journal_mode = WAL; ${MIGRATIONS[0]}; PRAGMA user_version = 1; PRAGMA application_id = 0x50726c79;
       INSERT INTO sweeps (name, family, created_at) VALUES ('old', 'commitment', '2026-01-01')`,
    )
    .close()
  return path
}

function expectMigrated(db: string) {
  expect([expectWhole(db), expectWhole(backupPath(db, 1))]).toEqual([MIGRATIONS.length, 1])
  expect(readdirSync(dirname(db)).sort()).toEqual(['parley.db', 'parley.db.format-1.backup'])
  const restored = scratchStorePath()
  copyFileSync(backupPath(db, 1), restored)
  expect([sweepIn(db).name, sweepIn(restored).name]).toEqual(['old', 'old'])
}

test('a migration changes nothing before its backup is whole, and survives being killed', async () => {
  const db = oldStore()
  for (const [killAt, isBackedUp] of [
    [['VACUUM', 1], false],
    [['CREATE TABLE', 1], true],
    [['CREATE TABLE', 4], true],
  ] as [Moment, boolean][]) {
    expect(await parley(['list', '--db', db], sabotaged({ killAt }))).toMatchObject({ code: null })
    expect([expectWhole(db), existsSync(backupPath(db, 1))]).toEqual([1, isBackedUp])
  }
  // What a kill in the middle of copying leaves.
  copyFileSync('package.json', `${backupPath(db, 1)}.partial`)
  expect(await parley(['list', '--db', db])).toMatchObject({ code: 0 })
  expectMigrated(db)
})

test('processes that open an old store at once migrate it once', async () => {
  const db = oldStore()
  const results = await Promise.all(range(3).map(() => parley(['list', '--json', '--db', db])))
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(range(3).map(() => [0, '']))
  expectMigrated(db)
})
