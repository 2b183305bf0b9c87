import { readFileSync, statSync } from 'node:fs'
import { parseDocument } from 'yaml'
import { InputError, inSource, messageOf } from '../../engine/errors'
import { MAX_FILE_BYTES, TOO_LARGE } from '../../engine/limits'

const MAX_YAML_ALIASES = 1000

export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw new InputError(TOO_LARGE)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new InputError('The file is not UTF-8 text. Save it again with the encoding UTF-8.')
  }
}

/** What pasting brings into a file, and the parser's own message would not name. */
const SLIPS: [RegExp, string][] = [
  [/^\s*```/, 'is a Markdown fence (```). Remove it, and the one that closes it.'],
  [/^\s*(\/\/|\/\*)/, 'is a comment in the style of JavaScript. Remove it, or begin it with #.'],
  [/(^\s*|[:-])\u00a0/, 'has a no-break space. Type an ordinary space in its place.'],
]

function explainSyntax(lines: readonly string[], error: Error): string {
  for (const [pattern, cure] of SLIPS) {
    const index = lines.findIndex((line) => pattern.test(line))
    if (index >= 0) return `Line ${index + 1} ${cure}`
  }
  return error.message.split('\n')[0].replace(/:$/, '.')
}

function parseYaml(text: string): unknown {
  const lines = text.split(/\r\n?|\n/)
  const document = parseDocument(lines.join('\n'), { merge: true, logLevel: 'error' })
  const [error] = document.errors
  if (error?.code === 'MULTIPLE_DOCS')
    throw new InputError('The file holds several YAML documents. Keep one.')
  if (error) throw new InputError(`Not valid YAML or JSON. ${explainSyntax(lines, error)}`)
  try {
    return document.toJS({ maxAliasCount: MAX_YAML_ALIASES })
  } catch (cause) {
    throw new InputError(`Not usable YAML. ${messageOf(cause)}.`)
  }
}

/** Reads YAML or JSON. */
export function parseData(text: string): unknown {
  let data: unknown
  try {
    // JSON is YAML too, but its own parser is a hundred times quicker on a large game.
    data = JSON.parse(text)
  } catch {
    data = parseYaml(text)
  }
  if (data === null || data === undefined) throw new InputError('The file is empty.')
  return data
}

export function readText(path: string): string {
  return inSource(path, () => {
    try {
      const stats = statSync(path)
      if (stats.isDirectory()) throw new InputError('This is a folder. Name a file in it.')
      if (stats.size > MAX_FILE_BYTES) throw new InputError(TOO_LARGE)
      return decodeText(readFileSync(path))
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code === 'ENOENT' || code === 'ENOTDIR')
        throw new InputError('There is no such file. Check the path.')
      throw code ? new InputError(`The file cannot be read (${code}).`) : error
    }
  })
}
