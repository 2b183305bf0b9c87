// The child process behind `LocalPool`.
import { setFlagsFromString } from 'node:v8'
import { Piscina } from 'piscina'
import { causeOfDeath } from '../../engine/input/errors'
import type { Batch } from './batch'
import type { PoolReply, PoolRequest } from './local-pool'
import type { PackedResults } from './packed-results'

// Episodes leave little but garbage, which V8 would let grow to several times the heap in use, in every thread.
setFlagsFromString('--heap-growing-percent=100')
// Each thread compiles the engine for itself. With V8's usual inlining that takes a quarter of a short sweep.
setFlagsFromString('--max-inlined-bytecode-size=60')
setFlagsFromString('--max-inlined-bytecode-size-cumulative=100')

const threads = Number(process.argv[2])
const pool = new Piscina<Batch, PackedResults>({
  filename: new URL('./worker-thread.js', import.meta.url).href,
  minThreads: 1,
  maxThreads: threads,
  idleTimeout: Infinity,
  recordTiming: false,
  // A thread that waits on atomics never returns to its event loop, where finalisers free memory.
  atomics: 'disabled',
  resourceLimits: { maxYoungGenerationSizeMb: 24 },
})

// A thread that dies between batches has none to fail. It is replaced, and nothing is lost.
pool.on('error', () => {})

function reply(message: PoolReply): void {
  // A parent that has gone is dealt with on `disconnect`.
  process.send!(message, () => {})
}

process.on('message', ({ id, batch }: PoolRequest) => {
  pool.run(batch).then(
    (packed) => reply({ id, packed }),
    (error) => reply({ id, error: causeOfDeath(error) }),
  )
})
process.on('disconnect', () => process.exit())
// Ctrl+C reaches the whole process group, and it is for the parent to decide what stops.
process.on('SIGINT', () => {})
if (!process.connected) process.exit()
