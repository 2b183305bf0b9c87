import { availableParallelism } from 'node:os'
import { wholeNumber } from '../engine/schema'
import { LocalPool } from '../experiments/sweeps/local-pool'
import type { RunOptions } from '../experiments/sweeps/runner'
import { builtFile } from './scripts'

export const workersSchema = wholeNumber(1, 1024)

export const localPool =
  (workers = availableParallelism()): RunOptions['startExecutor'] =>
  (batchesAtMost) =>
    new LocalPool(builtFile('worker.js'), Math.min(workers, batchesAtMost))
