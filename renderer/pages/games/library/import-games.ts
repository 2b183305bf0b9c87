import { messageOf } from '../../../../engine/input/errors'
import { call } from '../../../app/api'
import { toUpload } from '../../../app/files'

/** `name` is what the library calls the game, and is absent if the file was refused. */
export interface ImportOutcome {
  file: string
  name?: string
  messages: string[]
}

async function importGame(file: File): Promise<ImportOutcome> {
  const unprefixed = (lines: string[]): string[] =>
    lines.map((line) => (line.startsWith(`${file.name}: `) ? line.slice(file.name.length + 2) : line))
  try {
    const { name, notices } = await call('importGame', await toUpload(file))
    return { file: file.name, name, messages: unprefixed(notices) }
  } catch (error) {
    return { file: file.name, messages: unprefixed(messageOf(error).split('\n')) }
  }
}

/** One request for each file, so that a bad one costs the others nothing. */
export async function importGames(files: File[]): Promise<ImportOutcome[]> {
  const outcomes: ImportOutcome[] = []
  for (const file of files) outcomes.push(await importGame(file))
  return outcomes
}
