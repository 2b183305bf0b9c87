// Decides which of the objects in a reply is the writer's move.
import { findObjects, type Fields } from './loose-json'
import { UnreadableReply } from './reply'

/** Undefined for an object that is no action. Throws `UnreadableReply` for an action that lacks something. */
export type Interpreter<Action> = (fields: Fields, open: boolean) => Action | undefined

interface Candidate<Action> {
  action: Action | UnreadableReply
  /** The words since the candidate before. */
  lead: string
}

/** Long enough for any sentence that introduces an object. */
const LEAD = 400
const REPLACES =
  /\b(wait(?! (for|until|and|to)\b)|oops|typo|(ignore|disregard|make) that|let me reconsider|actually|correction|corrected|instead|on second thoughts?|on reflection|scratch that|revised|I meant?|final (answer|offer|decision|action|move|response|choice)|I (will )?(choose|pick|go with))\b/i
const SUPPOSES = /\b(if|otherwise|should they|next (round|turn|time)|later)\b[^.!?\n]*\s*$/i
const QUOTES =
  /\b((they|you|opponent|other (side|party|player|team)) (has |have |just |last )*(offered|proposed|said|sent|wants?|wrote|asked)|(their|your|opponent'?s|previous|last) (\w+ )?(offer|proposal|move|message)|(opponent|other (side|party|player|team))\W*$|example|format|template|e\.g\.)/i
/** An action that the writer weighs or turns down, or has commented out. */
const SETS_ASIDE =
  /\b(could|might|not|never|cannot|(won|don|can|shouldn)['’]t|rather than|instead of)( (just|simply|send|say|use|reply|respond|answer|choose|pick|play|go|do|with))*\W*$|^\s*\/\/\s*$/i
const OWN = /\b(I|my|we|our)\b[^.!?\n]*$/i
const ALTERNATIVE = /\b(or|versus|vs|alternatively|option \w+)\W*$/i
const BULLET = /(^|\n)[ \t]*([-*•]|(\d|[a-z])[.)])\s+`*$/i
const OFFERS_CHOICES = /\b(options|choices|alternatives|either|possibilities)\b/i

function candidatesIn<Action>(text: string, interpret: Interpreter<Action>): Candidate<Action>[] {
  const candidates: Candidate<Action>[] = []
  let after = 0
  for (const { fields, start, end, open } of findObjects(text)) {
    if (start < after) continue
    let action: Candidate<Action>['action'] | undefined
    try {
      action = interpret(fields, open)
    } catch (error) {
      if (!(error instanceof UnreadableReply)) throw error
      action = error
    }
    if (action === undefined) continue
    candidates.push({ action, lead: text.slice(Math.max(after, start - LEAD), start) })
    after = end
  }
  return candidates
}

/** Whether the sentence that leads up to an object gives it as somebody else's, as an example, or as a move not made. */
function isQuoted({ lead }: Candidate<unknown>): boolean {
  const sentence = lead
    .replace(/```\w*|\s+$/g, '')
    .trimEnd()
    .split(/(?<!e\.g)[.!?](?:\s|$)|\n/)
    .at(-1)!
  if (SETS_ASIDE.test(sentence)) return true
  const quoting = QUOTES.exec(sentence)
  return quoting !== null && !OWN.test(sentence.slice(quoting.index + quoting[0].length))
}

/** Whether the two are items of a written list. */
const isListed = (...pair: Candidate<unknown>[]): boolean => pair.every(({ lead }) => BULLET.test(lead))

/** The first action, unless the writer plainly replaces it. Undefined if the text holds none. */
export function pickAction<Action>(text: string, interpret: Interpreter<Action>): Action | undefined {
  const all = candidatesIn(text, interpret)
  const own = all.length > 1 ? all.filter((candidate) => !isQuoted(candidate)) : all
  if (all.length === 0) return undefined
  const replacement = own.slice(1).findLast(({ lead }) => REPLACES.test(lead) && !SUPPOSES.test(lead))
  const undecided =
    own.length > 1 &&
    JSON.stringify(own[0].action) !== JSON.stringify(own[1].action) &&
    (ALTERNATIVE.test(own[1].lead) || isListed(own[0], own[1]) || OFFERS_CHOICES.test(own[0].lead))
  if (own.length === 0 || (undecided && !replacement))
    throw new UnreadableReply('It lists several moves and chooses none. Give exactly one.')
  const { action } = replacement ?? own[0]
  if (action instanceof UnreadableReply) throw action
  return action
}
