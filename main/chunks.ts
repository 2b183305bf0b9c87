export type Pieces = Iterable<string> | Iterable<Uint8Array> | AsyncIterable<Uint8Array>

const CHUNK_CHARACTERS = 1 << 16

/** Joins short pieces of text, since a write for each would be slow. */
export async function* inChunks(pieces: Pieces): AsyncGenerator<Uint8Array> {
  if (Symbol.asyncIterator in pieces) {
    yield* pieces
    return
  }
  const encoder = new TextEncoder()
  let chunk = ''
  for (const piece of pieces) {
    if (typeof piece !== 'string') yield piece
    else if ((chunk += piece).length >= CHUNK_CHARACTERS) {
      yield encoder.encode(chunk)
      chunk = ''
    }
  }
  yield encoder.encode(chunk)
}
