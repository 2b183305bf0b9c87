// Measures this build against that of another commit, the baseline. A machine's speed drifts, so the two take
// turns, each ratio is taken within one turn, and a row gives the median and the range of those ratios.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { median } from 'd3-array'
import type { Measure } from './measure'
import { inScratchFolder, measureParley, type Usage } from './process'

/** `name` is the commit's hash, or the name of a folder that was built already. */
let baseline: { name: string; build: string; turns: number } | undefined

/** Builds a commit with its own dependencies, outside the tree, and keeps it for the next time. */
function buildCommit(hash: string): string {
  const folder = join(tmpdir(), 'parley-baselines', hash)
  const finished = join(folder, '.built')
  if (existsSync(finished)) return folder
  console.error(`Building ${hash} in ${folder}…`)
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  execFileSync('git', ['archive', '--output', join(folder, 'source.tar'), hash])
  const inFolder = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: folder, stdio: ['ignore', process.stderr, process.stderr] })
  inFolder('tar', '-xf', 'source.tar')
  inFolder('npm', 'ci')
  inFolder('npm', 'run', 'build')
  writeFileSync(finished, '')
  return folder
}

/** `against` is a commit, or a folder in which one is built. */
export function chooseBaseline(against: string, turns: number): void {
  if (existsSync(join(against, 'out/main/cli.js'))) {
    baseline = { name: basename(resolve(against)), build: resolve(against), turns }
    return
  }
  const hash = execFileSync('git', ['rev-parse', '--verify', `${against}^{commit}`], {
    encoding: 'utf8',
  }).trim()
  baseline = { name: hash.slice(0, 7), build: buildCommit(hash), turns }
}

/** A target for a ratio, which holds only against the commit for which it was set. */
export const targetAgainst = (commit: string, times: number): number | undefined =>
  baseline?.name.startsWith(commit) ? times : undefined

export interface Turn<Result> {
  old: Result
  now: Result
}

/** Does `work` with each build, in a fresh folder each time. There are no turns if no baseline was chosen. */
export async function inTurns<Result>(
  work: (build: string, folder: string, side: keyof Turn<Result>) => Promise<Result>,
): Promise<Turn<Result>[]> {
  if (!baseline) return []
  const builds = { old: baseline.build, now: '.' }
  const turns: Turn<Result>[] = []
  for (let index = 0; index < baseline.turns; index++) {
    const turn = {} as Turn<Result>
    // Neither always goes first, and so neither always finds the caches warm.
    for (const side of index % 2 ? (['now', 'old'] as const) : (['old', 'now'] as const))
      turn[side] = await inScratchFolder((folder) => work(builds[side], folder, side))
    turns.push(turn)
  }
  return turns
}

/** A row with the median and the range of some figures, or no row if there are none. */
export const spreadOf = (row: Omit<Measure, 'value' | 'range'>, figures: number[]): Measure[] =>
  figures.length === 0
    ? []
    : [{ ...row, value: median(figures)!, range: [Math.min(...figures), Math.max(...figures)] }]

/** How many times as fast this build was, and each build's time and memory. */
export function speedRows(work: string, turns: Turn<Usage>[], target?: number): Measure[] {
  const row = (what: string, unit: Measure['unit'], of: (turn: Turn<Usage>) => number, target?: number) =>
    spreadOf({ work: `${work}: ${what}`, unit, target }, turns.map(of).filter(Number.isFinite))
  const name = baseline?.name
  return [
    ...row(`speed over ${name}`, '×', ({ old, now }) => old.seconds / now.seconds, target),
    ...row('time in turns', 's', ({ now }) => now.seconds),
    ...row(`time at ${name}`, 's', ({ old }) => old.seconds),
    ...row('peak memory in turns', 'MB', ({ now }) => now.megabytes),
    ...row(`peak memory at ${name}`, 'MB', ({ old }) => old.megabytes),
  ]
}

/** The rows of one command, whose arguments may name files in a fresh folder. None without a baseline. */
export const compareParley = async (
  work: string,
  argsIn: (folder: string) => string[],
  target?: number,
): Promise<Measure[]> =>
  speedRows(work, await inTurns((build, folder) => measureParley(argsIn(folder), build)), target)
