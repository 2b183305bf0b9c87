// The child process in which a sweep's `Host` runs, so that no solve and no user's code can stall the window.
import { messageOf } from '../../engine/input/errors'
import { Store } from '../store/database'
import type { PoolReply, PoolRequest } from './local-pool'
import { Host, type HostOptions } from './host'

export type HostOrders = Pick<HostOptions, 'capacity' | 'workers' | 'cap'> & {
  storePath: string
  sweepId: number
}

const { storePath, sweepId, ...orders } = JSON.parse(process.argv[2]) as HostOrders

function reply(message: PoolReply): void {
  // A parent that has gone is dealt with on `disconnect`.
  process.send!(message, () => {})
}

const host = new Host({
  ...orders,
  sweep: { store: Store.open(storePath), id: sweepId },
  onWait: (wait) => reply({ news: { wait } }),
  onNotice: (notice) => reply({ news: { notice } }),
})

function leave(): void {
  host.close()
  process.exit()
}

process.on('message', ({ id, batch }: PoolRequest) => {
  host.run(batch).then(
    (result) => reply({ id, result }),
    (error) =>
      reply({ id, halt: `${messageOf(error)} All that was played is stored, and the sweep can resume.` }),
  )
})
process.on('disconnect', leave).on('SIGTERM', leave).on('SIGHUP', leave)
process.on('SIGINT', () => {})
if (!process.connected) leave()
