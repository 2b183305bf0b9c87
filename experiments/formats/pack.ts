// A pack is gzipped JSON, one line at a time, so that neither end holds more than a line of it.
import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { createGunzip, gzipSync } from 'node:zlib'
import { InputError } from '../../engine/input/errors'
import { MAX_FILE_BYTES } from '../../engine/input/limits'
import { decodeText, explainReading } from './document'

export const PACK_FORMAT = 'parley-pack'

const CHUNK_CHARACTERS = 1 << 20
const NEWLINE = 10
const NOT_COMPRESSED =
  'This is not a pack, or it has been unzipped. Import the very file that "parley pack" wrote.'

export const damaged = (): InputError =>
  new InputError('The pack is cut short or damaged. Ask for another copy.')

/** Each chunk is a gzip member of its own, and any reader of gzip joins them. */
export function* writePack(lines: Iterable<object>): Generator<Uint8Array> {
  let chunk = ''
  for (const line of lines) {
    if ((chunk += `${JSON.stringify(line)}\n`).length < CHUNK_CHARACTERS) continue
    yield gzipSync(chunk)
    chunk = ''
  }
  yield gzipSync(chunk)
}

/** `readline` would hold a line of any length. */
export async function* readPackLines(path: string): AsyncGenerator<string> {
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
      for (let end; (end = rest.indexOf(NEWLINE)) >= 0; rest = rest.subarray(end + 1))
        yield decodeText(rest.subarray(0, end))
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
