import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import type { Store } from '../../experiments/store/database'
import { packLines } from '../../experiments/store/packs/lines'
import { scratchFolder } from './folder'

export const linesOf = ({ store, sweepId }: { store: Store; sweepId: number }): any[] =>
  Array.from(packLines(store, sweepId), (line) => JSON.parse(line))

export function packOf(lines: object[], path = join(scratchFolder(), 'sweep.parley')) {
  writeFileSync(path, gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join('')))
  return path
}
