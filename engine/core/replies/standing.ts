// Whether an object in a reply is the writer's own move, by the words around it.

/**
 * `disowned`: quoted, imagined or turned down. `doubted`: perhaps so. `unclear`: in a sentence that says neither.
 * `bare`: in no sentence. `claimed`: announced as the move.
 */
export type Standing = 'disowned' | 'doubted' | 'unclear' | 'bare' | 'claimed'

export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i')

/** The writer takes back what it has just said. */
export const RETRACTS = anyOf(
  /(^|[.!?,\n}]|\bbut|\bno)\W{0,4}wait ?[,.!:–—-]/,
  /\b(oops|typo|(ignore|disregard|scratch) that|make that(?! [a-z])|let me (reconsider|correct|revise)|correction|I meant)\b/,
  /\bon (second thoughts?|reflection)\b|\bactually,? (no|let|I('ll| will)? (accept|reject|offer|propose))\b/,
)

const REPORTS = anyOf(
  /\w(?<!\bI've|\bI have) (offered|proposed|said|sent|wrote|asked|replied|responded|answered|countered|came back|opened)( (with|for|me|us|this))?\W*$/,
  /\b(they|you|opponent|other \w+) (wants?|offers?|proposes?|says?)\W*$/,
  /\b(offer|proposal|move|message|action|reply|counter) was\W*$/,
  /^\W*(the )?(opponent|them|other (side|party|player|team))\W*$/,
)
/** An action that the writer weighs or turns down, or has commented out. */
const SETS_ASIDE = anyOf(
  /\b(could|might|not|never|cannot|(won|don|can|shouldn)'t|rather than|instead of|tempted to)( (also|just|simply|send|say|use|reply|respond|answer|choose|pick|play|offer|propose|go|do|with))*[^\w:]*$/,
  /\b(considered|thought (of|about))( \w+ing)?\W*$|^\s*\/\/\s*$/,
)
const SUPPOSES = anyOf(
  /\b(if|unless|otherwise|suppos\w+|imagin\w+|assum\w+|expect|predict|fallback|later|next (round|turn|time|offer))\b/,
  /\b(should they|they('ll| will| may| might| would| could)|draft|for (example|instance))\b|\be\.g\./,
  /\b(buyer|seller|vendor|opponent|other \w+) (will|may|might|would|could)\b/,
)
const HESITATES = /\b(maybe|perhaps|initially|at first)\b|\b(I|we)('d| would)(?! like)|^\s*>/i
/** A move made here and now, whatever the sentence supposed on its way to it. */
const MOVES =
  /^(?!.*\b(if|unless)\b).*\b((I|we) (offer|propose|counter)( with)?|(this|here) is my( \w+){1,2})\W*$/i
const QUOTES = anyOf(
  /\b(their|your(?! (move|action|response|reply|answer))|opponent|other|previous|last|earlier|standing|received|(?<!here|it|that|let)\b's)( (?!and|with)\w+){0,2} (offer|proposal|move|message|action|counter[\w-]*)( (is|of))?\W*$/,
  /\b(example( \w+)?|format|template|schema|history|theirs|opponent|received)( is)?\W*$/,
)
const ANSWERS = /\b(accept|reject|decline|take|refuse)(ing)?\b/i
const ENDS_IN_ANSWER = new RegExp(`${ANSWERS.source}\\W*$`, 'i')
const CLAIMS = anyOf(
  /\b(I|we)('ll|'m|'d)?( \w+){0,3} (offer|propos|counter|respond|reply|send|choos|pick|accept|reject|prefer|go\b|say|answer)/,
  /\b(my|our)( \w+){0,2} (offer|proposal|counter|move|action|response|reply|answer|decision|choice|turn)/,
  /\b(mine|me|answer|response|reply|output|json|move|action|decision|choice|counter(-?offer)?)\W*$/,
  /^(so|therefore|for now|here is|here's)\b/,
)
const NEW_CLAUSE = /(?=\b(?:but|so|therefore|for now|here is|here's)\b)/i
const DISOWNS_AFTER = anyOf(
  /^[`*"' ]*(is|was|seems|would be) (what (they|you)|their|your|the other|(far |much )?too|not (acceptable|enough)|unacceptable|a mistake|(just )?an example)\b/,
  /^[^\w\n.]*(their|(the )?opponent's) (last )?(offer|proposal)\W*(\n|$)/,
  /^\W*(that|this) (is|was) (their|what they)\b/,
)

/** Keys such as their_offer and myMove count as words. */
const asWords = (text: string): string =>
  text
    .replace(/```\w*/g, '')
    .replace(/’/g, "'")
    .replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ')

/** `isVerdict` is true of an object that accepts, rejects or passes, and so cannot be the offer that its sentence names. */
export function standingOf(before: string, after: string, isVerdict: boolean): Standing {
  if (DISOWNS_AFTER.test(asWords(after))) return 'disowned'
  const lead = asWords(before)
  const sentences = lead.trimEnd().split(/(?<!e\.g|\be)[.!?](?:\s+|$)|\n/)
  const clause = sentences.at(-1)!.split(NEW_CLAUSE).at(-1)!
  if (REPORTS.test(clause) || SETS_ASIDE.test(clause)) return 'disowned'
  // After a colon or on a line of its own, an object need not be what the sentence speaks of.
  const setOff = /[:\n][^\w]*$/.test(lead)
  if (MOVES.test(clause)) return 'claimed'
  if (SUPPOSES.test(clause)) return setOff ? 'doubted' : 'disowned'
  if (HESITATES.test(clause) || /^["'`]*\?/.test(after)) return 'doubted'
  if (isVerdict && ANSWERS.test(clause)) return 'claimed'
  if (QUOTES.test(clause)) return setOff && !ANSWERS.test(clause) ? 'doubted' : 'disowned'
  if (ENDS_IN_ANSWER.test(clause)) return setOff ? 'doubted' : 'disowned'
  if (/\p{L}/u.test(clause)) return CLAIMS.test(clause) ? 'claimed' : 'unclear'
  const earlier = sentences.findLast((sentence) => /\p{L}/u.test(sentence)) ?? ''
  if (CLAIMS.test(earlier)) return 'claimed'
  return /\b(offered|proposed|made an?|their|sent)\b/i.test(earlier) ? 'unclear' : 'bare'
}
