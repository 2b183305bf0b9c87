// Finds the files that a lens imports, without running it, so that every process finds the same ones.
import { readFileSync } from 'node:fs'
import { createRequire, isBuiltin } from 'node:module'
import { join } from 'node:path'
import type { createJiti, Jiti } from 'jiti'
import { attempt } from 'es-toolkit'
import { digest } from '../formats/keys'

export const SCRIPT = /\.[cm]?[jt]s$/i
/** Transpiling leaves every import as one of these calls, and drops those of types. */
const IMPORT = /\b(?:require|jitiImport)\(\s*(["'`])(.+?)\1\s*\)/g
const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/

export function loaderFor(filename: string): Jiti {
  const jiti = createRequire(import.meta.url)('jiti') as { createJiti: typeof createJiti }
  return jiti.createJiti(filename, { fsCache: false, moduleCache: false })
}

/** By the digest of a script. A lens is looked at again for each episode, and transpiling is slow. */
const specifiers = new Map<string, string[]>()

function importedBy(filename: string, source: string): string[] {
  const key = digest(source, 32)
  if (!specifiers.has(key)) {
    const options = { source, filename, ts: /ts$/i.test(filename), babel: { comments: false } }
    const found = Array.from(loaderFor(filename).transform(options).matchAll(IMPORT), (match) => match[2])
    specifiers.set(
      key,
      found.filter((specifier) => !isBuiltin(specifier)),
    )
  }
  // A file that is missing is for the loader to report, since the lens may do without it.
  return specifiers
    .get(key)!
    .flatMap((specifier) => attempt(() => loaderFor(filename).resolve(specifier))[1] ?? [])
}

/** The text of each file that a script imports, directly or not, by path. A package's manifest stands for its files. */
export function importsOf(
  filename: string,
  source: string,
  found = new Map<string, string>(),
): Map<string, string> {
  for (const imported of importedBy(filename, source)) {
    const [folder] = PACKAGE_FOLDER.exec(imported) ?? []
    const isPackage = folder !== undefined && folder !== PACKAGE_FOLDER.exec(filename)?.[0]
    const path = isPackage ? join(folder, 'package.json') : imported
    if (found.has(path)) continue
    const text = readFileSync(path, 'utf8').replaceAll('\r\n', '\n')
    found.set(path, text)
    if (SCRIPT.test(path)) importsOf(path, text, found)
  }
  return found
}
