import { inSource } from '../../engine/input/errors'
import { readText } from '../../experiments/formats/document'
import { listPrompts, promptNamed, savePrompt } from '../../experiments/studies/prompts'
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
