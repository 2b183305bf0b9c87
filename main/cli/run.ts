import { describeDemand, type Cap } from '../../engine/core/cost'
import { InputError } from '../../engine/input/errors'
import { formatCount, formatDuration, plural } from '../../engine/input/words'
import type { QueueAddress } from '../../experiments/run/cluster/address'
import { earlierReaderOf } from '../../experiments/run/earlier-reader'
import { describeSpending, forecast, supersedingNotices, type Forecast } from '../../experiments/run/forecast'
import { failuresOf, getSweep, savePlan } from '../../experiments/store/sweeps'
import { capFrom, type CapFlags } from './cap'
import { notify, sweepWithMetrics, withStore, type StoreOption } from './inputs'
import { printLine } from './output'
import { planTarget, type TargetFlags } from './run-target'
import { playToTheEnd, whereToPlay, type Watcher, type WhereFlags } from './running'

export type RunFlags = StoreOption &
  TargetFlags &
  CapFlags &
  WhereFlags & { dryRun?: boolean; playAgain?: boolean }

const PLAY_AGAIN = 'No model was called. To play them again, add --play-again.'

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

export async function run(given: string, flags: RunFlags): Promise<void> {
  const name = await runTarget(given, flags)
  if (name === undefined) return
  const { printSummary } = await import('./report')
  await withStore(flags, async (store) => printSummary(store, (await sweepWithMetrics(store, name)).id))
}

/** Gives the sweep's name, unless it was a dry run. */
export async function runTarget(
  given: string | object,
  flags: RunFlags,
  watcher?: Watcher,
): Promise<string | undefined> {
  const { workers, queue } = whereToPlay(flags)
  const cap = capFrom(flags)
  const { plans, name } = await withStore(flags, async (store) => {
    const planned = planTarget(store, given, flags)
    const earlier = earlierReaderOf(store, planned)
    notify([...new Set(planned.flatMap((plan) => plan.notices)), ...supersedingNotices(store, planned)])
    if (earlier) notify([earlier.notice])
    const summary = describe(planned[0].name, forecast(store, planned, workers), cap, queue)
    if (flags.dryRun) await printLine(summary)
    else console.error(summary)
    if (flags.dryRun) return {}
    if (!earlier || flags.playAgain) return { plans: planned, name: planned[0].name }
    if (!earlier.isComplete) throw new InputError(PLAY_AGAIN)
    console.error(`It is complete as it stands. ${PLAY_AGAIN}`)
    return { name: planned[0].name }
  })
  if (!plans) return name
  await withStore(
    flags,
    async (store) => {
      const start = performance.now()
      const [sweepId] = store.write(() => plans.map((plan) => savePlan(store, plan)))
      await playToTheEnd(store, sweepId, { workers, queue }, cap, watcher)
      const { failed, planned } = getSweep(store, sweepId)
      const failures =
        failed > 0 ? `, but ${formatCount(failed)} of ${plural(planned, 'episode')} failed` : ''
      console.error(`Finished in ${formatDuration((performance.now() - start) / 1000)}${failures}.`)
      const spent = describeSpending(store, sweepId)
      if (spent) console.error(`The sweep has spent ${spent}.`)
      notify(
        failuresOf(store, sweepId).map(
          ({ reason, count }) => `${plural(count, 'episode')} failed: ${reason}`,
        ),
      )
    },
    { create: true },
  )
  return name
}
