import { deserialize, serialize } from 'node:v8'
import { messageOf } from '../../engine/errors'
import { connect } from './sqlite'

/** A list too long for memory. SQLite keeps it in a nameless file, which not even a kill leaves behind. */
export class Spool<Item> {
  private readonly db = connect('', {}).exec(
    'PRAGMA journal_mode = OFF; CREATE TABLE spool (item BLOB); BEGIN',
  )
  private readonly insert = this.db.prepare('INSERT INTO spool VALUES (?)')

  add(item: Item): void {
    try {
      this.insert.run(serialize(item))
    } catch (cause) {
      throw new Error(
        `There is no room for temporary files (${messageOf(cause)}). Free some space, or set TMPDIR to a larger disk.`,
        { cause },
      )
    }
  }

  *items(): Generator<Item> {
    for (const bytes of this.db.prepare('SELECT item FROM spool ORDER BY rowid').pluck().iterate())
      yield deserialize(bytes as Buffer) as Item
  }

  close(): void {
    this.db.close()
  }
}
