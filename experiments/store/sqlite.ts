import { createRequire } from 'node:module'
import type Sqlite from 'better-sqlite3'
import { messageOf } from '../../engine/input/errors'

/** better-sqlite3 13 needs N-API 10, and crashes older Nodes, which get version 12 under an alias. */
export function connect(path: string, options: Sqlite.Options): Sqlite.Database {
  const require = createRequire(import.meta.url)
  const current = Number(process.versions.napi) >= 10
  let Database: typeof Sqlite
  try {
    Database = require(current ? 'better-sqlite3' : 'better-sqlite3-node20') as typeof Sqlite
    // The native part loads only with the first connection.
    new Database(':memory:').close()
  } catch (cause) {
    const cure = current
      ? 'On Linux it needs glibc 2.34 or later.'
      : 'Install Node 22.14 or later, then run "npm ci" again.'
    throw new Error(
      `SQLite did not load under Node ${process.versions.node} (${messageOf(cause).split('\n')[0]}). ${cure}`,
      { cause },
    )
  }
  return new Database(path, options)
}
