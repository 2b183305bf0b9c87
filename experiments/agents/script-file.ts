// A JavaScript or TypeScript file of the user's own, with whatever it imports: a lens or a measure.
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { InputError, inSource, messageOf } from '../../engine/input/errors'
import { shorten } from '../../engine/input/words'
import { readText } from '../formats/document'
import { digest } from '../formats/keys'
import { importsOf, loaderFor } from './lens-imports'
import { within } from './time-limit'

export const EDITION_LENGTH = 8

export interface Script {
  /** A digest of its text, and that of its imports. */
  edition: string
  exported: Record<string, unknown>
}

const loaded = new Map<string, Script>()

function evaluate(source: string, filename: string, timeout: number): Script['exported'] {
  try {
    const loader = loaderFor(filename)
    const run = (): unknown => loader.evalModule(source, { filename, async: false, forceTranspile: true })
    return Object(within(timeout, run, `It was still running after ${timeout} s.`)) as Script['exported']
  } catch (error) {
    throw new InputError(`It cannot be loaded. ${shorten(messageOf(error).replace(/\s+/g, ' '), 400)}`)
  }
}

/** The text that is hashed is the text that runs. */
export function loadScript(path: string, timeout: number): Script {
  const source = readText(path).replaceAll('\r\n', '\n')
  const imports = importsOf(path, source)
  const edition = digest([source, ...imports.values()].join('\0'), EDITION_LENGTH)
  // Two files with one text can still read different data from beside them.
  const key = edition + path
  if (!loaded.has(key)) {
    // Node itself loads JSON and CommonJS files, and would keep them as they were before an edit.
    for (const imported of imports.keys()) delete createRequire(path).cache[resolve(imported)]
    loaded.set(key, { edition, exported: inSource(path, () => evaluate(source, path, timeout)) })
  }
  return loaded.get(key)!
}
