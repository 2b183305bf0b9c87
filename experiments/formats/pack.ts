// A pack is gzipped JSON, one line at a time, so that neither end holds more than a small part of it.
import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createGunzip, gzip } from 'node:zlib'
import { InputError } from '../../engine/input/errors'
import { MAX_FILE_BYTES } from '../../engine/input/limits'
import { explainReading } from './document'

export const PACK_FORMAT = 'parley-pack'

const CHUNK_CHARACTERS = 1 << 18
const CHUNKS_AT_ONCE = 4
const NEWLINE = 10
const NOT_COMPRESSED =
  'This is not a pack, or it has been unzipped. Import the very file that "parley pack" wrote.'

export const damaged = (): InputError =>
  new InputError('The pack is cut short or damaged. Ask for another copy.')

/** The usual level takes two and a half times as long to compress, to save a fifth of the size. */
const LEVEL = 4

/** With room for the whole result, zlib's thread need not wait for this one midway. */
const compress = (text: string): Promise<Uint8Array> =>
  promisify(gzip)(text, { level: LEVEL, chunkSize: CHUNK_CHARACTERS / 2 })

/** Each chunk is a gzip member of its own, so other threads can compress several. Any reader of gzip joins them. */
export async function* writePack(lines: Iterable<string>): AsyncGenerator<Uint8Array> {
  const compressing: Promise<Uint8Array>[] = []
  let chunk = ''
  for (const line of lines) {
    if ((chunk += `${line}\n`).length < CHUNK_CHARACTERS) continue
    if (compressing.push(compress(chunk)) === CHUNKS_AT_ONCE) yield await compressing.shift()!
    chunk = ''
    // A chunk goes to its thread only once this one has had a pause.
    await setImmediate()
  }
  yield* [...compressing, compress(chunk)]
}

/** The whole lines among these bytes, each with its line break. */
export function splitLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = []
  for (let start = 0, end; (end = bytes.indexOf(NEWLINE, start) + 1) > 0; start = end)
    lines.push(bytes.subarray(start, end))
  return lines
}

/** Some lines at a time. `readline` would hold a line of any length. */
export async function* readPackLines(path: string): AsyncGenerator<Buffer[]> {
  // A fault in either stream is thrown by the loop.
  const chunks: AsyncIterable<Buffer> = pipeline(
    createReadStream(path),
    createGunzip({ chunkSize: 1 << 18 }),
    () => {},
  )
  let rest: Buffer = Buffer.alloc(0)
  let isStart = true
  try {
    for await (const chunk of chunks) {
      isStart = false
      rest = Buffer.concat([rest, chunk])
      yield splitLines(rest)
      rest = rest.subarray(rest.lastIndexOf(NEWLINE) + 1)
      if (rest.length > MAX_FILE_BYTES)
        throw new InputError(
          `A line of the pack is longer than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Parley reads.`,
        )
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (!code?.startsWith('Z_')) throw explainReading(error)
    throw isStart && message === 'incorrect header check' ? new InputError(NOT_COMPRESSED) : damaged()
  }
  if (rest.length > 0) throw damaged()
}
