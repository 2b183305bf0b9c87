import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Store } from '../../../experiments/store/database'
import { MIGRATIONS } from '../../../experiments/store/migrations'
import { connect } from '../../../experiments/store/sqlite'
import { createSweep, listSweeps } from '../../../experiments/store/sweeps'
import { scratchFolder, scratchStorePath } from '../../support/folder'
import { refusal } from '../../support/refusal'
import { inStore } from '../run/helpers'

function execute(path: string, sql: string) {
  const db = connect(path, {})
  db.exec(sql)
  db.close()
}

const pragma = (path: string, name: string) => inStore(path, (store) => store.value(`PRAGMA ${name}`))

test('a new store is made with its folders, in WAL mode and at the latest format', () => {
  const path = join(scratchFolder(), 'not', 'yet', 'parley.db')
  expect([pragma(path, 'journal_mode'), pragma(path, 'user_version')]).toEqual(['wal', MIGRATIONS.length])
})

test('a store of the first format is brought up to date, and keeps its sweeps', () => {
  const path = scratchStorePath()
  execute(
    path,
    `${MIGRATIONS[0]}; PRAGMA user_version = 1; PRAGMA application_id = ${pragma(':memory:', 'application_id')};
     INSERT INTO sweeps (name, family, created_at) VALUES ('old', 'commitment', '2026-01-01')`,
  )
  expect(inStore(path, listSweeps)).toMatchObject([{ name: 'old' }])
  expect(pragma(path, 'user_version')).toBe(MIGRATIONS.length)
})

test.each<[string, (path: string) => void]>([
  [
    'A newer Parley wrote this store',
    (path) => {
      Store.open(path).close()
      execute(path, `PRAGMA user_version = ${MIGRATIONS.length + 1}`)
    },
  ],
  ["This is another program's database", (path) => execute(path, 'CREATE TABLE recipes (name)')],
  ['This file is not a Parley store', (path) => writeFileSync(path, 'name: my sweep\nseeds: 50\n')],
])('a file is refused and left as it was: %s', (message, make) => {
  const path = scratchStorePath()
  make(path)
  const before = readFileSync(path)
  expect(refusal(() => Store.open(path))).toContain(`${path}: ${message}`)
  expect(readFileSync(path).equals(before)).toBe(true)
  expect(existsSync(`${path}-wal`)).toBe(false)
})

test('a folder cannot be a store', () => {
  expect(refusal(() => Store.open(scratchFolder()))).toContain('A store cannot be opened here.')
})

test('a write that fails leaves nothing behind', () => {
  const store = Store.open(':memory:')
  const twice = () => store.write(() => [1, 2].map(() => createSweep(store, 'same', 'commitment')))
  expect(twice).toThrow('UNIQUE')
  expect(listSweeps(store)).toEqual([])
})
