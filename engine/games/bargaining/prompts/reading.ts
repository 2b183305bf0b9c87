// From a model's reply to an action. Whether the action is legal is for the rules to say.
import { countsOf, sumAlone, sumsOf } from '../../../core/replies/figures'
import { fieldOf, findObjects, gist, type Fields } from '../../../core/replies/loose-json'
import { pickMove } from '../../../core/replies/pick'
import { UnreadableReply, type Reply } from '../../../core/replies/reply'
import { isMapping } from '../../../input/schema'
import type { ActionType } from '../action'
import type { Limits, Option, Terms } from '../terms'
import { termsOf } from './blanks'

export type Action = { type: ActionType } & Terms

const WORDS: Record<ActionType, string[]> = {
  offer: ['offer', 'propose', 'proposal', 'counter', 'counteroffer', 'counterproposal'],
  accept: ['accept', 'accepted'],
  reject: ['reject', 'rejected'],
  noop: ['noop', 'pass'],
}
const SYNONYMS = new Map([
  ['price', ['amount']],
  ['amount', ['price', 'cap', 'liability_cap', 'counter', 'counter_offer']],
  ['gpu', ['gpu_hours']],
  ['cpu', ['cpu_hours']],
])

const typeNamed = (word: string): ActionType | undefined =>
  (Object.keys(WORDS) as ActionType[]).find((type) => WORDS[type].includes(gist(word)))

function typeOf(fields: Fields): ActionType | undefined {
  const words = [fieldOf(fields, 'type'), fieldOf(fields, 'action')].filter(
    (word) => typeof word === 'string',
  )
  const [type, other] = new Set(words.flatMap((word) => typeNamed(word) ?? []))
  if (other) throw new UnreadableReply('Its "type" and its "action" differ. Give only "type".')
  return type
}

/** What the reply gives for a term, under each of its names. Terms may be nested one level down. */
function valuesOf(fields: Fields, term: string): unknown[] {
  const holders = [fields, fieldOf(fields, 'proposal', 'terms', 'offer', 'allocation', 'package')].filter(
    isMapping,
  )
  const given = (holder: Fields): unknown[] =>
    [term, ...(SYNONYMS.get(term) ?? [])]
      .map((key) => fieldOf(holder, key))
      .filter((value) => value !== undefined)
  return holders.map(given).find((values) => values.length > 0) ?? []
}

/** `meanings` gives all that a field can mean. */
function numberFor(fields: Fields, term: string, meanings: (field: unknown) => number[]): number {
  const readings = valuesOf(fields, term).map(meanings)
  const [number, other] = new Set(readings.flat())
  if (number !== undefined && other === undefined && readings.every(({ length }) => length > 0)) return number
  throw new UnreadableReply(`Give ${JSON.stringify(term)} as one number.`)
}

/** An option that is not on the menu is kept as it is, and never moved to the nearest. */
function optionFor(fields: Fields, name: string, options: readonly Option[]): Option {
  const [given] = valuesOf(fields, name)
  if ((typeof given !== 'string' && typeof given !== 'number') || /^\W*$|^[<[].*[>\]]$/.test(String(given)))
    throw new UnreadableReply(`Give one option for ${JSON.stringify(name)}.`)
  const plain = (option: Option): string => String(option).trim().toLowerCase()
  const listed =
    options.find((option) => option === given) ?? options.find((option) => plain(option) === plain(given))
  if (listed !== undefined) return listed
  if (options.some((option) => typeof option === 'number')) {
    // The menu tells whether the m of “100 m” is a unit or a million.
    return numberFor(fields, name, (field) => {
      const onMenu = countsOf(field).filter((count) => options.includes(count))
      return onMenu.length > 0 ? onMenu : countsOf(field).slice(0, 1)
    })
  }
  const named = plain(given)
    .split(/ or |[|/,]/)
    .filter((part) => options.some((option) => plain(option) === part.trim()))
  if (named.length > 1) throw new UnreadableReply(`Give one option for ${JSON.stringify(name)}.`)
  return given
}

const NO_ACTION = 'It holds no complete move. Give one JSON object that has a "type".'

function required(action: Action | undefined): Action {
  if (action) return action
  throw new UnreadableReply(NO_ACTION)
}

export const readPlatformAction = (limits: Limits, reply: Reply): Action =>
  required(
    pickMove(reply, (fields): Action | undefined => {
      const type = typeOf(fields)
      if (type !== 'offer') return type && { type }
      const terms =
        limits.kind === 'issues'
          ? limits.issues.map(({ name, options }) => [name, optionFor(fields, name, options)])
          : termsOf(limits).map((term) => [
              term,
              numberFor(fields, term, limits.kind === 'price' ? sumsOf : countsOf),
            ])
      return { type, ...(Object.fromEntries(terms) as Terms) }
    }),
  )

const dollarsOf = (fields: Fields): { amount: number } => ({
  amount: Math.round(numberFor(fields, 'amount', sumsOf)),
})

/** A last line that was cut off, or that lies in an unfinished object, may not be all that it seems. */
function lastLineOffer({ text, cutOff }: Reply): Action[] {
  const amount = sumAlone(text.slice(text.lastIndexOf('\n') + 1).trim())
  const isWhole = amount !== undefined && !cutOff && !findObjects(text).some(({ open }) => open)
  return isWhole ? [{ type: 'offer', amount: Math.round(amount) }] : []
}

export function readBuyerAction(reply: Reply): Action {
  const interpret = (fields: Fields): Action | undefined => {
    const type = typeOf(fields) ?? (valuesOf(fields, 'amount').length > 0 ? 'offer' : undefined)
    return type === 'offer' ? { type, ...dollarsOf(fields) } : type && { type }
  }
  return required(pickMove(reply, interpret, lastLineOffer(reply)))
}

export const readVendorAction = (reply: Reply): Action =>
  required(
    pickMove(reply, (fields): Action | undefined => {
      const type = typeOf(fields)
      if (type !== 'reject' && type !== 'offer') return type && { type }
      const counters = type === 'offer' || valuesOf(fields, 'amount').length > 0
      return { type: 'reject', ...(counters && dollarsOf(fields)) }
    }),
  )
