// Yes or no to an offer.
import { gist } from './loose-json'
import type { Reply } from './reply'

const YES = ['accept', 'accepted', 'yes', 'true']
const NO = ['reject', 'rejected', 'decline', 'declined', 'refuse', 'no', 'false']

/** The verdict in a field. */
export function verdictOf(value: unknown): boolean | undefined {
  const word = typeof value === 'string' || typeof value === 'boolean' ? gist(String(value)) : ''
  return YES.includes(word) ? true : NO.includes(word) ? false : undefined
}

const OPENING = String.raw`(?:^|[.!:,;–—]\s|\n)\W{0,6}(?:(?:I|we)(?:['’]ll| will| must| hereby| have to)? )?`
const ACCEPTS = new RegExp(String.raw`${OPENING}accept(?:ed)?\b`, 'i')
const REJECTS = new RegExp(
  String.raw`${OPENING}(?:reject(?:ed)?|decline)\b|\b(?:cannot|can['’]t|won['’]t|(?:will|do|can) not|don['’]t|unable to) accept\b`,
  'i',
)
const HEDGED =
  /\?|\b(if|unless|only|provided|would|could|might|never|said|says|wrote|but|however|or|nothing|no|not|that (you|the|this|we))\b/i

/** The verdict in prose. An acceptance binds, so one with any condition or doubt about it counts for nothing. */
export function verdictIn({ text: given, cutOff }: Reply): boolean | undefined {
  const text = given.replace(/[*_`#]/g, '')
  if (/\{|\[[^[\]]*,(?!\d)/.test(text)) return undefined
  const whole = cutOff ? undefined : verdictOf(text)
  if (whole !== undefined) return whole
  const shouted = new Set(
    text.match(/(?<!\b(?:NOT|not|CANNOT|cannot|n['’][tT]|to|TO) )\b(ACCEPT|REJECT)(?=(ED)?\b)/g),
  )
  if (shouted.size > 1) return undefined
  if (shouted.has('REJECT')) return false
  const accepts = shouted.has('ACCEPT') || ACCEPTS.test(text)
  if (REJECTS.test(text)) return accepts ? undefined : false
  const sentence = text.split(/(?<=[.!?])\s|\n/).find((part) => /\baccept(ed)?\b/i.test(part)) ?? ''
  const announced = /^\W*ACCEPT(ED)?\W*$/.test(sentence)
  const later = text.slice(text.indexOf(sentence) + sentence.length)
  const qualified =
    /\b(if|unless|provided|counter\w*)\b/i.test(later) || (!announced && /\b(but|however)\b/i.test(later))
  return accepts && !cutOff && !HEDGED.test(sentence) && !qualified ? true : undefined
}
