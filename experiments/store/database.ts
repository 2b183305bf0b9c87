import { mkdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type Sqlite from 'better-sqlite3'
import envPaths from 'env-paths'
import { explainFault, explainOpening, isFaultOfStorage } from './faults'
import { LockWaits, SQLITE_WAIT_MS, type Patience } from './lock'
import { formatOf, migrate } from './migrating'
import { MIGRATIONS } from './migrations'
import { connect } from './sqlite'

const LARGE_CACHE_KIB = 64_000

export const defaultStorePath = (): string => join(envPaths('parley', { suffix: '' }).data, 'parley.db')

/** A connection to the SQLite file that holds everything. The other modules of this folder are its queries. */
export class Store {
  private readonly statements = new Map<string, Sqlite.Statement>()
  private readonly waits: LockWaits

  private constructor(
    readonly path: string,
    private readonly db: Sqlite.Database,
    patience: Patience = {},
  ) {
    this.waits = new LockWaits(db, patience)
  }

  /** Creates the file if need be, and brings it up to date. */
  static open(given: string, patience?: Patience): Store {
    const path = given === ':memory:' ? given : resolve(given)
    let db: Sqlite.Database | undefined
    try {
      if (path !== ':memory:') mkdirSync(dirname(path), { recursive: true })
      const store = new Store(path, (db = connect(path, { timeout: SQLITE_WAIT_MS })), patience)
      store.waits.blocking(() => store.prepareFile())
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

  private prepareFile(): void {
    // Checked before anything is written, so that a refused file stays as it was.
    const format = formatOf(this.db)
    this.db.pragma('journal_mode = WAL')
    this.db.pragma('synchronous = NORMAL')
    this.db.pragma('foreign_keys = ON')
    if (format < MIGRATIONS.length) migrate(this.db)
  }

  private prepare(sql: string): Sqlite.Statement {
    let statement = this.statements.get(sql)
    if (!statement) this.statements.set(sql, (statement = this.db.prepare(sql)))
    return statement
  }

  private explained<Result>(work: () => Result): Result {
    try {
      return this.waits.blocking(work)
    } catch (error) {
      throw explainFault(error, this.path)
    }
  }

  run(sql: string, ...parameters: unknown[]): Sqlite.RunResult {
    return this.explained(() => this.prepare(sql).run(...parameters))
  }

  row<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.explained(
      () =>
        this.prepare(sql)
          .pluck(false)
          .get(...parameters) as Row | undefined,
    )
  }

  rows<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.explained(
      () =>
        this.prepare(sql)
          .pluck(false)
          .all(...parameters) as Row[],
    )
  }

  /** Each row as a list, which is several times quicker to make than an object. */
  lists<Row extends unknown[]>(sql: string, ...parameters: unknown[]): Row[] {
    return this.explained(
      () =>
        this.prepare(sql)
          .raw()
          .all(...parameters) as Row[],
    )
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    return this.explained(
      () =>
        this.prepare(sql)
          .pluck()
          .get(...parameters) as Value | undefined,
    )
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    return this.explained(
      () =>
        this.prepare(sql)
          .pluck()
          .all(...parameters) as Value[],
    )
  }

  /** As `lists`, a row at a time. This connection cannot write until the last has been taken. */
  *each<Row extends unknown[]>(sql: string, ...parameters: unknown[]): Generator<Row> {
    try {
      yield* this.db
        .prepare(sql)
        .raw()
        .iterate(...parameters) as Iterable<Row>
    } catch (error) {
      throw explainFault(error, this.path)
    }
  }

  /** All or nothing. The lock is taken at once, so that it is waited for and never refused midway. */
  write<Result>(change: () => Result): Result {
    return this.explained(() => this.db.transaction(change).immediate())
  }

  /**
   * For a change that can be done without. It waits for nobody, and takes the lock only with its first write. It gives
   * undefined, with nothing changed, if another connection has written since it began to read, if this one is in the
   * middle of something, or if the store cannot take it.
   */
  writeIfAble<Result>(change: () => Result): Result | undefined {
    if (!this.db.open || this.db.inTransaction) return undefined
    try {
      return this.waits.once(() => this.read(change))
    } catch (error) {
      if (isFaultOfStorage(error)) return undefined
      throw error
    }
  }

  /**
   * As `write`, for a large change whose parts take a while to come. Nothing else may use this connection meanwhile.
   * It has room in memory for the indexes, in which such a change lands all over.
   */
  async writeMuch<Result>(change: () => Promise<Result>): Promise<Result> {
    const usual = this.db.pragma('cache_size', { simple: true }) as number
    this.run('BEGIN IMMEDIATE')
    try {
      this.db.pragma(`cache_size = -${LARGE_CACHE_KIB}`)
      const result = await change()
      this.run('COMMIT')
      return result
    } finally {
      if (this.db.inTransaction) this.run('ROLLBACK')
      this.db.pragma(`cache_size = ${usual}`)
    }
  }

  /**
   * Waits for a locked store without holding up the thread: for as long as it takes, or only a moment once `signal`
   * has fired. `write` is tried again and again, so it must be one statement or one transaction.
   */
  whenFree<Result>(write: () => Result, signal?: AbortSignal): Promise<Result> {
    return this.waits.inBackground(write, signal)
  }

  /** Whether `whenFree` has been waiting for a while. */
  get isLocked(): boolean {
    return this.waits.isStalled
  }

  /** Sees one state of the store, whatever is written meanwhile. */
  read<Result>(look: () => Result): Result {
    return this.explained(() => this.db.transaction(look).deferred())
  }

  /** As `read`, for what is made a piece at a time. */
  *stream<Piece>(pieces: Iterable<Piece>): Generator<Piece> {
    this.run('BEGIN')
    try {
      yield* pieces
    } finally {
      if (this.db.inTransaction) this.run('ROLLBACK')
    }
  }

  close(): void {
    this.db.close()
  }
}
