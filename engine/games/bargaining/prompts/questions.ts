// What a model or a program is shown of a bargaining game, and how its replies enter the record.
import { IllegalMove } from '../../../core/machine'
import { objectSchema, REPLY_FAULTS, type JsonSchema, type Question } from '../../../core/question'
import type { Reply } from '../../../core/replies/reply'
import { shorten } from '../../../input/words'
import type { Attempt, Fault, Move } from '../action'
import type { View } from '../negotiation'
import { judgePlatform } from '../platform/protocol'
import type { PlatformView } from '../platform/view'
import { judgeRedline, BUYER, MAX_AMOUNT, VENDOR } from '../redline/protocol'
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

type Form = Pick<Question, 'task' | 'schema' | 'prompts' | 'blanks'> & { parse: (reply: Reply) => Action }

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

const judge = (view: View, action: Action): Pick<Attempt, 'type'> | Fault =>
  view.protocol === 'platform'
    ? judgePlatform(view, action)
    : view.role === 'buyer'
      ? judgeRedline({}, BUYER, action)
      : judgeRedline(view, VENDOR, action)

export function questionFor(view: View): Question<Move> {
  const { parse, ...form } = formOf(view)
  return {
    ...form,
    attempts: view.attemptsLeft,
    view: () => ({ ...view, invalid: undefined, attemptsLeft: undefined, acceptanceTraining: undefined }),
    read(reply) {
      const action = parse(reply)
      const judged = judge(view, action)
      if ('kind' in judged) throw new IllegalMove(judged.reason)
      return action
    },
    // The rules count invalid attempts, and take the turn away after the last, so each is a move of its own.
    onFailure: (failed) =>
      failed.map((reply) =>
        reply.fault === 'illegal'
          ? parse(reply)
          : `(${REPLY_FAULTS[reply.fault]} reply) ${shorten(reply.text, QUOTED)}`.trim(),
      ),
  }
}
