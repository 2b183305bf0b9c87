// How a decision is put to an agent that the engine cannot run, such as a language model or another program.
import { InputError } from '../input/errors'
import { formatCount, suggest } from '../input/words'
import type { Encoded } from './encoding'
import type { Reply } from './replies/reply'

export type JsonSchema = Record<string, unknown>

/** A text for language models. Its `{{blanks}}` are filled in for each move. */
export interface Prompt {
  name: string
  help: string
  text: string
  /** What each blank holds. */
  blanks: Record<string, string>
  /**
   * A model's setup holds its text only where the user has reworded it, so that the episodes from before it existed
   * keep their keys. To change such a text, give it a new name or raise the family's version.
   */
  omitDefault?: true
}

/** One decision, for a model, a program or a function. */
export interface Question<Move = unknown> {
  /** What is asked, such as "propose" or "answer". */
  task: string
  /** All that the seat may know, as JSON. */
  view(): object
  /** The move's JSON, within the subset that servers can enforce: every key is required. */
  schema(): JsonSchema
  /** The names of the prompts for the system message and the user message. */
  prompts: [string, string]
  /** The name of a prompt that takes the user message as its blank `question`, and is sent in its place. */
  frame?: string
  blanks(): Record<string, string>
  /** Present where the blanks use short codes for long names: the blank that says what each stands for. */
  codesIn?: string
  /** Throws `UnreadableReply`, or `IllegalMove` for a move that is clear but forbidden. */
  read(reply: Reply): Move
  /** Present where the rules limit the attempts at this move. */
  attempts?: number
  /**
   * What the record holds of replies that could not be used. If the attempts are `spent`, these moves must end the
   * seat's turn, and be marked as a forfeit and not as a choice.
   */
  onFailure(failed: readonly FailedReply[], spent: boolean): Move[]
}

/** A question as it is put, with its place in the episode. */
export interface Asked<Move = unknown> extends Question<Move> {
  seat: string
  /** The turn, from 0, that shows the attempt after these. */
  turn(failed: readonly FailedReply[]): number
  /** Throws an input error where the seat has no encoding. */
  encoded(): Encoded<Move>
}

export interface Response<Move> {
  /** Null if every attempt failed. */
  move: Move | null
  failed: FailedReply[]
}

/** Why a model's reply could not be used. */
export const REPLY_FAULTS = {
  empty: 'Empty',
  cut_off: 'Cut-off',
  unreadable: 'Unreadable',
  illegal: 'Illegal',
  filtered: 'Filtered',
  refused: 'Refused',
} as const

export type ReplyFault = keyof typeof REPLY_FAULTS

/** Its text is what the reader saw, with no reasoning, since a family may read it again. */
export interface FailedReply extends Reply {
  fault: ReplyFault
}

export type Respondent = <Move>(question: Asked<Move>) => Promise<Response<Move>>

export const BLANK = /\{\{\s*(\w+)\s*\}\}/g

export const fillIn = (text: string, blanks: Record<string, string>): string =>
  text.replace(BLANK, (whole, name: string) => (Object.hasOwn(blanks, name) ? blanks[name] : whole))

export const LONGEST_PROMPT = 100_000

/** Another wording of a prompt, as it is kept. */
export function checkPromptText({ blanks }: Prompt, typed: string): string {
  const text = typed.replace(/\r\n?/g, '\n').trim()
  if (!text || text.length > LONGEST_PROMPT)
    throw new InputError(`A prompt has from 1 to ${formatCount(LONGEST_PROMPT)} characters.`)
  for (const [whole, blank] of text.matchAll(BLANK)) {
    if (!Object.hasOwn(blanks, blank))
      throw new InputError(`This prompt has no blank ${whole}. ${suggest(blank, Object.keys(blanks))}`)
  }
  return text
}

export const objectSchema = (properties: Record<string, JsonSchema>): JsonSchema => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
})

/** OpenAI refuses longer lists of choices, and choices that need escaping. */
const MOST_CHOICES = 250

export function namesSchema(names: readonly string[]): JsonSchema {
  const listable =
    names.length > 0 && names.length <= MOST_CHOICES && !names.some((name) => /["\\\n]/.test(name))
  return { type: 'string', ...(listable && { enum: [...new Set(names)] }) }
}
