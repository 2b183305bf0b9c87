import type { z } from 'zod'
import type { JsonSchema } from '../../../engine/core/question'
import { fieldOf, findObjects, type FoundObject } from '../../../engine/core/replies/loose-json'
import { UnreadableReply, type Reply } from '../../../engine/core/replies/reply'
import { InputError } from '../../../engine/input/errors'
import { parse } from '../../../engine/input/schema'
import type { Part, Stage } from './plan'

/** A reply that can be used, though the model is first asked to mend its flaws. */
export interface Reading<Value> {
  value: Value
  flaws: string[]
}

/** One stage's question about one part of a paper. */
export interface Question<Value> {
  stage: Stage
  part: Part
  /** What earlier answers gave, as the prompt names it. */
  known: object
  /** Of the value under the stage's name. */
  schema: JsonSchema
  /** Asked to mend a flaw, a model often sends only the mended item, so what was sound in `earlier` is kept. */
  read(reply: Reply, earlier?: Value): Reading<Value>
}

export type Ask = <Value>(question: Question<Value>) => Promise<Value>

/** The value under the stage's name, in the last object that has one. A list may come with no object around it. */
export function answerIn<Value>({ text, cutOff }: Reply, stage: Stage, form: z.ZodType<Value>): Value {
  const answer = (within: string): FoundObject | undefined =>
    findObjects(within).findLast(({ fields }) => fieldOf(fields, stage) !== undefined)
  const bare = /^(?:```\w*\s*)?(\[[^]*\])\s*(?:```)?$/.exec(text)?.[1]
  const found = answer(text) ?? (bare && answer(`{"${stage}": ${bare}}`))
  if (!found || found.open || cutOff)
    throw new UnreadableReply(`It held no whole JSON object with "${stage}".`)
  try {
    return parse(form, fieldOf(found.fields, stage))
  } catch (error) {
    throw error instanceof InputError ? new UnreadableReply(`In "${stage}": ${error.message}`) : error
  }
}

/** Names that differ only in letter case, spacing or a last full stop are one name. */
export const nameKey = (name: string): string =>
  name.normalize().toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '')
