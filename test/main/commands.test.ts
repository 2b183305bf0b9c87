import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { parseGame } from '../../engine/games/commitment/rules/game-file'
import { generateGame } from '../../engine/games/commitment/rules/generator'
import { parley, startParley } from '../support/cli'
import { scratchFolder, scratchStorePath } from '../support/folder'
import { HAS_SIGNALS } from '../support/processes'

const SMALL = 'games: { generate: { players: 3, actions: 1, goals: 3 } }\nseeds: 2\n'

function specFile(text: string, name = 'small.yaml', folder = scratchFolder()) {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

const listed = async (db: string) => JSON.parse((await parley(['list', '--json', '--db', db])).stdout)

describe('run', () => {
  test('names a sweep after its file, prints results alone on standard output, and adds to it by name', async () => {
    const db = scratchStorePath()
    const first = await parley(['run', specFile(SMALL), '--db', db])
    expect(first).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('small: 2 games, 6 episodes, 0 already stored'),
    })
    expect(first.stdout).toMatch(/myopic/)

    const more = await parley(['run', 'small', '--seeds', '3', '--rules', 'standard,Published', '--db', db])
    expect(more.stderr).toContain('18 episodes, 6 already stored. 12 to play')
    expect(await listed(db)).toMatchObject([
      { name: 'small', state: 'complete', planned: 18, done: 18, failed: 0 },
    ])
    expect((await parley(['run', 'small', '--dry-run', '--db', db])).stdout).toContain(
      '18 episodes, 18 already stored',
    )

    await parley(['run', specFile(SMALL), '--name', 'twin', '--db', db])
    expect((await parley(['delete', 'small', '--db', db])).stdout).toContain(
      '12 episodes that no other sweep uses',
    )
    expect(await listed(db)).toMatchObject([{ name: 'twin', done: 6 }])
  })

  test("finds a spec's files beside the spec, wherever it is run from", async () => {
    const folder = scratchFolder()
    mkdirSync(join(folder, 'games'))
    writeFileSync(
      join(folder, 'games/one.json'),
      (await parley(['generate', '--players', '3', '--actions', '1'])).stdout,
    )
    const spec = specFile('games: [{ file: games/one.json }]', 'files.yaml', folder)
    expect(await parley(['run', spec, '--dry-run'], { cwd: scratchFolder() })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 game, 3 episodes'),
    })
  })

  test('a dry run counts the study, and makes no store', async () => {
    const db = scratchStorePath()
    expect((await parley(['run', 'paper', '--dry-run', '--db', db])).stdout).toContain(
      '9,600 games, 28,800 episodes',
    )
    expect(existsSync(db)).toBe(false)
  })

  test.runIf(HAS_SIGNALS)('Ctrl+C pauses the sweep', async () => {
    const db = scratchStorePath()
    const { child, ended } = startParley(['run', 'paper', '--seeds', '400', '--workers', '1', '--db', db])
    await expect.poll(async () => (await listed(db))[0]?.done, { timeout: 120_000 }).toBeGreaterThan(0)
    child.kill('SIGINT')
    expect(await ended).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('The same command resumes it'),
    })
    expect(await listed(db)).toMatchObject([{ state: 'paused' }])
  })
})

test('generate prints the game that its flags describe', async () => {
  const flags = '--players 4 --actions 2 --all-or-nothing 0.5 --payoffs Negative --poison-pill --seed 7'
  const recipe = {
    players: 4,
    actions: 2,
    goals: 15,
    allOrNothing: 0.5,
    factors: 5,
    zipf: 1.6,
    poisonPill: true,
  }
  expect(parseGame(JSON.parse((await parley(['generate', ...flags.split(' ')])).stdout))).toEqual(
    await generateGame({ ...recipe, alignment: 'adversarial', payoffs: 'negative' }, 7),
  )
})

test.concurrent.each([
  ['run papr', 'Did you mean "paper"?'],
  ['run missing.yaml', 'missing.yaml: There is no such file'],
  ['run paper --seeds 0', '--seeds: Expected a whole number from 1'],
  ['run paper --seeds 99999', 'too large to finish'],
  ['run paper --rules publishd', '--rules: Unknown value "publishd". Did you mean "published"?'],
  ['run paper --workers many', '--workers: Expected a whole number'],
  ['run paper-climate', '--data DIR'],
  ['run paper --data .', '--data: Only'],
  ['generate --zipf NaN', '--zipf: Expected a number above 1'],
  ['generate --actions 1 --poison-pill', '--poison-pill: A poison pill needs at least 2 actions per player'],
  ['delete nothing', 'There is no sweep "nothing"'],
  ['serve --port 70000', '--port: Expected a whole number'],
  ['run', 'missing required argument'],
  ['rnu paper', 'Did you mean run?'],
])('"parley %s" is refused with the cure, and changes nothing', async (line, message) => {
  const db = scratchStorePath()
  expect(await parley([...line.split(' '), '--db', db])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  })
  expect(existsSync(db)).toBe(false)
})
