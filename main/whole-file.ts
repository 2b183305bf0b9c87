// A file is written beside its target, and gets its name only once it is whole. So a fault never leaves half a
// file under that name, and never costs the earlier one.
import { existsSync, realpathSync } from 'node:fs'
import { open, readdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { isAlive } from '../experiments/store/lease'

export type Content = Uint8Array | Iterable<Uint8Array> | AsyncIterable<Uint8Array>

/** A link is written through, and not replaced. */
const targetOf = (path: string): string => (existsSync(path) ? realpathSync(path) : path)

export const partialOf = (path: string): string => `${targetOf(path)}.${process.pid}.partial`

/** A process that was killed outright could not remove its own. */
async function removeStalePartials(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    const [, target, pid] = /^(.*)\.(\d+)\.partial$/s.exec(name) ?? []
    if (target === basename(path) && !isAlive(Number(pid))) await rm(join(dirname(path), name))
  }
}

export async function writeWhole(path: string, content: Content): Promise<void> {
  const earlier = await stat(path).catch(() => null)
  // A device or a pipe cannot be replaced.
  if (earlier && !earlier.isFile()) return writeFile(path, content)
  const [target, partial] = [targetOf(path), partialOf(path)]
  await removeStalePartials(target).catch(() => {})
  const file = await open(partial, 'w', earlier?.mode)
  try {
    await writeFile(file, content)
      .then(() => file.sync())
      .finally(() => file.close())
    await rename(partial, target)
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {})
    throw error
  }
}
