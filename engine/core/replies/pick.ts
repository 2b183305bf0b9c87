// Decides which of the objects in a reply is the writer's move.
import { isEqual } from 'es-toolkit'
import { findObjects, type Fields } from './loose-json'
import { UnreadableReply } from './reply'
import { RETRACTS, standingOf, type Standing } from './standing'

/** Undefined for an object that is no action. Throws `UnreadableReply` for an action that lacks something. */
export type Interpreter<Action> = (fields: Fields, open: boolean) => Action | undefined

interface Found<Action> {
  action: Action | UnreadableReply
  start: number
  end: number
}

interface Candidate<Action> extends Pick<Found<Action>, 'action'> {
  /** The words since the candidate before, and those up to the next. */
  lead: string
  tail: string
  standing: Standing
  inArray: boolean
}

/** Long enough for any sentence that introduces an object. */
const LEAD = 400
const VERDICT = /(type|action)\W*(accept|reject|noop|pass)|^\W*accept/i
const REPLACES =
  /\b(wait(?! (for|until|and|to)\b)|actually|corrected|instead|revised|I mean|final (answer|offer|decision|action|move|response|choice)|I (will )?(choose|pick|go with))\b/i
/** A model may go on to write the rest of the game. */
const NEXT_TURN = /\n\W*(round \d|(opponent|other \w+|buyer|seller|vendor|user|human|(role|player) \w)\W*:)/i
const ALTERNATIVE = /\b(or|versus|vs|alternatively|option \w+)\W*$|^[\s`]*,[\s`]*$/i
const BULLET = /(^|\n)[ \t]*([-*•]|(\d|[a-z])[.)])\s+`*$/i
const OFFERS_CHOICES = /\b(options|choices|alternatives|either|possibilities)\b/i
/** After an item of an array whose next item never comes whole. */
const BREAKS_OFF = /^\s*,\s*(\{[^}]*)?$/

function actionsIn<Action>(text: string, interpret: Interpreter<Action>): Found<Action>[] {
  const found: Found<Action>[] = []
  for (const { fields, start, end, open } of findObjects(text)) {
    if (start < (found.at(-1)?.end ?? 0)) continue
    try {
      const action = interpret(fields, open)
      if (action !== undefined) found.push({ action, start, end })
    } catch (error) {
      if (!(error instanceof UnreadableReply)) throw error
      found.push({ action: error, start, end })
    }
  }
  return found
}

function candidatesIn<Action>(text: string, interpret: Interpreter<Action>): Candidate<Action>[] {
  let depth = 0
  let sentence = ''
  return actionsIn(text, interpret).map(({ action, start, end }, i, all) => {
    const gap = text.slice(all[i - 1]?.end ?? 0, start)
    for (const [bracket] of gap.matchAll(/[[\]]/g)) depth = Math.max(0, depth + (bracket === '[' ? 1 : -1))
    const [lead, tail] = [gap.slice(-LEAD), text.slice(end, all[i + 1]?.start).slice(0, LEAD)]
    // A sentence may run on past an object: “If they send {…}, I will say {…}”.
    sentence = /^, \w/.test(gap) ? `${sentence}it${gap}`.slice(-LEAD) : lead
    const standing = standingOf(sentence, tail, VERDICT.test(text.slice(start, end)))
    return { action, lead, tail, standing, inArray: depth > 0 }
  })
}

type Any = Candidate<unknown>

const differ = (a: Any, b: Any): boolean => !isEqual(a.action, b.action)
const isFirm = ({ standing }: Any): boolean => standing === 'bare' || standing === 'claimed'

/** Whether two neighbours are items of one list, in JSON or in words. */
const areListed = (a: Any, b: Any): boolean =>
  (a.inArray && b.inArray && !/\].*\w.*\[/s.test(b.lead)) ||
  ALTERNATIVE.test(b.lead) ||
  (BULLET.test(a.lead) && BULLET.test(b.lead)) ||
  (OFFERS_CHOICES.test(a.lead) && b.standing !== 'claimed')

/** The candidates that are one of several different moves in a list. */
function optionsAmong(all: Any[]): Set<Any> {
  const lists: Any[][] = []
  all.forEach((one, i) => (i > 0 && areListed(all[i - 1], one) ? lists.at(-1)!.push(one) : lists.push([one])))
  return new Set(lists.filter((list) => list.some((one) => differ(one, list[0]))).flat())
}

/** Undefined where a careful reader could not say. */
function chosenAmong<Action>(all: Candidate<Action>[]): Candidate<Action> | undefined {
  const options = optionsAmong(all)
  const made = all.findIndex((one) => isFirm(one) && !options.has(one))
  const runsOn = all.findIndex(({ lead }, i) => i > made && NEXT_TURN.test(lead) && !RETRACTS.test(lead))
  const own = all
    .slice(0, made >= 0 && runsOn >= 0 ? runsOn : undefined)
    .filter(({ standing }) => standing !== 'disowned')
  const replacement = own.findLast(
    (one, i) =>
      i > 0 &&
      one.standing !== 'doubted' &&
      !options.has(one) &&
      (REPLACES.test(one.lead) || RETRACTS.test(one.lead)),
  )
  if (replacement) return replacement
  const [first, ...rest] = own.some(isFirm) ? own.filter(({ standing }) => standing !== 'doubted') : own
  if (first === undefined) return undefined
  const rivals = rest.filter((one) => differ(one, first))
  const claimed = rest.filter((one) => one.standing === 'claimed' && !options.has(one))
  if (options.has(first) || (!isFirm(first) && rivals.length > 0))
    return claimed.some((one) => differ(one, claimed[0])) ? undefined : claimed[0]
  return first.standing === 'bare' && claimed.some((one) => differ(one, first)) ? undefined : first
}

/** The writer's first action, unless it plainly replaces it. Undefined if the text holds none. */
export function pickAction<Action>(text: string, interpret: Interpreter<Action>): Action | undefined {
  const all = candidatesIn(text, interpret)
  if (all.length === 0) return undefined
  const chosen = chosenAmong(all)
  if (
    !chosen ||
    RETRACTS.test(chosen.tail) ||
    (chosen === all.at(-1) && chosen.inArray && BREAKS_OFF.test(chosen.tail))
  )
    throw new UnreadableReply('It does not show which move is yours. Give exactly one, and quote no other.')
  if (chosen.action instanceof UnreadableReply) throw chosen.action
  return chosen.action
}
