import { readFileSync, statSync } from 'node:fs'
import { parseDocument } from 'yaml'
import { InputError, inSource, messageOf } from '../../engine/errors'

export const MAX_FILE_BYTES = 20 * 2 ** 20
const MAX_YAML_ALIASES = 1000

const tooLarge = (): InputError =>
  new InputError(`The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Parley reads.`)

export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge()
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new InputError('The file is not UTF-8 text. Save it again with the encoding UTF-8.')
  }
}

function parseYaml(text: string): unknown {
  const document = parseDocument(text, { merge: true, logLevel: 'error' })
  const [error] = document.errors
  if (error?.code === 'MULTIPLE_DOCS')
    throw new InputError('The file holds several YAML documents. Keep one.')
  if (error)
    throw new InputError(`Not valid YAML or JSON. ${error.message.split('\n')[0].replace(/:$/, '.')}`)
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
      if (stats.size > MAX_FILE_BYTES) throw tooLarge()
      return decodeText(readFileSync(path))
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code === 'ENOENT' || code === 'ENOTDIR')
        throw new InputError('There is no such file. Check the path.')
      throw code ? new InputError(`The file cannot be read (${code}).`) : error
    }
  })
}
