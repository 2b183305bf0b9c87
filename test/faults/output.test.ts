import { spawnSync } from 'node:child_process'
import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { printJson } from '../../main/cli/output'
import { parley, startParley } from '../support/cli'
import { scratchFolder, scratchStorePath } from '../support/folder'
import { CLI } from '../support/processes'
import { lastLine, saved } from './helpers'

const posix = process.platform !== 'win32'
const GENERATE = ['generate', '--goals', '40']

/** `script` runs the command as "$@". */
const inShell = (script: string, args: string[]) =>
  spawnSync('sh', ['-c', script, 'sh', process.execPath, CLI, '--db', scratchStorePath(), ...args], {
    encoding: 'utf8',
    cwd: scratchFolder(),
  })

test.runIf(posix).for([
  ['a disk that fills midway', 'ulimit -f 1; exec "$@" > game.json'],
  ['a full disk', 'exec "$@" > /dev/full'],
  ['a full device given to --out', 'exec "$@" --out /dev/full'],
])('%s fails the command', ([, script], { skip }) => {
  skip(!existsSync('/dev/full'))
  const { status, stderr } = inShell(script, GENERATE)
  expect([status, lastLine(stderr)]).toEqual([1, expect.stringContaining('Free some space')])
})

test.runIf(posix)('--out leaves an earlier file as it was, if the new one does not fit', () => {
  const out = saved('earlier', 'game.json')
  expect(inShell('ulimit -f 1; exec "$@"', [...GENERATE, '--out', out]).status).toBe(1)
  expect([readdirSync(dirname(out)), readFileSync(out, 'utf8')]).toEqual([['game.json'], 'earlier'])
})

test.runIf(posix)(
  '--out writes what would be printed, through a link, and never over what is read',
  async () => {
    const [game, link] = [saved('earlier', 'game.json'), join(scratchFolder(), 'link.json')]
    symlinkSync(game, link)
    expect(await parley([...GENERATE, '--out', link])).toMatchObject({ code: 0, stdout: '' })
    expect(readFileSync(game, 'utf8')).toBe((await parley(GENERATE)).stdout)
    expect(lstatSync(link).isSymbolicLink()).toBe(true)
    expect((await parley(['solve', game, '--out', link])).stderr).toContain('This is the game itself')
    expect((await parley(['export', 'a', '--db', game, '--out', game])).stderr).toContain('the store itself')
  },
)

test.runIf(posix)(
  'a signal leaves no partial file, and that of a kill goes with the next write',
  async () => {
    const out = join(scratchFolder(), 'game.json')
    // The file is written, and never gets its name.
    const stall = `require('fs/promises').rename = () => new Promise((go) => setTimeout(go, 60_000))
    require('module').syncBuiltinESMExports()`
    const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(saved(stall, 'stall.cjs'))}` }
    for (const [signal, left] of [
      ['SIGINT', 0],
      ['SIGTERM', 0],
      ['SIGKILL', 1],
    ] as const) {
      const { child, ended } = startParley([...GENERATE, '--out', out], { env })
      await vi.waitUntil(() => readdirSync(dirname(out)).length > 0, { timeout: 60_000 })
      child.kill(signal)
      await ended
      expect(readdirSync(dirname(out))).toHaveLength(left)
    }
    const inUse = `game.json.${process.pid}.partial`
    writeFileSync(join(dirname(out), inUse), '')
    await parley([...GENERATE, '--out', out])
    expect(readdirSync(dirname(out))).toEqual(['game.json', inUse])
  },
)

test('JSON is written as JSON.stringify would, without ever being one string', async () => {
  const out = join(scratchFolder(), 'episode.json')
  const turns = Array(100).fill({ say: 'a\nb', payoffs: [1, NaN], offer: {} })
  const episode = { none: undefined, empty: [], gaps: [undefined], bare: { none: undefined }, turns }
  const expected = `${JSON.stringify(episode, null, 2)}\n`
  const stringify = vi.spyOn(JSON, 'stringify')
  await printJson(episode, { out })
  expect(Math.max(...stringify.mock.results.map(({ value }) => value.length))).toBeLessThan(100)
  stringify.mockRestore()
  expect(readFileSync(out, 'utf8')).toBe(expected)
})

test('import takes the episode files of a folder', async () => {
  const [folder, db] = [scratchFolder(), scratchStorePath()]
  const importing = ['import', folder, '--name', 'class', '--db', db]
  writeFileSync(join(folder, 'notes.txt'), 'Not an episode.')
  expect((await parley(importing)).stderr).toContain('This folder holds no JSON or YAML file')
  const episode = 'test/fixtures/released/0.1.0/bargaining-forfeit.episode.json'
  await parley(['replay', episode, '--json', '--out', join(folder, 'one.json')])
  expect(await parley(importing)).toMatchObject({ code: 0, stdout: expect.stringContaining('1 episode') })
})
