// Answers queries away from the main thread, which then stays free for the window and for running sweeps.
import { Readable, Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { WritableStream } from 'node:stream/web'
import { Store } from '../../experiments/store/database'
import { WINDOW_PATIENCE } from '../../experiments/store/lock'
import { inChunks, type Pieces } from '../chunks'
import type { Procedure, QueryContext } from './procedure'
import { QUERIES } from './queries'
import { refusal, replyWith, type ApiResponse } from './reply'

export interface QueryTask {
  storePath: string
  name: string
  input: unknown
  /** Where a download goes. */
  sink?: WritableStream<Uint8Array>
  /** Where an intake's file lies. */
  path?: string
}

const table = new Map<string, Procedure<string, QueryContext & { path?: string }, unknown, unknown>>(
  Object.entries(QUERIES),
)
let store: Store | undefined

/** Settles once the first chunk is made, so that bad input is refused before any of the file is sent. */
async function startDownload(
  { storePath, name, input }: QueryTask,
  sink: WritableStream<Uint8Array>,
): Promise<void> {
  const own = Store.open(storePath, WINDOW_PATIENCE)
  try {
    const chunks = inChunks((await table.get(name)!.handle(input, { store: own })) as Pieces)
    const output = Writable.fromWeb(sink)
    output.write((await chunks.next()).value)
    // A fault, or a reader that has left, aborts the stream, which is how the other end hears of it.
    void pipeline(Readable.from(chunks, { objectMode: false }), output)
      .catch(() => {})
      .finally(() => own.close())
  } catch (error) {
    own.close()
    throw error
  }
}

export default async function answer(task: QueryTask): Promise<ApiResponse> {
  const { storePath, name, input, sink, path } = task
  const entry = table.get(name)
  if (entry?.kind !== (sink ? 'download' : path ? 'intake' : 'query'))
    return refusal(404, { message: 'There is no such call.' })
  return replyWith(() =>
    sink
      ? startDownload(task, sink)
      : entry.handle(input, { store: (store ??= Store.open(storePath, WINDOW_PATIENCE)), path }),
  )
}
