import { availableParallelism } from 'node:os'
import type { Cap } from '../engine/core/cost'
import { agentsOf } from '../engine/core/episode'
import { wholeNumber } from '../engine/input/schema'
import { callsAtOnce } from '../experiments/agents/roster'
import type { QueueAddress } from '../experiments/run/cluster/address'
import { Coordinator } from '../experiments/run/cluster/coordinator'
import type { HostOrders } from '../experiments/run/host-process'
import { LocalPool } from '../experiments/run/local-pool'
import type { RunOptions } from '../experiments/run/runner'
import { builtFile } from './scripts'

export const workersSchema = wholeNumber(1, 1024)

export const localPool =
  (workers = availableParallelism()): RunOptions['startExecutor'] =>
  (batchesAtMost) =>
    new LocalPool(builtFile('worker.js'), Math.min(workers, batchesAtMost))

export const queueFor = (address?: QueueAddress): RunOptions['startQueue'] =>
  address && ((onNews) => new Coordinator(address, onNews))

export const localHost =
  (workers = availableParallelism(), cap?: Cap): RunOptions['startHost'] =>
  ({ store, id }, setups, onNews) => {
    const capacity = Math.max(workers, callsAtOnce(setups.flatMap(agentsOf)))
    const orders: HostOrders = { storePath: store.path, sweepId: id, capacity, workers, cap }
    return new LocalPool(builtFile('host.js'), capacity, { orders, onNews })
  }
