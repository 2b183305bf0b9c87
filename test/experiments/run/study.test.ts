import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { mean } from 'd3-array'
import { beforeAll, describe, expect, test } from 'vitest'
import { LENS_NAMES } from '../../../engine/games/commitment/agents/lens'
import { PRESETS } from '../../../experiments/spec/presets'
import { parley } from '../../support/cli'
import { scratchFolder, scratchStorePath } from '../../support/folder'
import { readReference, REFERENCE_DIR } from '../../support/reference'
import { inStore, rowsOf } from './helpers'

const results = readReference('study-results.json')

/** The preset itself where all its means are known, and otherwise the part of it that the fixture covers. */
function target(name: string, { alignment, payoffs }: any) {
  if (REFERENCE_DIR) return name
  const spec: any = PRESETS.find((preset) => preset.name === name)!.spec('')
  const file = join(scratchFolder(), 'part.json')
  writeFileSync(
    file,
    JSON.stringify({ ...spec, games: { generate: { ...spec.games[0].generate, alignment, payoffs } } }),
  )
  return file
}

async function run(name: string, ...args: string[]) {
  const db = scratchStorePath()
  expect(await parley(['run', ...args, '--db', db])).toMatchObject({ code: 0 })
  return inStore(db, (store) => rowsOf(store, name))
}

const STUDIES = [
  {
    name: 'paper',
    tables: [
      { table: 'l1ErrorByRegime', metric: 'l1_error', actions: 1 },
      { table: 'l1ErrorByAllOrNothing', metric: 'l1_error', actions: 1 },
      { table: 'improvementByRegime', metric: 'improvement', actions: 5 },
    ],
  },
  { name: 'paper-pills', tables: [{ table: 'improvementWithPills', metric: 'improvement', actions: 5 }] },
]

describe.each(STUDIES.flatMap((study) => ['standard', 'published'].map((rules) => ({ ...study, rules }))))(
  '$name under $rules rules',
  ({ name, tables, rules }) => {
    let rows: any[]
    beforeAll(async () => {
      rows = await run(name, target(name, results[tables[0].table][0]), '--rules', rules)
    })

    test.each(tables.filter(({ table }) => results[table].length > 0))(
      'gives the means of $table',
      ({ table, metric, actions }) => {
        const means = results[table].filter((expected: any) => expected.rules === rules)
        expect(means).not.toEqual([])
        for (const { games, myopic, upper, lower, payoffs, ...rest } of means) {
          const axes = Object.entries({ ...rest, actions, ...(payoffs && { payoff_range: payoffs }) })
          const chosen = rows.filter((row) => axes.every(([axis, value]) => row[axis] === value))
          const found = LENS_NAMES.map((lens) => {
            const values = chosen
              .filter((row) => row.agent === lens && row[metric] !== null)
              .map((row) => row[metric])
            return [values.length, mean(values)]
          })
          // The reference is rounded to four decimals, and a mean can fall on the very half.
          const near = (value: number) => expect.toSatisfy((own: number) => Math.abs(own - value) < 0.51e-4)
          expect(found, axes.join(' ')).toEqual([myopic, upper, lower].map((value) => [games, near(value)]))
        }
      },
    )
  },
)

test.runIf(REFERENCE_DIR)('paper-climate gives the reference improvements on the first game', async () => {
  const { rules, rounds, seed, improvement } = results['climate-1']
  const rows = await run(
    'paper-climate',
    'paper-climate',
    '--data',
    REFERENCE_DIR!,
    '--rules',
    rules,
    '--seeds',
    '2',
  )
  for (const agent of LENS_NAMES) {
    const [first, second] = [seed, seed + 1].map((wanted) =>
      rows.find((row) => row.game === 'climate-1' && row.agent === agent && row.seed === wanted),
    )
    expect(first).toMatchObject({
      rounds,
      l1_error: null,
      improvement: expect.closeTo(improvement[agent], 5),
    })
    expect(second.moves).not.toBe(first.moves)
  }
})
