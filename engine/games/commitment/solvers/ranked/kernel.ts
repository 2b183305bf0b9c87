// Loads the compiled kernel.as, and finds it memory.
import { BINARIES } from './binary'

/** See kernel.as. Places in memory are in bytes. */
export interface Kernel {
  setUp(tile: number, ranks: number, table: number, choice: number, scratch: number): void
  rankOnGrid(
    wide: boolean,
    player: number,
    payoffs: number,
    states: number,
    lowest: number,
    perUnit: number,
    slack: number,
  ): number
  listDistinct(payoffs: number, states: number, slots: number, distinct: number): number
  sortDistinct(sorted: number, count: number, buckets: number): number
  rankDistinct(sorted: number, count: number, tolerance: number, rankOf: number): number
  writeRanks(wide: boolean, player: number, places: number, states: number, rankOf: number): void
  solveTurn(
    wide: boolean,
    players: number,
    proposer: number,
    offers: number,
    count: number,
    choices: number,
    first: number,
    end: number,
  ): void
  refresh(copy: number, original: number, bytes: number): number
}

export interface Workspace {
  kernel: Kernel
  memory: WebAssembly.Memory
  /** True if the next solve will overwrite it. */
  reused: boolean
}

const PAGE = 2 ** 16
/** Making a memory takes longer than a small solve, so those that fit share one of this size. */
const REUSED_BYTES = 2 ** 24

const modules: Partial<Record<keyof typeof BINARIES, WebAssembly.Module>> = {}
let reused: Workspace | undefined

export function kernelOn(memory: WebAssembly.Memory, kind: keyof typeof BINARIES): Kernel {
  modules[kind] ??= new WebAssembly.Module(
    Uint8Array.from(atob(BINARIES[kind]), (byte) => byte.charCodeAt(0)),
  )
  return new WebAssembly.Instance(modules[kind], { env: { memory } }).exports as unknown as Kernel
}

function newWorkspace(bytes: number, shared: boolean): Workspace {
  const pages = Math.ceil(bytes / PAGE)
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared })
  return { kernel: kernelOn(memory, shared ? 'shared' : 'alone'), memory, reused: false }
}

/**
 * Null where WebAssembly cannot be had. Memory is shared only if threads need it, since the garbage collector does
 * not count shared memory, and would let a sweep's solves pile up.
 */
export function workspaceOf(bytes: number, shared: boolean): Workspace | null {
  try {
    if (shared || bytes > REUSED_BYTES) return newWorkspace(bytes, shared)
    return (reused ??= { ...newWorkspace(REUSED_BYTES, false), reused: true })
  } catch {
    // A processor without vector instructions, a limit on the address space, or a page's security policy.
    return null
  }
}
