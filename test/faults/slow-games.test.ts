import { resolve } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PythonRandom } from '../../engine/core/random/python-random'
import { range } from '../../engine/input/numbers'
import { plan } from '../experiments/run/helpers'
import { parley, startParley } from '../support/cli'
import { scratchFolder } from '../support/folder'
import { HAS_SIGNALS } from '../support/processes'
import { refusal } from '../support/refusal'
import { useSettings } from '../support/settings'
import { saved } from './helpers'

/** Two players, and goals that each require two actions drawn by chance. */
function gameOf(actions: number, goals: number, owners: ('A' | 'B')[]) {
  const random = new PythonRandom([1])
  const names = range(actions).map((action) => `a${action}`)
  return {
    players: ['A', 'B'].map((name) => ({ name, actions: names })),
    goals: range(goals).map((goal) => {
      const first = random.below(actions)
      const pair = [names[first], names[(first + 1 + random.below(actions - 1)) % actions]]
      return {
        name: `g${goal}`,
        kind: 'all-or-nothing',
        requires: owners.length === 1 ? { [owners[0]]: pair } : { A: [pair[0]], B: [pair[1]] },
        utilities: { A: random.below(21) - 10, B: random.below(21) - 10 },
      }
    }),
  }
}

const planned = (game: object, rest = {}) => plan({ games: [{ game }], agents: 'myopic', ...rest })

/** Each look at the clock finds it ten seconds on, so that every line of progress is due. */
const HURRIED_CLOCK = 'let now = 0; performance.now = () => (now += 10_000)'
const hurried = () => ({
  env: { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(saved(HURRIED_CLOCK, 'clock.cjs'))}` },
})

test('a game whose baseline cannot be worked out is refused before anything is played', () => {
  expect(refusal(() => planned(gameOf(90, 900, ['A']), { budget: 1, rounds: 1 }))).toContain(
    'No negotiation cannot be worked out for A',
  )
})

test('the estimate counts the goals that each turn must look up in 50,000 bundles', () => {
  const twoTurns = { agents: { use: 'myopic', partner: 'greedy' }, rounds: 1 }
  expect(planned(gameOf(315, 2000, ['A', 'B']), twoTurns).seconds).toBeGreaterThan(2)
})

test('play and solve say how far they are, apart from their results', async () => {
  const game = saved(gameOf(3, 6, ['A', 'B']), 'game.json')
  const played = await parley(['play', game, '--agent', 'myopic', '--json'], hurried())
  expect(played.stderr).toMatch(/Playing turn 1 of 10 \(best offers found: 1\)[^]*Playing turn 10 of 10/)
  const solved = await parley(['solve', game, '--json'], hurried())
  expect(solved.stderr).toContain('Solving (turns solved: 9 of 10)')
  for (const { stdout } of [played, solved]) expect(JSON.parse(stdout).turns).toHaveLength(10)
})

test('play says how far a program is', async () => {
  const command = [process.execPath, resolve('test/fixtures/released/inputs/program.mjs')]
  useSettings({ agents: { mine: { command, folder: scratchFolder() } } })
  const { code, stderr } = await parley(['play', 'poison-pill', '--agent', 'mine'], hurried())
  expect([code, stderr]).toEqual([0, expect.stringContaining('Playing turn 2')])
})

test.runIf(HAS_SIGNALS)('Ctrl+C ends play in the middle of a lens file', async () => {
  const lens = saved(`export function value() { console.error('Thinking'); for (;;); }`, 'lens.ts')
  useSettings({ agents: { mine: { lens } } })
  const { child, output, ended } = startParley(['play', 'poison-pill', '--agent', 'mine'], hurried())
  onTestFinished(() => void child.kill('SIGKILL'))
  await vi.waitUntil(() => /Playing turn 1[^]*Thinking/.test(output.stderr), { timeout: 60_000 })
  child.kill('SIGINT')
  await ended
  expect(child.signalCode).toBe('SIGINT')
})
