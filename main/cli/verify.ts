import { InputError } from '../../engine/input/errors'
import { wholeNumber } from '../../engine/input/schema'
import { formatCount, plural, printableLines, quote } from '../../engine/input/words'
import { verifySweep } from '../../experiments/run/verify'
import { SWEEP_LIMITS } from '../../experiments/spec/spec'
import { parseFlag, sweepWithMetrics, withStore, type StoreOption } from './inputs'
import { print, printLine } from './output'

export async function verify(name: string, flags: StoreOption & { sample: string }): Promise<void> {
  const sample = parseFlag('--sample', wholeNumber(1, SWEEP_LIMITS.episodes), flags.sample)
  await withStore(flags, async (store) => {
    const sweep = await sweepWithMetrics(store, name)
    if (sweep.done === 0) throw new InputError(`${quote(sweep.name)} has no finished episode. Run it first.`)
    const counts = { played: 0, scored: 0, different: 0 }
    for await (const { key, played, differences } of verifySweep(store, sweep.id, sample)) {
      counts[played ? 'played' : 'scored']++
      counts.different += +(differences.length > 0)
      await print(printableLines(differences.map((difference) => `${key}: ${difference}`)))
    }
    const { played, scored, different } = counts
    const how =
      scored > 0
        ? ` ${formatCount(scored)} could not be played again here, and had only their moves' legality and score checked.`
        : ''
    const found = different > 0 ? plural(different, 'differs', 'differ') : 'no difference'
    await printLine(
      `Checked ${formatCount(played + scored)} of ${plural(sweep.done, 'episode')}: ${found}.${how}`,
    )
    if (different > 0) process.exitCode = 1
  })
}
