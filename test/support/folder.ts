import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const made: string[] = []

export const removeScratchFolders = () =>
  made.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true }))

/** Removed when the test file ends. */
export function scratchFolder() {
  made.push(mkdtempSync(join(tmpdir(), 'parley-')))
  return made.at(-1)!
}

export const scratchStorePath = () => join(scratchFolder(), 'parley.db')
