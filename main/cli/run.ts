import { availableParallelism } from 'node:os'
import { describeDemand } from '../../engine/core/models'
import { atField } from '../../engine/input/errors'
import { formatCount, formatDuration, plural, quote } from '../../engine/input/words'
import type { Cap } from '../../experiments/agents/settings'
import { parseAddress, type QueueAddress } from '../../experiments/run/cluster/address'
import { forecast, type Forecast } from '../../experiments/run/forecast'
import { runSweep } from '../../experiments/run/runner'
import type { Store } from '../../experiments/store/database'
import { failuresOf, getSweep, savePlan } from '../../experiments/store/sweeps'
import { localHost, localPool, queueFor, workersSchema } from '../pool'
import { capFrom, type CapFlags } from './cap'
import { notify, parseFlag, sweepWithMetrics, withStore, type StoreOption } from './inputs'
import { printLine } from './output'
import { ProgressLine } from './progress'
import { planTarget, type TargetFlags } from './run-target'

type RunFlags = StoreOption & TargetFlags & CapFlags & { workers?: string; queue?: string; dryRun?: boolean }

function describe(
  name: string,
  { games, episodes, stored, seconds, models }: Forecast,
  cap: Cap,
  queue?: QueueAddress,
): string {
  const work =
    stored === episodes
      ? 'Nothing is left to play.'
      : `${formatCount(episodes - stored)} to play, in roughly ${formatDuration(seconds)}${queue ? ' on this machine alone' : ''}.`
  const asked = models ? `\n${describeDemand({ ...models, cap: { ...models.cap, ...cap } })}` : ''
  return `${name}: ${plural(games, 'game')}, ${plural(episodes, 'episode')}, ${formatCount(stored)} already stored. ${work}${asked}`
}

/** False if the sweep was paused, from here or from the window. */
async function playUntilPaused(
  store: Store,
  sweepId: number,
  workers: number,
  cap: Cap,
  queue?: QueueAddress,
): Promise<boolean> {
  const pause = new AbortController()
  const abort = (): void => pause.abort()
  const line = new ProgressLine()
  process.once('SIGINT', abort).once('SIGTERM', abort)
  try {
    return await runSweep(store, sweepId, {
      startExecutor: localPool(workers),
      startQueue: queueFor(queue),
      startHost: localHost(workers, cap),
      onNews: (news) => line.tell(news),
      signal: pause.signal,
      onProgress: (progress) => line.show(progress),
      onWait: () => console.error('Another process is running this sweep. Waiting for it.'),
    })
  } finally {
    line.clear()
    process.off('SIGINT', abort).off('SIGTERM', abort)
  }
}

export async function run(given: string, flags: RunFlags): Promise<void> {
  const workers = parseFlag('--workers', workersSchema, flags.workers ?? availableParallelism())
  const cap = capFrom(flags)
  const queue = flags.queue === undefined ? undefined : atField(['--queue'], () => parseAddress(flags.queue!))
  const plans = await withStore(flags, async (store) => {
    const planned = planTarget(store, given, flags)
    notify([...new Set(planned.flatMap((plan) => plan.notices))])
    const summary = describe(planned[0].name, forecast(store, planned, workers), cap, queue)
    if (flags.dryRun) await printLine(summary)
    else console.error(summary)
    return planned
  })
  if (flags.dryRun) return
  await withStore(
    flags,
    async (store) => {
      const start = performance.now()
      const [sweepId] = store.write(() => plans.map((plan) => savePlan(store, plan)))
      if (!(await playUntilPaused(store, sweepId, workers, cap, queue))) {
        throw new Error(
          `${quote(plans[0].name)} is paused, and what was played is stored. The same command resumes it.`,
        )
      }
      const { failed, planned } = getSweep(store, sweepId)
      const failures =
        failed > 0 ? `, but ${formatCount(failed)} of ${plural(planned, 'episode')} failed` : ''
      console.error(`Finished in ${formatDuration((performance.now() - start) / 1000)}${failures}.`)
      notify(
        failuresOf(store, sweepId).map(
          ({ reason, count }) => `${plural(count, 'episode')} failed: ${reason}`,
        ),
      )
      const { printSummary } = await import('./report')
      await sweepWithMetrics(store, plans[0].name)
      await printSummary(store, sweepId)
    },
    { create: true },
  )
}
