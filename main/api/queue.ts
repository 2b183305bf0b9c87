import { z } from 'zod'
import { parseAddress, type QueueAddress } from '../../experiments/run/cluster/address'
import { workersAt } from '../../experiments/run/cluster/roll'
import { control } from './procedure'

/** By address. A password typed in the window is written nowhere, and lasts until Parley quits. */
const passwords = new Map<string, string>()

export const queueAt = (address: string, typedPassword?: string): QueueAddress =>
  parseAddress(address, (label) => typedPassword || passwords.get(label))

export const queueControls = {
  /** Gives the address back without its password, for the page to keep. */
  connectQueue: control(
    z.object({ address: z.string(), password: z.string().optional() }),
    async ({ address, password }) => {
      const queue = queueAt(address, password)
      const workers = await workersAt(queue)
      if (queue.password) passwords.set(queue.label, queue.password)
      return { address: queue.label, workers }
    },
  ),
}
