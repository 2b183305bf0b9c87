import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { InputError, inSource, messageOf } from '../../engine/input/errors'
import {
  DATA_LIMITS,
  LimitError,
  MAX_FILE_BYTES,
  TOO_DEEP,
  TOO_LARGE,
  TOO_MANY_ENTRIES,
  TOO_MANY_VALUES,
} from '../../engine/input/limits'
import { GZIP_START } from '../../engine/input/pack-file'
import { quote } from '../../engine/input/words'
import { fitsYaml, parseYaml } from './yaml'

const utf8 = new TextDecoder('utf-8', { fatal: true })

/** By their first bytes. Told to save one of these as UTF-8, a user would ruin it. */
const NOT_TEXT: [start: string, message: string][] = [
  [
    'SQLite format 3\0',
    'This is a database. Open a store with --db, and move a sweep out of it with "parley pack".',
  ],
  [
    String.fromCharCode(...GZIP_START),
    'This is a pack, or another compressed file. Add a pack to your store with "parley import FILE".',
  ],
  [
    'PK\x03\x04',
    'This is a zip archive or an office document. Unzip an archive, and save a spreadsheet as CSV.',
  ],
]

export function decodeText(bytes: Uint8Array): string {
  for (const [start, message] of NOT_TEXT)
    if (bytes[0] === start.charCodeAt(0) && [...start].every((byte, at) => bytes[at] === byte.charCodeAt(0)))
      throw new InputError(message)
  if (bytes.length > MAX_FILE_BYTES) throw new InputError(TOO_LARGE)
  try {
    return utf8.decode(bytes)
  } catch {
    throw new InputError('The file is not UTF-8 text. Save it again with the encoding UTF-8.')
  }
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_MAPPING, CLOSE_MAPPING] = Array.from(
  '"\\,[]{}',
  (mark) => mark.charCodeAt(0),
)

/** Counts before parsing, since the parsed values can take thirty times the memory of their text. */
function checkJsonExtent(text: string): void {
  // The entries so far of the innermost list or mapping that is open, and of those around it.
  let entries = 0
  const outer: number[] = []
  let values = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === QUOTE) {
      for (let inner; ++at < text.length && (inner = text.charCodeAt(at)) !== QUOTE;)
        if (inner === BACKSLASH) at++
    } else if (code === CLOSE_LIST || code === CLOSE_MAPPING) entries = outer.pop() ?? 0
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_MAPPING) {
      if (code !== COMMA) {
        if (outer.push(entries) > DATA_LIMITS.depth) throw new LimitError(TOO_DEEP)
        entries = 0
      }
      if (++entries > DATA_LIMITS.list) throw new LimitError(TOO_MANY_ENTRIES)
      if (++values > DATA_LIMITS.values) throw new LimitError(TOO_MANY_VALUES)
    }
  }
}

/** `JSON.parse` keeps the last of two equal keys and says nothing. `text` is valid JSON. */
function checkJsonKeys(text: string): void {
  // The keys so far of each mapping that is open, and where the latest string lies.
  const open: Set<string>[] = []
  let [from, to] = [0, 0]
  for (let at = 0; at < text.length; at++) {
    const character = text[at]
    if (character === '"') {
      for (from = at++; text[at] !== '"'; at++) at += +(text[at] === '\\')
      to = at + 1
    } else if (character === '{') open.push(new Set())
    else if (character === '}') open.pop()
    else if (character === ':') {
      const [keys, key] = [open.at(-1)!, JSON.parse(text.slice(from, to)) as string]
      if (keys.has(key)) {
        const lines = text.slice(0, from).split(/\r\n?|\n/)
        const place = `line ${lines.length}, column ${lines.at(-1)!.length + 1}`
        throw new InputError(`The key ${quote(key)} is given a second time at ${place}. Keep one.`)
      }
      keys.add(key)
    }
  }
}

const opensAsJson = (text: string): boolean => /^\s*[[{]/.test(text)

/** Throws a `SyntaxError` for text that is not JSON. */
export function parseJson(text: string): unknown {
  if (opensAsJson(text)) checkJsonExtent(text)
  return JSON.parse(text)
}

/** Reads YAML or JSON. */
export function parseData(text: string): unknown {
  let data: unknown
  try {
    // JSON is YAML too, but its own parser is a hundred times quicker on a large game.
    data = parseJson(text)
    checkJsonKeys(text)
  } catch (error) {
    if (error instanceof InputError) throw error
    if (opensAsJson(text) && !fitsYaml(text)) throw new InputError(`Not valid JSON. ${messageOf(error)}.`)
    data = parseYaml(text)
  }
  if (data === null || data === undefined) throw new InputError('The file is empty.')
  return data
}

/** Why a file that the user named cannot be read. Any other error is given back. */
export function explainReading(error: unknown): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException
  if (code === 'EISDIR') return new InputError('This is a folder. Name a file in it.')
  if (code === 'ENOENT' || code === 'ENOTDIR' || code === 'ERR_INVALID_ARG_VALUE')
    return new InputError('There is no such file. Check the path.')
  return syscall ? new InputError(`The file cannot be read (${code}).`) : error
}

/** A pipe or a device has no size to ask for, and may never end. */
export function readStart(path: string, most: number): Buffer {
  let file: number | undefined
  try {
    file = openSync(path, 'r')
    const stats = fstatSync(file)
    const length = stats.isFile() ? Math.min(stats.size, most) : most
    const bytes = Buffer.allocUnsafe(length)
    let filled = 0
    for (let read = -1; read !== 0 && filled < length; filled += read)
      read = readSync(file, bytes, filled, length - filled, null)
    return bytes.subarray(0, filled)
  } catch (error) {
    throw explainReading(error)
  } finally {
    if (file !== undefined) closeSync(file)
  }
}

export const readText = (path: string): string =>
  inSource(path, () => decodeText(readStart(path, MAX_FILE_BYTES + 1)))
