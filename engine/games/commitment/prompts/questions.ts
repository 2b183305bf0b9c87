// What a model or a program is shown of a commitment game.
import type { Question } from '../../../core/question'
import { sidesOf } from '../replay/narration'
import { actionsByOwner, committedActions, payoffs, type Game } from '../rules/game'
import { makeGameFile } from '../rules/game-file'
import {
  needsAnswer,
  proposerAt,
  type Move,
  type Negotiation,
  type Proposal,
  type State,
} from '../rules/protocol'
import type { Turn } from '../rules/record'
import { ANSWER_SCHEMA, offerSchema, readAnswer, readOffer } from './reading'
import { ANSWER, PROPOSE, RULES } from './texts'

/** Older offers are left out of a prompt, since what they committed is listed anyway. */
export const OFFERS_RECALLED = 30

const list = (names: readonly string[]): string =>
  names.map((name) => JSON.stringify(name)).join(', ') || 'nothing'

const number = (value: number): string => String(+value.toPrecision(6))

function named(
  game: Game,
  proposal: Proposal,
): { proposer: string; partner: string; give: string[]; ask: string[] } {
  const { gives, asks } = sidesOf(game, proposal)
  const [give, ask] = [gives, asks].map((side) => side.map((action) => game.actions[action].name))
  return {
    proposer: game.players[proposal.proposer].name,
    partner: game.players[proposal.partner].name,
    give,
    ask,
  }
}

const byOwner = (game: Game, actions: readonly number[]): string[] =>
  Object.entries(actionsByOwner(game, actions)).map(([owner, names]) => `${owner}: ${list(names)}`)

const lines = (items: readonly string[], none: string): string =>
  items.map((item) => `- ${item}`).join('\n') || none

export function gameBlanks(
  { game, order, turns, budget }: Negotiation,
  seat: number,
): Record<string, string> {
  const { players, goals, actions, exclusive, description } = game
  const about = [description, players[seat].briefing].filter(Boolean).join('\n\n')
  const owned = (action: number): string =>
    `${players[actions[action].owner].name}'s ${list([actions[action].name])}`
  const pairs = exclusive.map((pair) => pair.map(owned).join(' and '))
  return {
    you: players[seat].name,
    description: about && `\n${about}\n`,
    players: lines(
      players.map((player) => `${player.name}: ${list(player.actions.map((a) => actions[a].name))}`),
      '',
    ),
    goals: lines(
      goals.map(({ name, kind, requires, utilities }) => {
        const values = utilities.flatMap((utility, p) =>
          utility === 0 ? [] : `${players[p].name} ${number(utility)}`,
        )
        return `${name} (${kind}). Requires ${byOwner(game, requires).join('; ')}. Utilities: ${values.join(', ') || 'none'}.`
      }),
      '',
    ),
    exclusive:
      pairs.length > 0 ? `- No offer may lead to both of these being committed: ${pairs.join('; ')}.\n` : '',
    order: order.map((player) => players[player].name).join(', '),
    budget: String(budget),
    turns: String(turns),
  }
}

function recall(game: Game, history: readonly Turn[]): string {
  const offers = history.flatMap((turn, t) => {
    if (turn.actions.length === 0) return []
    const { proposer, partner, give, ask } = named(game, turn)
    if (!needsAnswer(turn)) return `Turn ${t + 1}: ${proposer} committed ${list(give)} alone.`
    return `Turn ${t + 1}: ${proposer} offered ${partner} ${list(give)} for ${list(ask)}; ${turn.accepted ? '' : 'not '}accepted.`
  })
  const older = offers.length > OFFERS_RECALLED ? ['(Earlier offers are left out.)'] : []
  return lines([...older, ...offers.slice(-OFFERS_RECALLED)], 'No offers.')
}

function turnsBefore(negotiation: Negotiation, state: State): Turn[] {
  const turns: Turn[] = []
  for (let past = state.past; past; past = past.past)
    turns[past.turn] = {
      ...past.offer,
      proposer: proposerAt(negotiation, past.turn),
      accepted: past.accepted,
    }
  return turns
}

export function questionFor(negotiation: Negotiation, seat: number, state: State): Question<Move> {
  const history = turnsBefore(negotiation, state)
  const { game, order, turns, budget } = negotiation
  const { turn, committed } = state
  const offer = state.offer && named(game, { ...state.offer, proposer: proposerAt(negotiation, turn) })
  const open = [...committed.keys()].filter((action) => !committed[action])
  const earned = (): [string, number][] =>
    payoffs(game, committed).map((payoff, p) => [game.players[p].name, payoff])
  return {
    task: offer ? 'answer' : 'propose',
    view: () => ({
      // Which goal is the trap is for the analyst to know, and a briefing or a paper is its own player's.
      game: makeGameFile({
        ...game,
        order: [...order],
        players: game.players.map((player, p) => (p === seat ? player : { ...player, briefing: undefined })),
        actions: game.actions.map(({ name, owner }) => ({ name, owner })),
        goals: game.goals.map((goal) => ({ ...goal, pill: false })),
      }),
      you: game.players[seat].name,
      turn: turn + 1,
      turns,
      budget,
      committed: actionsByOwner(game, committedActions(committed), game.players),
      payoffs: Object.fromEntries(earned()),
      offer,
      history: history.map((played) => ({ ...named(game, played), accepted: played.accepted })),
    }),
    schema: () => (offer ? ANSWER_SCHEMA : offerSchema(negotiation, state)),
    prompts: [RULES.name, (offer ? ANSWER : PROPOSE).name],
    blanks: () => ({
      ...gameBlanks(negotiation, seat),
      turn: String(turn + 1),
      history: recall(game, history),
      committed: lines(byOwner(game, committedActions(committed)), 'Nothing.'),
      open: lines(byOwner(game, open), 'None.'),
      payoffs: earned()
        .map(([name, payoff]) => `${name} ${number(payoff)}`)
        .join(', '),
      ...(offer && { proposer: offer.proposer, give: list(offer.give), ask: list(offer.ask) }),
    }),
    read: (reply) => (offer ? readAnswer(reply) : readOffer(negotiation, state, reply)),
    onFailure: (_, spent) =>
      spent ? [{ ...(offer ? { accept: false } : { partner: seat, actions: [] }), forfeit: true }] : [],
  }
}
