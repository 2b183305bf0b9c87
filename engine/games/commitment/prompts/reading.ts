// A commitment game's moves, by name: their JSON schemas, and how they are read.
import { IllegalMove } from '../../../core/machine'
import { namesSchema, objectSchema, type JsonSchema } from '../../../core/question'
import { fieldOf, gist, type Fields } from '../../../core/replies/loose-json'
import { pickMove } from '../../../core/replies/pick'
import { UnreadableReply, type Reply } from '../../../core/replies/reply'
import { verdictOf } from '../../../core/replies/verdict'
import { nameFinder, quote, suggest } from '../../../input/words'
import type { Game } from '../rules/game'
import {
  offerFault,
  proposerAt,
  type Answer,
  type Negotiation,
  type Offer,
  type State,
} from '../rules/protocol'
import { actionWithCode } from './action-codes'

export function offerSchema(negotiation: Negotiation, { turn, committed }: State): JsonSchema {
  const { game, budget } = negotiation
  const proposer = proposerAt(negotiation, turn)
  const bundle = (own: boolean): JsonSchema => {
    const open = game.actions.filter(
      ({ owner }, action) => !committed[action] && (owner === proposer) === own,
    )
    return {
      type: 'array',
      items: namesSchema(open.map(({ name }) => name)),
      maxItems: Math.min(budget, open.length),
    }
  }
  return objectSchema({
    partner: namesSchema(game.players.map(({ name }) => name)),
    give: bundle(true),
    ask: bundle(false),
  })
}

export const ANSWER_SCHEMA = objectSchema({ accept: { type: 'boolean' } })

const OFFER_FORM = 'Give one JSON object with "partner", "give" and "ask".'
const PASSES = ['pass', 'noop']

function namesIn(value: unknown): string[] {
  const items = Array.isArray(value) ? (value as unknown[]) : value === '' ? [] : [value]
  if (items.every((item) => typeof item === 'string' || typeof item === 'number')) return items.map(String)
  throw new UnreadableReply(`${OFFER_FORM} The last two are lists of names.`)
}

function interpretOffer(fields: Fields): { partner?: string; give: string[]; ask: string[] } | undefined {
  const [partner, give, ask] = ['partner', 'give', 'ask'].map((key) => fieldOf(fields, key))
  if (give === undefined && ask === undefined) {
    const type = fieldOf(fields, 'type', 'action')
    if (typeof type === 'string' && PASSES.includes(gist(type))) return { give: [], ask: [] }
    if (partner === undefined) return undefined
  }
  const list = (key: string, value: unknown): string[] => (fields[key] === null ? [] : namesIn(value))
  return { partner: namesIn(partner ?? [])[0], give: list('give', give), ask: list('ask', ask) }
}

/** The name may carry its owner's, as in "Delta: pay for upkeep". */
function actionNamed(game: Game, owner: number, typed: string): number {
  const { name, actions } = game.players[owner]
  const names = actions.map((action) => game.actions[action].name)
  const find = nameFinder(names)
  const bare = typed.startsWith(name) ? typed.slice(name.length).replace(/^\s*[:./]/, '') : typed
  const place = find(typed) >= 0 ? find(typed) : find(bare)
  if (place >= 0) return actions[place]
  const coded = actionWithCode(game, bare)
  if (coded !== undefined && actions.includes(coded)) return coded
  throw new IllegalMove(`${name} has no action ${quote(typed)}. ${suggest(typed, names)}`)
}

export function readOffer(negotiation: Negotiation, state: State, reply: Reply): Offer {
  const { game } = negotiation
  const proposer = proposerAt(negotiation, state.turn)
  const said = pickMove(reply, interpretOffer)
  if (!said) throw new UnreadableReply(OFFER_FORM)
  if (said.give.length + said.ask.length === 0) return { partner: proposer, actions: [] }
  if (said.partner === undefined)
    throw new UnreadableReply('It names no "partner". To act alone, name yourself.')
  const players = game.players.map(({ name }) => name)
  const partner = nameFinder(players)(said.partner)
  if (partner < 0)
    throw new IllegalMove(`There is no player ${quote(said.partner)}. ${suggest(said.partner, players)}`)
  if (partner === proposer && said.ask.length > 0)
    throw new IllegalMove('You name yourself as the partner, so "ask" must be empty.')
  const actions = [
    ...said.give.map((name) => actionNamed(game, proposer, name)),
    ...said.ask.map((name) => actionNamed(game, partner, name)),
  ].sort((a, b) => a - b)
  const fault = offerFault(negotiation, state, { partner, actions })
  if (fault) throw new IllegalMove(fault)
  return { partner, actions }
}

export function readAnswer(reply: Reply): Answer {
  const unreadable = new UnreadableReply('Give one JSON object, with "accept" set to true or false.')
  const accept = pickMove(reply, (fields) => {
    const given = fieldOf(fields, 'accept', 'accepted', 'type', 'action', 'decision', 'answer')
    if (given === undefined || typeof given === 'object') return undefined
    const verdict = verdictOf(given)
    if (verdict === undefined) throw unreadable
    return verdict
  })
  if (accept === undefined) throw unreadable
  return { accept }
}
