// The turns of ranked induction, as one list of tasks that any number of threads work through.
//
// A task takes one block of states back a turn, in place. It reads only its own block and those whose numbers have
// more bits set, since an offer only adds actions. So a turn goes in stages, by how many bits are set, and the blocks
// of a stage are independent. A thread takes the next task that nobody has, and first waits for the stages before it
// to be done. So a helper can join at any time or never, and the result is the same.
import { kernelOn, type Kernel } from './kernel'
import type { Layout } from './layout'

/** Plain data, which can be sent to a thread. */
export interface Job {
  memory: WebAssembly.Memory
  layout: Layout
  /** True if a rank takes 32 bits, and not 16. */
  wide: boolean
  players: number
  round: number
  threads: number
  /** By turn, from the last. */
  turns: { proposer: number; offersAt: number; offers: number }[]
}

/** Threads that the caller lends to a solve, since the engine can start none. */
export interface Helpers {
  count: number
  /** Has a thread call `help` with these, and does not wait for it. */
  start(job: Job, thread: number): void
}

const [TAKEN, DONE, SOLVED, FAILED] = [0, 1, 2, 3]

const countersOf = ({ memory }: Job): Int32Array => new Int32Array(memory.buffer, 0, FAILED + 1)

/** Before any thread starts. */
export function resetCounters(job: Job): void {
  countersOf(job).fill(0)[SOLVED] = job.turns.length
}

/** The blocks, grouped by how many bits their numbers have set. */
function levelsOf(blocks: number): number[][] {
  const levels: number[][] = []
  for (let block = 0; block < blocks; block++)
    (levels[block.toString(2).replaceAll('0', '').length] ??= []).push(block)
  return levels
}

/** False if a thread has failed. */
function waitUntilDone(counters: Int32Array, tasks: number): boolean {
  for (let done; (done = Atomics.load(counters, DONE)) < tasks && !Atomics.load(counters, FAILED);)
    Atomics.wait(counters, DONE, done)
  return !Atomics.load(counters, FAILED)
}

/** Copies the ranks, and says whether they are those of the copy before. */
function repeats(kernel: Kernel, { layout, wide, players }: Job): boolean {
  const { copyAt, ranksAt, tableBytes, states } = layout
  let same = true
  for (let at = 0; at < players * tableBytes; at += tableBytes)
    if (!kernel.refresh(copyAt! + at, ranksAt + at, states * (wide ? 4 : 2))) same = false
  return same
}

/**
 * Returns how many turns were solved, from the last. They are fewer than all if a round began with the same ranks
 * as the next, since every round before it is then the same.
 */
export function workThrough(
  job: Job,
  kernel: Kernel,
  thread: number,
  onTurn?: (solved: number) => void,
): number {
  const { layout, wide, players, round, threads, turns } = job
  const { states, tile, block, choiceBytes } = layout
  const counters = countersOf(job)
  kernel.setUp(
    tile,
    layout.ranksAt,
    layout.tableBytes,
    choiceBytes,
    layout.scratchAt + thread * layout.scratchBytes,
  )
  let [stageStart, task] = [0, Atomics.add(counters, TAKEN, 1)]
  /** Does whichever of a stage's tasks this thread can get, and returns when all of them are done. */
  const stage = (tasks: number, work: (place: number) => void): void => {
    for (; task < stageStart + tasks; task = Atomics.add(counters, TAKEN, 1)) {
      work(task - stageStart)
      Atomics.add(counters, DONE, 1)
      if (threads > 1) Atomics.notify(counters, DONE)
    }
    if (!waitUntilDone(counters, (stageStart += tasks))) throw new Error('A thread of exact play failed.')
  }
  const levels = levelsOf(states / block)
  for (let solved = 0; solved < Atomics.load(counters, SOLVED); solved++) {
    onTurn?.(solved)
    const { proposer, offersAt, offers } = turns[solved]
    const choices = layout.choicesAt + solved * states * choiceBytes
    for (const blocks of levels) {
      stage(blocks.length, (place) => {
        const first = blocks[place] * block
        kernel.solveTurn(wide, players, proposer, offersAt, offers, choices, first, first + block)
      })
    }
    if (layout.copyAt === null || (solved + 1) % round !== 0) continue
    stage(1, () => {
      // The first copy is made over whatever the memory held.
      if (repeats(kernel, job) && solved >= round) Atomics.store(counters, SOLVED, solved + 1)
    })
  }
  return Atomics.load(counters, SOLVED)
}

/** Wakes every thread that waits, and has it give up. */
export function abandon(job: Job): void {
  const counters = countersOf(job)
  Atomics.store(counters, FAILED, 1)
  // A thread that is about to wait must find the count changed.
  Atomics.add(counters, DONE, 1)
  Atomics.notify(counters, DONE)
}

/** What a helper's thread runs. A fault is left to the solve's own thread to report. */
export function help(job: Job, thread: number): void {
  try {
    workThrough(job, kernelOn(job.memory, 'shared'), thread)
  } catch {
    abandon(job)
  }
}
