import { join } from 'node:path'
import { inTurns, speedRows, spreadOf, targetAgainst } from './against'
import type { Measure } from './measure'
import { inScratchFolder, measureParley } from './process'

const TWO_GIB_IN_MB = 2 ** 31 / 1e6

/** The arguments that solve the generated game of this many players. */
async function solving(folder: string, players: number): Promise<string[]> {
  const file = join(folder, `${players}.json`)
  await measureParley(['generate', '--players', `${players}`, '--actions', '2', '--seed', '1', '--out', file])
  return ['solve', file, '--rounds', '5', '--json', '--db', join(folder, 'none.db')]
}

async function alone(
  work: string,
  args: string[],
  most: { seconds?: number; megabytes: number },
): Promise<Measure[]> {
  const { seconds, megabytes } = await measureParley(args)
  return [
    { work, value: seconds, unit: 's', target: most.seconds },
    { work: `${work}: peak memory`, value: megabytes, unit: 'MB', target: most.megabytes },
  ]
}

export default (): Promise<Measure[]> =>
  inScratchFolder(async (folder) => {
    const [small, large] = [await solving(folder, 10), await solving(folder, 13)]
    const [ofSmall, ofLarge] = ['solve, 10 players × 2 actions', 'solve, 13 players × 2 actions, 24 in play']
    // A baseline may refuse the large game, so that is set against the baseline's time for the small one.
    const turns = await inTurns(async (build, _, side) => ({
      ...(await measureParley(small, build)),
      large: side === 'now' ? (await measureParley(large, build)).seconds : NaN,
    }))
    return [
      ...(await alone(ofSmall, small, { seconds: 20, megabytes: 500 })),
      ...speedRows(ofSmall, turns, targetAgainst('ccb5724', 5)),
      ...(await alone(ofLarge, large, { megabytes: TWO_GIB_IN_MB })),
      ...spreadOf(
        {
          work: `${ofLarge}: speed over 8 solves of the baseline's 10 × 2`,
          unit: '×',
          target: targetAgainst('ccb5724', 1),
        },
        turns.map(({ old, now }) => (8 * old.seconds) / now.large),
      ),
    ]
  })
