// The paper's study against another commit: `npm run bench paper -- --against COMMIT`.
import { join } from 'node:path'
import { inTurns, speedRows, spreadOf, targetAgainst } from './against'
import type { Measure } from './measure'
import { measureParley } from './process'

async function compare(rules: string): Promise<Measure[]> {
  const work = `run paper, ${rules} rules, 2 workers`
  const turns = await inTurns((build, folder) =>
    measureParley(
      ['run', 'paper', '--rules', rules, '--workers', '2', '--db', join(folder, 'study.db')],
      build,
    ),
  )
  return [
    ...speedRows(work, turns, targetAgainst('ccb5724', 2.2)),
    ...spreadOf(
      {
        work: `${work}: the baseline's memory over this build's`,
        unit: '×',
        target: targetAgainst('ccb5724', 1),
      },
      turns.map(({ old, now }) => old.megabytes / now.megabytes),
    ),
  ]
}

export default async (): Promise<Measure[]> => [
  ...(await compare('standard')),
  ...(await compare('published')),
]
