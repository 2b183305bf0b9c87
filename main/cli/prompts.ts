import { inSource } from '../../engine/input/errors'
import { readText } from '../../experiments/formats/document'
import { listPrompts, promptNamed, savePrompt } from '../../experiments/studies/prompts'
import { printRows } from './columns'
import { printLine, type OutOption } from './output'

export function list(): Promise<void> {
  return printRows(
    ['Prompt', 'Text', 'Use'],
    listPrompts().map(({ name, override, help }) => [name, override ? 'yours' : 'built in', help]),
  )
}

export async function show(name: string, flags: OutOption): Promise<void> {
  const { text, override, blanks } = promptNamed(name)
  await printLine(override ?? text, flags)
  console.error(['', ...Object.entries(blanks).map(([blank, help]) => `{{${blank}}}: ${help}`)].join('\n'))
}

export function set(given: string, file: string): void {
  const { name } = promptNamed(given)
  inSource(file, () => savePrompt(name, readText(file)))
}

export const reset = (name: string): void => savePrompt(name, null)
