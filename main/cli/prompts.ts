import { inSource } from '../../engine/errors'
import { listPrompts, promptNamed, savePrompt } from '../../experiments/agents/manage'
import { readText } from '../../experiments/formats/document'
import { printRows } from './columns'

export function list(): void {
  printRows(
    ['Prompt', 'Text', 'Use'],
    listPrompts().map(({ name, override, help }) => [name, override ? 'yours' : 'built in', help]),
  )
}

export function show(name: string): void {
  const { text, override, blanks } = promptNamed(name)
  console.log(override ?? text)
  console.error(['', ...Object.entries(blanks).map(([blank, help]) => `{{${blank}}}: ${help}`)].join('\n'))
}

export function set(given: string, file: string): void {
  const { name } = promptNamed(given)
  inSource(file, () => savePrompt(name, readText(file)))
}

export const reset = (name: string): void => savePrompt(name, null)
