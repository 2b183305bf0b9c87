// Brings a store's file up to the present format, after taking a backup of it.
import { closeSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs'
import type Sqlite from 'better-sqlite3'
import { InputError } from '../../engine/input/errors'
import { MIGRATIONS } from './migrations'
import { connect } from './sqlite'

/** "Prly", in the file's header. */
const APPLICATION_ID = 0x50726c79

export const backupPath = (path: string, format: number): string => `${path}.format-${format}.backup`

/** 0 for an empty file. Refuses a file that this Parley must not write to. */
export function formatOf(db: Sqlite.Database): number {
  const { owner, format, tables } = db
    .prepare(
      `SELECT application_id AS owner, user_version AS format, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as Record<'owner' | 'format' | 'tables', number>
  if (tables === 0) return 0
  if (owner !== APPLICATION_ID) {
    throw new InputError(
      "This is another program's database, not a Parley store. Name another file.",
      db.name,
    )
  }
  if (format > MIGRATIONS.length) {
    throw new InputError(
      `A newer Parley wrote this store (format ${format}; this one reads up to ${MIGRATIONS.length}). ` +
        'Update Parley, or name another store with --db.',
      db.name,
    )
  }
  return format
}

/** The copy gets its name only once it is whole and on the disk. */
function backUp(path: string, format: number): void {
  const partial = `${backupPath(path, format)}.partial`
  const discard = (): void => [partial, `${partial}-journal`].forEach((file) => rmSync(file, { force: true }))
  // VACUUM cannot run inside the transaction that holds the lock, so it needs a connection of its own.
  const reader = connect(path, {})
  try {
    discard()
    reader.prepare('VACUUM INTO ?').run(partial)
    const copy = openSync(partial, 'r+')
    fsyncSync(copy)
    closeSync(copy)
    renameSync(partial, backupPath(path, format))
  } finally {
    reader.close()
    discard()
  }
}

/** One transaction, so that a kill leaves the old format, and a second process waits and finds nothing to do. */
export function migrate(db: Sqlite.Database): void {
  db.transaction(() => {
    const format = formatOf(db)
    if (format === MIGRATIONS.length) return
    if (format > 0) backUp(db.name, format)
    for (const migration of MIGRATIONS.slice(format)) db.exec(migration)
    db.pragma(`application_id = ${APPLICATION_ID}`)
    db.pragma(`user_version = ${MIGRATIONS.length}`)
  }).immediate()
}
