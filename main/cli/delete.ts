import { plural, quote } from '../../engine/input/words'
import { deleteSweep, sweepNamed } from '../../experiments/store/sweeps'
import { withStore, type StoreOption } from './inputs'
import { printLine } from './output'

export const remove = (name: string, options: StoreOption): Promise<void> =>
  withStore(options, (store) => {
    const sweep = sweepNamed(store, name)
    const episodes = deleteSweep(store, sweep.id)
    return printLine(
      `Deleted ${quote(sweep.name)}, and ${plural(episodes, 'episode')} that no other sweep uses.`,
    )
  })
