import { choice } from '../../engine/input/schema'
import { plural } from '../../engine/input/words'
import { EPISODE_FORMATS, EPISODE_WRITERS } from '../../experiments/reports/episode-export'
import { episodeRows } from '../../experiments/store/episode-rows'
import { notify, parseFlag, sweepWithMetrics, withStore, type StoreOption } from './inputs'
import { print, type OutOption } from './output'

export async function exportSweep(
  name: string,
  flags: StoreOption & OutOption & { format: string; timing?: boolean },
): Promise<void> {
  const format = parseFlag('--format', choice(EPISODE_FORMATS), flags.format)
  await withStore(flags, async (store) => {
    const sweep = await sweepWithMetrics(store, name)
    const unplayed = sweep.planned - sweep.done - sweep.failed
    if (unplayed > 0)
      notify([`The sweep is ${sweep.state}. The export lacks ${plural(unplayed, 'unplayed episode')}.`])
    await print(EPISODE_WRITERS[format](episodeRows(store, sweep, flags), store), flags)
  })
}
