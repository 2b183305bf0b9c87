import { deserialize, serialize } from 'node:v8'
import { messageOf } from '../../../engine/input/errors'
import { connect } from '../sqlite'

/** Serialising costs more for each call than for each item. */
const BYTES_AT_ONCE = 1 << 16

/** A list too long for memory. SQLite keeps it in a nameless file, which not even a kill leaves behind. */
export class Spool<Item> {
  private readonly db = connect('', {}).exec(
    'PRAGMA journal_mode = OFF; CREATE TABLE spool (items BLOB); BEGIN',
  )
  private readonly insert = this.db.prepare('INSERT INTO spool VALUES (?)')
  private held: Item[] = []
  private heldBytes = 0

  /** `bytes` is its rough size. */
  add(item: Item, bytes: number): void {
    this.held.push(item)
    if ((this.heldBytes += bytes) < BYTES_AT_ONCE) return
    try {
      this.insert.run(serialize(this.held))
      this.held = []
      this.heldBytes = 0
    } catch (cause) {
      throw new Error(
        `There is no room for temporary files (${messageOf(cause)}). Free some space, or set TMPDIR to a larger disk.`,
        { cause },
      )
    }
  }

  *items(): Generator<Item> {
    for (const bytes of this.db.prepare('SELECT items FROM spool ORDER BY rowid').pluck().iterate())
      yield* deserialize(bytes as Buffer) as Item[]
    yield* this.held
  }

  close(): void {
    this.db.close()
  }
}
