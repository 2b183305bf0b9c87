// What a model or a program is shown of a commitment game.
import type { Question } from '../../../core/question'
import { sidesOf } from '../replay/narration'
import { actionsByOwner, committedActions, payoffs, type Game } from '../rules/game'
import { makeGameFile } from '../rules/game-file'
import { proposerAt, type Move, type Negotiation, type Proposal, type State } from '../rules/protocol'
import type { Turn } from '../rules/record'
import { usesCodes } from './action-codes'
import { gameBlanks, positionBlanks } from './blanks'
import { ANSWER_SCHEMA, offerSchema, readAnswer, readOffer } from './reading'
import { ANSWER, PROPOSE, RULES } from './texts'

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
      payoffs: Object.fromEntries(
        payoffs(game, committed).map((payoff, p) => [game.players[p].name, payoff]),
      ),
      offer,
      history: history.map((played) => ({ ...named(game, played), accepted: played.accepted })),
    }),
    schema: () => (offer ? ANSWER_SCHEMA : offerSchema(negotiation, state)),
    prompts: [RULES.name, (offer ? ANSWER : PROPOSE).name],
    blanks: () => ({ ...gameBlanks(negotiation, seat), ...positionBlanks(negotiation, state, history) }),
    ...(usesCodes(game) && { codesIn: 'players' }),
    read: (reply) => (offer ? readAnswer(reply) : readOffer(negotiation, state, reply)),
    onFailure: (_, spent) =>
      spent ? [{ ...(offer ? { accept: false } : { partner: seat, actions: [] }), forfeit: true }] : [],
  }
}
