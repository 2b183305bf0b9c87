import { memoryForPlay, type Batch, type BatchResult, type Executor } from '../batch'

interface Playing {
  pool: Executor
  bytes: number
  unwanted: AbortSignal
  ended: Promise<unknown>
}

/** Plays a worker's batches in a local pool, within the machine's memory, and outlives any pool that dies. */
export class Player {
  private pool: Executor | undefined
  private readonly playing = new Set<Playing>()
  private line: Promise<unknown> = Promise.resolve()

  constructor(private readonly startPool: () => Executor) {
    this.pool = startPool()
  }

  /** Batches start in order. One of infinite `bytes` has the machine to itself. */
  async play(batch: Batch, bytes: number, unwanted: AbortSignal): Promise<BatchResult> {
    const started = this.line.then(async () => {
      while (!this.hasRoomFor(bytes)) await Promise.race([...this.playing].map(({ ended }) => ended))
      unwanted.throwIfAborted()
      return { result: this.start(batch, bytes, unwanted) }
    })
    this.line = started.catch(() => {})
    return (await started).result
  }

  /** A batch cannot be stopped alone, so a pool is ended once nothing in it is wanted. */
  dropUnwanted(): void {
    const playing = [...this.playing]
    for (const { pool } of playing)
      if (playing.every((other) => other.pool !== pool || other.unwanted.aborted)) pool.close()
  }

  close(): void {
    this.pool?.close()
    for (const { pool } of this.playing) pool.close()
  }

  private hasRoomFor(bytes: number): boolean {
    const total = [...this.playing].reduce((so, playing) => so + playing.bytes, bytes)
    return this.playing.size === 0 || total <= memoryForPlay()
  }

  private start(batch: Batch, bytes: number, unwanted: AbortSignal): Promise<BatchResult> {
    const pool = (this.pool ??= this.startPool())
    const result = pool.run(batch)
    const ended = result
      // A pool that has failed a batch may be dead. It gets no more, but finishes what it can.
      .catch(() => this.pool === pool && (this.pool = undefined))
      .then(() => {
        this.playing.delete(playing)
        if (this.pool !== pool && [...this.playing].every((other) => other.pool !== pool)) pool.close()
      })
    const playing = { pool, bytes, unwanted, ended }
    this.playing.add(playing)
    return result
  }
}
