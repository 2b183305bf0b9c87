import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writePack } from '../../experiments/formats/pack'
import type { Store } from '../../experiments/store/database'
import { packLines } from '../../experiments/store/packs/lines'
import { scratchFolder } from './folder'

export const linesOf = ({ store, sweepId }: { store: Store; sweepId: number }): any[] => [
  ...packLines(store, sweepId),
]

export function packOf(lines: object[], path = join(scratchFolder(), 'sweep.parley')) {
  writeFileSync(path, Buffer.concat([...writePack(lines)]))
  return path
}
