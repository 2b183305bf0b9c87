import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { secondsOf } from './measure'

const SAMPLE_MS = 100

/** By process id, in bytes. Linux keeps each process's own peak, and elsewhere `ps` gives the present size. */
export async function memoryOfFamily(pid: number): Promise<[number, number][]> {
  if (process.platform === 'linux') {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []
    return [pid, ...children.map(Number)].map((id) => [
      id,
      1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]),
    ])
  }
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss='])
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number))
  return rows.filter(([id, parent]) => id === pid || parent === pid).map(([id, , kib]) => [id, 1024 * kib])
}

export interface Usage {
  seconds: number
  /** The sum of the peaks of the process and its children, or NaN if unseen. */
  megabytes: number
}

/** Runs the command line that is built in the folder `build`. */
export async function measureParley(args: string[], build = '.'): Promise<Usage> {
  const peaks = new Map<number, number>()
  const seconds = await secondsOf(async () => {
    const child = spawn(process.execPath, [join(build, 'out/main/cli.js'), ...args], {
      stdio: ['ignore', 'ignore', 'pipe'],
    })
    let errors = ''
    child.stderr.on('data', (chunk) => (errors += chunk))
    const sampler = setInterval(async () => {
      // A process can end between two looks.
      for (const [id, bytes] of await memoryOfFamily(child.pid!).catch(() => [])) {
        peaks.set(id, Math.max(bytes, peaks.get(id) ?? 0))
      }
    }, SAMPLE_MS)
    const [code] = await once(child, 'close')
    clearInterval(sampler)
    if (code !== 0) throw new Error(`parley ${args.join(' ')} failed: ${errors}`)
  })
  return { seconds, megabytes: peaks.size > 0 ? [...peaks.values()].reduce((a, b) => a + b) / 1e6 : NaN }
}

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'parley-bench-'))
  try {
    return await work(folder)
  } finally {
    rmSync(folder, { recursive: true })
  }
}
