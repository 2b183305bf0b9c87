// An agent's speed against another commit's. It goes by the time that each build records for its episodes, so that
// a short sweep is not a measure of how long a process takes to start.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sum } from '../../engine/input/numbers'
import { inTurns, speedRows } from './against'
import type { Measure } from './measure'
import { measureParley } from './process'

/** The paper's large games, in its six regimes. */
export const LARGE_GAMES = {
  generate: { alignment: ['adversarial', 'cooperative'], payoffs: ['balanced', 'negative', 'positive'] },
}

function meanSeconds(jsonl: string): number {
  const times = jsonl
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).seconds)
  if (!times.every((seconds) => seconds > 0))
    throw new Error('The export does not give a time for every episode.')
  return sum(times) / times.length
}

/** The rows for the mean episode of a spec, played by one worker. None without a baseline. */
export async function compareEpisodes(work: string, spec: object, target?: number): Promise<Measure[]> {
  const turns = await inTurns(async (build, folder) => {
    const [specFile, store] = [join(folder, 'spec.json'), join(folder, 'store.db')]
    writeFileSync(specFile, JSON.stringify({ name: 'bench', ...spec }))
    const { megabytes } = await measureParley(['run', specFile, '--workers', '1', '--db', store], build)
    const exporting = [
      join(build, 'out/main/cli.js'),
      'export',
      'bench',
      '--timing',
      '--format',
      'jsonl',
      '--db',
      store,
    ]
    return {
      seconds: meanSeconds(execFileSync(process.execPath, exporting, { encoding: 'utf8' })),
      megabytes,
    }
  })
  return speedRows(work, turns, target)
}
