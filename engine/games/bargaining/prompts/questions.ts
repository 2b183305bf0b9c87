// What a model or a program is shown of a bargaining game, and how its replies enter the record.
import { IllegalMove, type Agent } from '../../../core/machine'
import {
  objectSchema,
  REPLY_FAULTS,
  type FailedReply,
  type JsonSchema,
  type Question,
  type Respondent,
} from '../../../core/question'
import type { Reply as Written } from '../../../core/replies/reply'
import { shorten } from '../../../input/words'
import type { Reply } from '../action'
import { machineOf, type Match, type State, type View } from '../match'
import type { PlatformView } from '../platform/view'
import { MAX_AMOUNT } from '../redline/protocol'
import type { Limits } from '../terms'
import { buyerBlanks, platformBlanks, termsOf, vendorBlanks } from './blanks'
import { readBuyerAction, readPlatformAction, readVendorAction, type Action } from './reading'
import * as prompts from './texts'

const QUOTED = 200

const oneOf = (...words: (string | false)[]): JsonSchema => ({ type: 'string', enum: words.filter(Boolean) })

/** Servers need one object with every key, so terms are null where the action has none. */
const orNull = (schema: JsonSchema): JsonSchema => ({ anyOf: [schema, { type: 'null' }] })

const DOLLARS = { type: 'integer', minimum: 0, maximum: MAX_AMOUNT - 1 }

function termSchema(limits: Limits, place: number): JsonSchema {
  if (limits.kind !== 'issues') return { type: 'number' }
  const { options } = limits.issues[place]
  return options.every((option) => typeof option === 'number')
    ? { type: 'number', enum: options }
    : oneOf(...options.map(String))
}

function platformSchema({ limits, proposalsLeft, theirs }: PlatformView): JsonSchema {
  const terms = termsOf(limits).map((term, place) => [term, orNull(termSchema(limits, place))] as const)
  return objectSchema({
    type: oneOf(proposalsLeft > 0 && 'offer', theirs !== null && 'accept', 'reject', 'noop'),
    ...(proposalsLeft > 0 && Object.fromEntries(terms)),
  })
}

type Form = Pick<Question, 'task' | 'schema' | 'prompts' | 'blanks'> & { parse(reply: Written): Action }

export function formOf(view: View): Form {
  if (view.protocol === 'platform') {
    return {
      task: 'bargain',
      schema: () => platformSchema(view),
      prompts: [prompts.PLATFORM_RULES.name, prompts.PLATFORM_MOVE.name],
      blanks: () => platformBlanks(view),
      parse: (reply) => readPlatformAction(view.limits, reply),
    }
  }
  if (view.role === 'buyer') {
    return {
      task: 'demand',
      schema: () => objectSchema({ type: oneOf('offer'), amount: DOLLARS }),
      prompts: [prompts.BUYER_RULES.name, prompts.BUYER_MOVE.name],
      blanks: () => buyerBlanks(view),
      parse: readBuyerAction,
    }
  }
  return {
    task: 'counter',
    schema: () => objectSchema({ type: oneOf('accept', 'reject'), amount: orNull(DOLLARS) }),
    prompts: [prompts.VENDOR_RULES.name, prompts.VENDOR_MOVE.name],
    blanks: () => vendorBlanks(view),
    parse: readVendorAction,
  }
}

/** The rules count failed attempts, so each is a move of its own. `now` gives the state that is being played. */
export function askedAgent(
  match: Match,
  seat: number,
  respond: Respondent,
  now: () => State,
): Agent<View, Reply> {
  const queued: Reply[] = []
  return {
    async move(view) {
      if (queued.length > 0) return queued.shift()!
      const [state, form] = [now(), formOf(view)]
      const { move, failed } = await respond<Action>({
        ...form,
        seat: match.game.roles[seat],
        turn: (attempt) => state.attempts.length + attempt,
        view: () => ({ ...view, invalid: undefined, attemptsLeft: undefined, acceptanceTraining: undefined }),
        read(reply) {
          const action = form.parse(reply)
          const { fault } = machineOf(match).apply(state, action).attempts.at(-1)!
          if (fault) throw new IllegalMove(fault.reason)
          return action
        },
      })
      const recorded = (reply: FailedReply): Reply =>
        reply.fault === 'illegal'
          ? form.parse(reply)
          : `(${REPLY_FAULTS[reply.fault]} reply) ${shorten(reply.text, QUOTED)}`.trim()
      queued.push(...failed.map(recorded), ...(move ? [move] : []))
      return queued.shift()!
    },
  }
}
