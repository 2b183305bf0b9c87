// A sweep can list one episode under several labels or groups. A figure that pools those counts it once.
import { group } from 'd3-array'
import type { Cell, Dataset } from '../store/dataset'

/** The parts of cells that share a setup, such that each seed is in the first cell that has all its repeats. */
function shareOut({ seedIndex }: Dataset, twins: readonly Cell[]): Cell[] {
  const bySeed = new Map<number, { cell: Cell; start: number; end: number }>()
  for (const cell of twins) {
    for (let start = cell.start, end = start; start < cell.end; start = end) {
      while (end < cell.end && seedIndex[end] === seedIndex[start]) end++
      const known = bySeed.get(seedIndex[start])
      if (!known || known.end - known.start < end - start) bySeed.set(seedIndex[start], { cell, start, end })
    }
  }
  const parts: Cell[] = []
  for (const { cell, start, end } of bySeed.values()) {
    const last = parts.at(-1)
    if (last?.axes === cell.axes && last.end === start) last.end = end
    else parts.push({ ...cell, start, end })
  }
  return parts
}

/** These cells, cut down so that no episode has two rows among them. They come in the order of their rows. */
export function distinctRows(data: Dataset, cells: readonly Cell[]): readonly Cell[] {
  if (cells.every(({ sharedSetup }) => sharedSetup === undefined)) return cells
  return [...group(cells, (cell) => cell.sharedSetup ?? cell).values()]
    .flatMap((twins) => (twins.length > 1 ? shareOut(data, twins) : twins))
    .sort((a, b) => a.start - b.start)
}
