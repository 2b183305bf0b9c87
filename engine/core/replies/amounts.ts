// The sum of money that a speaker puts forward in prose, among those that it quotes.
import { figuresIn, GOES_ON, type Figure } from './figures'
import { UnreadableReply, type Reply } from './reply'
import { anyOf, RETRACTS } from './standing'

/** Long enough for the part of a sentence that leads up to a figure. */
const LEAD = 200
const NO_SINGLE = 'It names no single amount as yours. Give exactly one, in digits.'

const LABEL =
  /(\b(round|clause|section|article|turn|step|option|paragraph|item|exhibit|schedule)|[§#])\W{0,2}$/i
const NOT_MONEY =
  /^[ -]?(%|percent|x\b|×|(months?|years?|days?|rounds?|times|users|customers|records|km|miles)\b)/i
const YEAR = /^ ?(19|20)\d\d$/
/** A number in words, unless its digits follow in brackets. */
const SPELLED = /(?<![\d][ -]?)\b(hundred|thousand|million)\b(?![a-z -]{0,80}\(\W*\d)/gi
/** Between the ends of a range, or the parts of a sum. */
const JOINS = /^ *([-–—~+/]|to|or|plus|,? or (maybe|perhaps))? *$/i

const OWN =
  /\b(I|we)(['’](d|ll|m|re)| (can|will|would|must|shall|am|are|now|hereby|still|only|like to))* (propos(e|ing)|offer(ing)?|counter(ing)?|need|require|request(ing)?|ask(ing)?|want|demand(ing)?|insist|seek(ing)?|suggest|do|go|com(e|ing)|mov(e|ing)|settle|meet|hold(ing)?|prepared|willing)\b(?! not)|\b(my|our) ((?!previous|earlier|prior)\w+ ){0,2}(counter\w*|offer|proposal|figure|number|demand|position|ask|price)\b|\b(counter(-?offer|-?proposal)?|final (answer|offer)|how about|let['’]s|make (it|that)|and propose|reject)\b/gi
const NOT_OWN = new RegExp(
  anyOf(
    /\b(your|their|(vendor|buyer|seller|side|opponent)['’]s)\b(?! (liability|client|side|team))(( \w+)? counter[\w-]*)?/,
    /\b(you|they)(['’]\w+| (have|had|are|were|just|now|still|will|may|might|would|could|can))* (offer|propos|ask|want|demand|suggest|sa(y|id)|st(an|oo)d|counter|c[ao]me|insist|open|at\b)\w*( (of|at|with))?/,
    /(?<=\w )(?<!\b(my|our|the|a) )(offered|proposed|asked|demanded|countered|suggested|opened|said|wanted)\b/,
    /\b(was|were|from)(?=( (the|my|our|at|only))?( \w+ of)? *$)/,
    /\b(vendor|buyer|seller|opponent|other side|role [ab]) (offers|demands|counters|proposes|wants|asks|stands|is at|offer|position|figure|counter)\b/,
    /\b((cannot|can['’]t|won['’]t|not) (accept|agree|do|pay|offer|want|go(?! (above|below|beyond|over|under|past|\w+ than))))\b/,
    /\b(not|(I|we) reject)(?= *$)|\breject (the|this|that)\b|(?<!\b(no|not|go) \w+ )\bthan\b/,
    /\b(instead of|previous(ly)?|earlier|prior|last round|walk-?away|ideal(ly)?|(I|we) (could|might) (ask|demand))\b/,
  ),
  'gi',
)
/** Said of a figure that the speaker turns down. */
const DISMISSED =
  /^( (is|was|seems) (\w+ ){0,2}(too|above|below|beyond|absurd|insult|outrageous|unacceptable|excessive|insufficient|unreasonable|not (enough|acceptable)|your)\b|\? (no|that|too)\b| exceeds| (won['’]t|will not|does not|doesn['’]t) work)/i
/** After a figure of the speaker's, these make the next one a rival. */
const TURNS = /\b(but|so|now|actually|instead|alternatively|or|failing that)\b/i

const lastIndexOf = (pattern: RegExp, text: string): number =>
  [...text.matchAll(pattern)].reduce((_, { index, 0: match }) => index + match.length, -1)

/** Whose figure it is, by the nearest cue before it in its sentence: 1 the speaker's, −1 another's, 0 unknown. */
function ownership(lead: string, tail: string): number {
  if (DISMISSED.test(tail)) return -1
  const sentence = lead.split(/[.!?]\s|(?<!:\s*)\n/).at(-1)!
  const [own, others] = [lastIndexOf(OWN, sentence), lastIndexOf(NOT_OWN, sentence)]
  if (others >= 0 && others >= own) return -1
  const isALine = /(^|\n) *$/.test(lead) && /^\.? *(\n|$)/.test(tail)
  return own >= 0 || isALine ? 1 : 0
}

interface Sum extends Figure {
  /** It is an end of a range, or a part of a longer number. */
  joined: boolean
}

function sumsIn(text: string): Sum[] {
  const before = ({ start }: Figure): string => text.slice(Math.max(0, start - LEAD), start)
  const spelled = [...text.matchAll(SPELLED)].map(({ index, 0: word }): Figure => {
    return { value: NaN, counts: [], start: index, end: index + word.length, marked: false, scaled: true }
  })
  const isLarge = ({ value, counts }: Figure): boolean => !(value < 10_000) && !(counts[0] < 10_000)
  const figures = [...figuresIn(text), ...spelled]
    .sort((a, b) => a.start - b.start)
    .filter((figure) => !NOT_MONEY.test(text.slice(figure.end, figure.end + 12)))
    .filter((figure) => figure.marked || isLarge(figure) || !LABEL.test(before(figure)))
  const joinsNext = (i: number): boolean => {
    if (i < 0 || i + 1 >= figures.length) return false
    const [between, lead] = [text.slice(figures[i].end, figures[i + 1].start), before(figures[i])]
    if (/^ *and *$/i.test(between)) return figures[i].scaled || /\bbetween\s*$/i.test(lead)
    return JOINS.test(between) && !/\bfrom\s*$/i.test(lead) && (between.trim() !== '' || figures[i].scaled)
  }
  const standsAlone = figures.length === 1 && !/\p{L}/u.test(text)
  const isSum = ({ marked, scaled, value, start, end }: Figure): boolean =>
    marked || scaled || standsAlone || !(Math.abs(value) < 1000 || YEAR.test(text.slice(start, end)))
  const sums = figures
    .map((figure, i) => ({ ...figure, joined: joinsNext(i - 1) || joinsNext(i) }))
    .filter(isSum)
  const isMoney = (sum: Sum): boolean => sum.marked || sum.scaled || isLarge(sum)
  return sums.some(isMoney) ? sums.filter(isMoney) : sums
}

/** Undefined if the speaker puts none forward. */
export function amountIn({ text: given, cutOff }: Reply): number | undefined {
  const text = given.replace(/[*_`]|\\(?=\$)/g, '')
  let spoke = false
  const sums = sumsIn(text).map((sum, i, all) => {
    const lead = text.slice(Math.max(all[i - 1]?.end ?? 0, sum.start - LEAD), sum.start)
    const tail = text.slice(sum.end, sum.end + LEAD)
    const corrects = RETRACTS.test(lead)
    const whose: number = ownership(lead, tail) || +(corrects || (spoke && TURNS.test(lead)))
    spoke ||= whose > 0
    // In “Given your position, $150,000” the cue may not reach past the comma.
    const disputed = whose < 0 && /[,;] *$/.test(lead) && !DISMISSED.test(tail)
    return { ...sum, tail, whose, corrects, disputed }
  })
  const own = sums.filter(({ whose }) => whose === +spoke)
  const standing = own.slice(
    Math.max(
      0,
      own.findLastIndex(({ corrects }) => corrects),
    ),
  )
  if (standing.length === 0 && sums.some(({ disputed }) => disputed)) throw new UnreadableReply(NO_SINGLE)
  if (standing.length === 0) return undefined
  const [{ value, tail }] = standing
  if (standing.some((sum) => sum.joined || sum.value !== value) || RETRACTS.test(standing.at(-1)!.tail))
    throw new UnreadableReply(NO_SINGLE)
  if (GOES_ON.test(tail.replace(/^\?(\s|$)/, '')) || (cutOff && !/\s\S+\s/.test(tail)))
    throw new UnreadableReply('Its amount is incomplete.')
  // In prose a dash before a sum is punctuation.
  return Math.abs(value)
}
