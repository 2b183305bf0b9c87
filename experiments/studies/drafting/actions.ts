// The first stage: what each party can commit to, and where its paper says so.
import { z } from 'zod'
import { objectSchema } from '../../../engine/core/question'
import type { Quotation } from '../../../engine/games/commitment/rules/quotation'
import * as schema from '../../../engine/input/schema'
import { quote } from '../../../engine/input/words'
import type { Part } from './plan'
import { answerIn, nameKey, type Ask } from './question'
import { isTooShort, quotationChecker, squeezed } from './quotations'

export interface DraftedAction {
  party: string
  name: string
  quotation: Quotation
}

const TEXT = { type: 'string' }
const SCHEMA = { type: 'array', items: objectSchema({ name: TEXT, quotation: TEXT }) }
const FORM = z.array(z.object({ name: schema.name, quotation: schema.prose }), schema.expecting('a list'))

const flawOf = ({ name, quotation }: DraftedAction): string =>
  `The quotation for ${quote(name)} is ${isTooShort(quotation.text) ? 'too short to check' : 'not in the paper'}. ` +
  'Copy a whole sentence or clause exactly.'

const sharesQuotation = (sound: DraftedAction, other: DraftedAction): boolean =>
  sound.quotation.found && squeezed(sound.quotation.text) === squeezed(other.quotation.text)

/** The sound actions of an earlier attempt, and those of this one that do not repeat them, even under a new name. */
function mended(before: DraftedAction[], given: DraftedAction[]): DraftedAction[] {
  const sound = before.filter(({ quotation }) => quotation.found)
  const isRepeat = (action: DraftedAction): boolean =>
    before.find(({ name }) => nameKey(name) === nameKey(action.name))?.quotation.found ??
    sound.some((other) => sharesQuotation(other, action))
  return [...sound, ...given.filter((action) => !isRepeat(action))]
}

/** Takes the parts of one paper in order, so that each is told what the earlier ones gave. */
export async function draftActions(parts: Part[], ask: Ask, notes: string[]): Promise<DraftedAction[]> {
  const { party } = parts[0].paper
  const check = quotationChecker(parts[0].paper)
  const actions = new Map<string, DraftedAction>()
  for (const part of parts) {
    const earlier = [...actions.values()]
    const listed = await ask<DraftedAction[]>({
      stage: 'actions',
      part,
      known: { knownActions: earlier.map(({ name }) => name) },
      schema: SCHEMA,
      read(reply, before = []) {
        const given = answerIn(reply, 'actions', FORM).map(({ name, quotation }) => ({
          party,
          name,
          quotation: check(quotation),
        }))
        const value = mended(before, given)
        return { value, flaws: value.filter(({ quotation }) => !quotation.found).map(flawOf) }
      },
    })
    for (const action of listed) {
      const namesake = actions.get(nameKey(action.name))
      // Within one part a sentence may hold two actions. Across parts, it is the overlap being read twice.
      const twin = earlier.find((other) => sharesQuotation(other, action))
      if (namesake) namesake.quotation = namesake.quotation.found ? namesake.quotation : action.quotation
      else if (twin)
        notes.push(
          `${party}: ${quote(action.name)} was merged into ${quote(twin.name)}, whose quotation it shares.`,
        )
      else actions.set(nameKey(action.name), action)
    }
  }
  if (actions.size === 0) notes.push(`${party}: the model found no action in its paper.`)
  return [...actions.values()]
}
