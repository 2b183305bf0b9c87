// Some of a pack's lines, as they go to another thread to be checked, and as they come back.
import { deserialize, serialize } from 'node:v8'
import { InputError, type Problem } from '../../../engine/input/errors'
import { splitLines } from '../../formats/pack'
import type { Bookmark, Declarations, PackChecker, PackEntry } from './checker'

export interface Stretch {
  from: Bookmark
  lines: Uint8Array
}

/** The entries wait their turn as bytes, which cost the collector nothing. An error loses its class between threads. */
export type Checked = { entries: Uint8Array } | { problems: readonly Problem[] } | { fault: string }

export interface Helpers {
  /** How many stretches they check at once. */
  capacity: number
  stretchBytes: number
  /** Never rejects. The declarations are the same for every stretch. */
  check(declared: Declarations, stretch: Stretch): Promise<Checked>
  close(): Promise<void>
}

export function checkStretch(checker: PackChecker, { from, lines }: Stretch): Checked {
  try {
    checker.skipTo(from)
    const bytes = Buffer.from(lines.buffer, lines.byteOffset, lines.length)
    return { entries: serialize(splitLines(bytes).map((line) => checker.check(line))) }
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems }
    throw error
  }
}

export function entriesOf(checked: Checked): PackEntry[] {
  if ('entries' in checked) return deserialize(checked.entries) as PackEntry[]
  if ('problems' in checked) throw new InputError(checked.problems)
  throw new Error(`The pack could not be checked (${checked.fault}). Nothing was imported.`)
}
