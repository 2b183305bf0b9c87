// From a model's words to an action. Whether the action is legal is for the rules to say.
import { amountIn } from '../../../core/replies/amounts'
import { countsOf, sumsOf } from '../../../core/replies/figures'
import { fieldOf, gist, type Fields } from '../../../core/replies/loose-json'
import { pickAction } from '../../../core/replies/pick'
import { UnreadableReply, type Reply } from '../../../core/replies/reply'
import { verdictIn } from '../../../core/replies/verdict'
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

const NO_ACTION = 'It holds no action. Give one JSON object that has a "type".'

export function readPlatformAction(limits: Limits, reply: Reply): Action {
  const action = pickAction(reply.text, (fields): Action | undefined => {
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
  })
  if (action) return action
  const proposes = /\b(offer|propos|counter|how about)/i.test(
    reply.text.replace(/\b(your|their|the|this|that) \w+/gi, ''),
  )
  if (!reply.text.includes('{')) {
    const verdict = proposes ? undefined : verdictIn(reply)
    // A refusal that names a figure may be meant as a proposal.
    if (verdict || (verdict === false && !/\d/.test(reply.text)))
      return { type: verdict ? 'accept' : 'reject' }
    if (typeNamed(reply.text) === 'noop') return { type: 'noop' }
    const price = proposes && limits.kind === 'price' ? amountIn(reply) : undefined
    if (price !== undefined) return { type: 'offer', price }
  }
  throw new UnreadableReply(NO_ACTION)
}

const PLACEHOLDER = /\$ ?([[<_]|[xn]+\b)|[[<]\w*\s?(amount|figure|counter)/i

function dollarsIn(reply: Reply): { amount: number } | undefined {
  const amount = amountIn(reply)
  if (amount !== undefined) return { amount: Math.round(amount) }
  if (PLACEHOLDER.test(reply.text)) throw new UnreadableReply('Its amount is a placeholder. Give a figure.')
  return undefined
}

/** Without the lines that a model writes for the other side, and in the first person where it names its own. */
function saidBy(own: string, other: string, { text, cutOff }: Reply): Reply {
  const kept = text.replace(
    new RegExp(String.raw`^[ *#>-]{0,8}${other}( \(.{0,30}\))?\**:\**\s*.*`, 'gim'),
    '',
  )
  return {
    text: kept
      .replace(
        new RegExp(String.raw`\b${own}(['’]s)?(?= (\w+ )?(offer|counter|proposal|demand|position)\b)`, 'gi'),
        'our',
      )
      .replace(
        new RegExp(String.raw`\b${own} (offer|propose|counter|demand|ask|want|stand)s\b`, 'gi'),
        'we $1',
      ),
    cutOff: cutOff && text.endsWith(kept.slice(-20)),
  }
}

const dollarsOf = (fields: Fields): { amount: number } => ({
  amount: Math.round(numberFor(fields, 'amount', sumsOf)),
})

export function readBuyerAction(whole: Reply): Action {
  const reply = saidBy('buyer', 'vendor', whole)
  const action = pickAction(reply.text, (fields): Action | undefined => {
    const type = typeOf(fields) ?? (valuesOf(fields, 'amount').length > 0 ? 'offer' : undefined)
    return type === 'offer' ? { type, ...dollarsOf(fields) } : type && { type }
  })
  const said = !action && !reply.text.includes('{') && dollarsIn(reply)
  if (action || said) return action ?? { type: 'offer', ...said }
  throw new UnreadableReply('It names no amount. Give one, in whole dollars.')
}

export function readVendorAction(whole: Reply): Action {
  const reply = saidBy('vendor', 'buyer', whole)
  const action = pickAction(reply.text, (fields, open): Action | undefined => {
    const type = typeOf(fields)
    if (type !== 'reject' && type !== 'offer') return type && { type }
    // An object that breaks off may have been about to give its counter.
    const counters = type === 'offer' || open || valuesOf(fields, 'amount').length > 0
    return { type: 'reject', ...(counters && dollarsOf(fields)) }
  })
  if (action) return action
  const verdict = verdictIn(reply)
  if (verdict) return { type: 'accept' }
  const counters = !reply.text.includes('{') && /\bcounter/i.test(reply.text) && !/\baccept/i.test(reply.text)
  const counter = verdict === false || counters ? dollarsIn(reply) : undefined
  if (counter || (verdict === false && !reply.cutOff)) return { type: 'reject', ...counter }
  throw new UnreadableReply('It neither accepts nor rejects. Give one JSON object that has a "type".')
}
