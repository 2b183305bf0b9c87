import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A built file, by its path from `out/main`. */
export const builtFile = (path: string): string => join(dirname(fileURLToPath(import.meta.url)), path)
