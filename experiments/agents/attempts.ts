// Asks until a reply can be used, telling the model each time what was wrong.
import { IllegalMove } from '../../engine/core/machine'
import type { Completion, ChatMessage } from '../../engine/core/models'
import type { Asked, ReplyFault, Response } from '../../engine/core/question'
import { spoken } from '../../engine/core/replies/reasoning'
import { UnreadableReply, type Reply } from '../../engine/core/replies/reply'
import { verdictOf } from '../../engine/core/replies/verdict'
import { shorten } from '../../engine/input/words'

export const ATTEMPTS = 3
/** Enough of a failed reply for the model to know it again, and too little to fill its context. */
const ECHOED = 2000

export interface Rejection {
  fault: ReplyFault
  reason: string
}

export type Verdict<Value> = { value: Value } | Rejection

/** Throws `UnreadableReply` or `IllegalMove`, with a message for the model. It sees no reasoning. */
export type Reader<Value> = (reply: Reply) => Value

const WITHHELD = { filtered: "The server's content filter stopped it.", refused: 'It was a refusal.' }

export function judge<Value>(
  { text: whole, cutOff, withheld }: Reply & Pick<Completion, 'withheld'>,
  read: Reader<Value>,
): Verdict<Value> {
  if (withheld) return { fault: withheld, reason: WITHHELD[withheld] }
  const text = spoken(whole)
  const cut: Rejection = { fault: 'cut_off', reason: 'It was cut off at the limit on tokens. Be brief.' }
  if (!whole.trim()) return cutOff ? cut : { fault: 'empty', reason: 'It was empty.' }
  try {
    return { value: read({ text, cutOff }) }
  } catch (error) {
    if (error instanceof IllegalMove) return { fault: 'illegal', reason: error.message }
    if (!(error instanceof UnreadableReply)) throw error
    return cutOff ? cut : { fault: 'unreadable', reason: error.message }
  }
}

/** `attempt` makes one call, and judges it. The result is the last attempt's verdict. */
export async function persevere<Value>(
  opening: readonly ChatMessage[],
  attempt: (messages: ChatMessage[], number: number) => Promise<[Completion, Verdict<Value>]>,
  attempts = ATTEMPTS,
): Promise<Verdict<Value>> {
  const messages = [...opening]
  for (let number = 1; ; number++) {
    const [{ text }, verdict] = await attempt([...messages], number)
    if ('value' in verdict || number === attempts) return verdict
    messages.push(
      // Some servers refuse an empty message.
      { role: 'assistant', content: shorten(spoken(text), ECHOED) || '(no reply)' },
      {
        role: 'user',
        content: `That reply could not be used. ${verdict.reason} Reply again, in the form asked for.`,
      },
    )
  }
}

/** A move that has no terms may be given bare, as `true` or "pass". */
function asJson(move: unknown): string {
  if (typeof move !== 'string' && typeof move !== 'boolean') return JSON.stringify(move) ?? ''
  const accepts = verdictOf(move)
  if (accepts !== undefined) return JSON.stringify({ type: accepts ? 'accept' : 'reject' })
  return /^\p{L}+$/u.test(String(move)) ? JSON.stringify({ type: move }) : String(move)
}

/** For programs and functions, which get one attempt: a move that cannot be played is a fault in their code. */
export function answerWith<Move>(
  question: Asked<Move>,
  move: unknown,
  fail: (move: string, why: string) => Error,
): Response<Move> {
  const text = asJson(move)
  const verdict = judge({ text, cutOff: false }, (reply) => question.read(reply))
  if ('value' in verdict) return { move: verdict.value, failed: [] }
  throw fail(`made an ${verdict.fault} move`, `${shorten(text, 200) || 'nothing'}. ${verdict.reason}`)
}
