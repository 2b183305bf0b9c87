// Time and memory from the paper's study to ten times its size. Each target is what proportion allows.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'

const PAPER_SEEDS = 50
const TIMES = 10
/** An index makes each row a little dearer as it grows. */
const LEEWAY = 1.25

/** The processor time of this process's ended children. Only Linux tells it, so elsewhere the clock stands in. */
function secondsSpent(): number {
  if (process.platform !== 'linux') return performance.now() / 1000
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13, 15)
  return (Number(user) + Number(system)) / 100
}

const study = (times: number) =>
  inScratchFolder(async (folder) => {
    const [db, pack] = [join(folder, 'study.db'), join(folder, 'study.parley')]
    const measures: Measure[] = []
    for (const command of [
      ['run', 'paper', '--seeds', String(times * PAPER_SEEDS), '--workers', '2', '--db', db],
      ['report', 'paper', '--db', db],
      ['export', 'paper', '--db', db],
      ['pack', 'paper', '--out', pack, '--db', db],
      ['import', pack, '--db', join(folder, 'co-author.db')],
    ]) {
      const before = secondsSpent()
      const { megabytes } = await measureParley(command)
      const work = `${command[0]}, paper × ${times}`
      measures.push(
        { work: `${work}: processor time`, value: secondsSpent() - before, unit: 's' },
        { work: `${work}: peak memory`, value: megabytes, unit: 'MB' },
      )
    }
    return measures
  })

export default async (): Promise<Measure[]> => {
  const [small, large] = [await study(1), await study(TIMES)]
  return small.flatMap((base, i) => [base, { ...large[i], target: Math.ceil(base.value * TIMES * LEEWAY) }])
}
