// Turns what SQLite and the file system report into one message with its cure.
import { InputError } from '../../engine/input/errors'

export const codeOf = (error: unknown): string =>
  String((error as { code?: string | number } | null)?.code ?? '')

export const LOCKED = 'Another program keeps the store locked'

/** Other codes are faults of the program, and keep their own words. */
const FAULTS: [RegExp, string][] = [
  // SQLite reports a quota, or a limit on a file's size, as a failed write.
  [
    /^(SQLITE_(FULL|IOERR_(WRITE|SHMSIZE|TRUNCATE|FSYNC))|ENOSPC|EDQUOT|EFBIG)$/,
    'The store cannot grow: its disk is full, or a quota is used up. What was stored is kept. Free some space, then try again.',
  ],
  [
    /^SQLITE_(CORRUPT|NOTADB)/,
    'The store is damaged. Restore it from a backup, or save each sweep that can still be read with "parley pack".',
  ],
  [/^SQLITE_READONLY/, 'The store is read-only. Allow writing to it and its folder, or work on a copy.'],
  [/^SQLITE_BUSY/, `${LOCKED}. Let it finish or close it, then try again.`],
  [
    /^SQLITE_(IOERR|CANTOPEN|PROTOCOL)/,
    'The store cannot be read or written. Check that its disk is connected, local and not full, then try again.',
  ],
]

export function explainFault(error: unknown, path: string): unknown {
  const fault = FAULTS.find(([codes]) => codes.test(codeOf(error)))
  return fault ? new Error(`${path}: ${fault[1]}`, { cause: error }) : error
}

/** Whether `explainFault` made this error. */
export const isFaultOfStorage = (error: unknown): boolean =>
  FAULTS.some(([codes]) => codes.test(codeOf((error as Error).cause)))

/** On opening, the likeliest cause is the path that the user gave. */
export function explainOpening(error: unknown, path: string): unknown {
  const code = codeOf(error)
  if (code === 'SQLITE_NOTADB')
    return new InputError('This file is not a Parley store. Name another with --db.', path)
  if (/^(SQLITE_(CANTOPEN|READONLY)|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|ENOENT)/.test(code)) {
    return new InputError(
      'A store cannot be opened here. Name a file in a writable folder on a local disk.',
      path,
    )
  }
  return explainFault(error, path)
}
