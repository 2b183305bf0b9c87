// Every prompt that the user can reword: those of the families, and those of drafting.
import { checkPromptText, type Prompt } from '../../engine/core/question'
import { TALK_PROMPTS } from '../../engine/core/talk-question'
import { FAMILIES } from '../../engine/games'
import { checkUnchanged, InputError } from '../../engine/input/errors'
import { nameFinder, quote, suggest } from '../../engine/input/words'
import { changeSettings, readSettings } from '../agents/settings'
import { DRAFTING_PROMPTS } from './drafting/prompts'

export interface ShownPrompt extends Prompt {
  /** The user's own text, which is used in its place. */
  override?: string
}

export function listPrompts(): ShownPrompt[] {
  const { prompts } = readSettings()
  return [
    ...FAMILIES.flatMap(({ spec }) => spec.prompts),
    ...TALK_PROMPTS,
    ...Object.values(DRAFTING_PROMPTS),
  ].map((prompt) => ({
    ...prompt,
    override: prompts[prompt.name],
  }))
}

export function promptNamed(name: string): ShownPrompt {
  const prompts = listPrompts()
  const names = prompts.map((prompt) => prompt.name)
  const place = nameFinder(names)(name)
  if (place < 0) throw new InputError(`There is no prompt ${quote(name)}. ${suggest(name, names)}`)
  return prompts[place]
}

/** Null goes back to Parley's own text. */
export function savePrompt(given: string, typed: string | null, replaces?: string): void {
  const prompt = promptNamed(given)
  const { name, text: usual } = prompt
  checkUnchanged('This prompt', prompt.override ?? usual, replaces)
  const text = checkPromptText(prompt, typed ?? usual)
  changeSettings(({ prompts }) => (text === usual ? delete prompts[name] : (prompts[name] = text)))
}
