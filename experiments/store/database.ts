import { mkdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type Sqlite from 'better-sqlite3'
import envPaths from 'env-paths'
import { InputError } from '../../engine/errors'
import { MIGRATIONS } from './migrations'
import { connect } from './sqlite'

/** "Prly", in the file's header. */
const APPLICATION_ID = 0x50726c79
const BUSY_TIMEOUT_MS = 60_000

export const defaultStorePath = (): string => join(envPaths('parley', { suffix: '' }).data, 'parley.db')

/** A connection to the SQLite file that holds everything. The other modules of this folder are its queries. */
export class Store {
  private readonly statements = new Map<string, Sqlite.Statement>()

  private constructor(
    readonly path: string,
    private readonly db: Sqlite.Database,
  ) {}

  /** Creates the file if need be, and brings it up to date. */
  static open(given: string): Store {
    const path = given === ':memory:' ? given : resolve(given)
    let db: Sqlite.Database | undefined
    try {
      if (path !== ':memory:') mkdirSync(dirname(path), { recursive: true })
      const store = new Store(path, (db = connect(path, { timeout: BUSY_TIMEOUT_MS })))
      store.prepareFile()
      return store
    } catch (error) {
      db?.close()
      throw explainOpening(error, path)
    }
  }

  /** Stands for a file that does not exist, without making it: empty, and refusing any change. */
  static absent(path: string): Store {
    const store = new Store(resolve(path), connect(':memory:', {}))
    store.prepareFile()
    store.db.pragma('query_only = ON')
    return store
  }

  private version(): number {
    const [owner, version] = ['application_id', 'user_version'].map(
      (name) => this.db.pragma(name, { simple: true }) as number,
    )
    if (owner !== APPLICATION_ID && this.value<number>('SELECT count(*) FROM sqlite_schema')! > 0) {
      throw new InputError(
        "This is another program's database, not a Parley store. Name another file.",
        this.path,
      )
    }
    if (version > MIGRATIONS.length) {
      throw new InputError(
        `A newer Parley wrote this store (format ${version}; this one reads up to ${MIGRATIONS.length}). ` +
          'Update Parley, or name another store with --db.',
        this.path,
      )
    }
    return version
  }

  private prepareFile(): void {
    // Checked before anything is written, so that a refused file stays as it was.
    const version = this.read(() => this.version())
    this.useWriteAheadLog()
    this.db.pragma('synchronous = NORMAL')
    this.db.pragma('foreign_keys = ON')
    if (version === MIGRATIONS.length) return
    this.write(() => {
      for (const migration of MIGRATIONS.slice(this.version())) this.db.exec(migration)
      this.db.pragma(`application_id = ${APPLICATION_ID}`)
      this.db.pragma(`user_version = ${MIGRATIONS.length}`)
    })
  }

  /** SQLite skips its own waiting here, so two processes that create a store at once must retry. */
  private useWriteAheadLog(): void {
    for (const giveUpAt = Date.now() + BUSY_TIMEOUT_MS; ;) {
      try {
        return void this.db.pragma('journal_mode = WAL')
      } catch (error) {
        if (codeOf(error) !== 'SQLITE_BUSY' || Date.now() > giveUpAt) throw error
      }
    }
  }

  private prepare(sql: string): Sqlite.Statement {
    let statement = this.statements.get(sql)
    if (!statement) this.statements.set(sql, (statement = this.db.prepare(sql)))
    return statement
  }

  run(sql: string, ...parameters: unknown[]): Sqlite.RunResult {
    return this.prepare(sql).run(...parameters)
  }

  row<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.prepare(sql).get(...parameters) as Row | undefined
  }

  rows<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.prepare(sql).all(...parameters) as Row[]
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    return this.prepare(sql)
      .pluck()
      .get(...parameters) as Value | undefined
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    return this.prepare(sql)
      .pluck()
      .all(...parameters) as Value[]
  }

  /** All or nothing. The lock is taken at once, so that it is waited for and never refused midway. */
  write<Result>(change: () => Result): Result {
    return this.db.transaction(change).immediate()
  }

  /** Sees one state of the store, whatever is written meanwhile. */
  read<Result>(look: () => Result): Result {
    return this.db.transaction(look).deferred()
  }

  close(): void {
    this.db.close()
  }
}

const codeOf = (error: unknown): string => (error as { code?: string }).code ?? ''

function explainOpening(error: unknown, path: string): unknown {
  const code = codeOf(error)
  if (code === 'SQLITE_NOTADB')
    return new InputError('This file is not a Parley store. Name another with --db.', path)
  if (/^(SQLITE_(CANTOPEN|READONLY)|EACCES|EROFS|ENOTDIR|EEXIST|ENOENT)/.test(code)) {
    return new InputError(
      'A store cannot be opened here. Name a file in a writable folder on a local disk.',
      path,
    )
  }
  if (code.startsWith('SQLITE_CORRUPT'))
    return new Error(`${path}: The store is damaged. Restore it from a copy.`)
  return error
}
