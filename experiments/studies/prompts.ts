// Every prompt that the user can reword: those of the families, and those of drafting.
import { BLANK, type Prompt } from '../../engine/core/question'
import { TALK_PROMPTS } from '../../engine/core/talk-question'
import { FAMILIES } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { formatCount, nameFinder, quote, suggest } from '../../engine/input/words'
import { changeSettings, readSettings } from '../agents/settings'
import { DRAFTING_PROMPTS } from './drafting/prompts'

const LONGEST_PROMPT = 100_000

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
export function savePrompt(given: string, typed: string | null): void {
  const { name, text: usual, blanks } = promptNamed(given)
  const text = typed?.replace(/\r\n?/g, '\n').trim() ?? usual
  if (!text || text.length > LONGEST_PROMPT)
    throw new InputError(`A prompt has from 1 to ${formatCount(LONGEST_PROMPT)} characters.`)
  for (const [whole, blank] of text.matchAll(BLANK)) {
    if (!Object.hasOwn(blanks, blank))
      throw new InputError(`This prompt has no blank ${whole}. ${suggest(blank, Object.keys(blanks))}`)
  }
  changeSettings(({ prompts }) => (text === usual ? delete prompts[name] : (prompts[name] = text)))
}
