// The child process in which external agents play and measures are applied, so that no solve and no user's code can stall the window.
import { messageOf } from '../../engine/input/errors'
import { Store } from '../store/database'
import { Host, type HostOptions } from './host'
import { LinePlayer, type LineName } from './line-player'
import type { PoolReply, PoolRequest } from './local-pool'
import { Measurer, type MeasureOrders } from './measures/measurer'

export type HostOrders = { storePath: string } & (
  | ({ sweepId: number } & Pick<HostOptions, 'capacity' | 'workers' | 'cap'>)
  | { line: LineName }
  | { measure: MeasureOrders }
)

const orders = JSON.parse(process.argv[2]) as HostOrders
const store = Store.open(orders.storePath)

function reply(message: PoolReply<unknown>): void {
  // A parent that has gone is dealt with on `disconnect`.
  process.send!(message, () => {})
}

const news: Pick<HostOptions, 'onWait' | 'onNotice'> = {
  onWait: (wait) => reply({ news: { wait } }),
  onNotice: (notice) => reply({ news: { notice } }),
}
const player =
  'line' in orders
    ? new LinePlayer(store, orders.line, news)
    : 'measure' in orders
      ? new Measurer(store, orders.measure, news)
      : new Host({ ...orders, ...news, account: { store, payer: { table: 'sweeps', id: orders.sweepId } } })
const AFTER_A_HALT =
  'measure' in orders
    ? 'The answers so far are stored, and the measure can resume.'
    : `All that was played is stored, and the ${'line' in orders ? 'game' : 'sweep'} can resume.`

function leave(): void {
  player.close()
  process.exit()
}

process.on('message', ({ id, batch }: PoolRequest) => {
  const work: Promise<unknown> = player instanceof LinePlayer ? player.playOn() : player.run(batch)
  work.then(
    (result) => reply({ id, result }),
    (error) => reply({ id, halt: `${messageOf(error)} ${AFTER_A_HALT}` }),
  )
})
process.on('disconnect', leave).on('SIGTERM', leave).on('SIGHUP', leave)
process.on('SIGINT', () => {})
if (!process.connected) leave()
