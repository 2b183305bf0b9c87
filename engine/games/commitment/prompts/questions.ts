// What a model or a program is shown of a commitment game. It is made from the seat's view, and from the negotiation
// that the seat believes in.
import type { Question } from '../../../core/question'
import { asksOf, sidesOf } from '../replay/narration'
import { actionsByOwner, committedActions, type Game } from '../rules/game'
import { makeGameFile, type GameFile } from '../rules/game-file'
import { proposerAt, type Move, type Negotiation, type Proposal, type State } from '../rules/protocol'
import type { Turn } from '../rules/record'
import { usesCodes } from './action-codes'
import { gameBlanks, knownPayoffs, positionBlanks, protocolBlanks } from './blanks'
import { ANSWER_SCHEMA, offerSchema, readAnswer, readOffer } from './reading'
import { ANSWER, PROPOSE, PROTOCOL_ANSWER, PROTOCOL_PROPOSE, PROTOCOL_RULES, RULES } from './texts'

/** Of a pair, the proposal's own `partner` comes first. */
function named(game: Game, proposal: Proposal): object {
  const namesOf = (actions: number[] = []): string[] => actions.map((action) => game.actions[action].name)
  const asks = asksOf(game, proposal)
  const second = asks.find(({ partner }) => partner !== proposal.partner)
  return {
    proposer: game.players[proposal.proposer].name,
    partner: game.players[proposal.partner].name,
    give: namesOf(sidesOf(game, proposal).gives),
    ask: namesOf(asks.find((asked) => asked !== second)?.actions),
    ...(second && { secondPartner: game.players[second.partner].name, secondAsk: namesOf(second.actions) }),
  }
}

function turnsBefore(negotiation: Negotiation, state: State): Turn[] {
  const turns: Turn[] = []
  for (let past = state.past; past; past = past.past) {
    const { turn, offer, accepted, answers, lapsed } = past
    const { partner, actions } = offer
    turns[turn] = { partner, actions, proposer: proposerAt(negotiation, turn), accepted, answers, lapsed }
  }
  return turns
}

function pastTurn(game: Game, turn: Turn): object {
  const refusers = turn.answers?.flatMap(({ partner, accept }) => (accept ? [] : game.players[partner].name))
  return {
    ...named(game, turn),
    accepted: turn.accepted,
    ...(refusers && { refusedBy: refusers }),
    ...(turn.lapsed && { lapsed: true }),
  }
}

/** Which goal is the trap is for the analyst to know, and a briefing, a paper or a belief is its own player's. */
function gameShown({ game, order, information }: Negotiation, seat: number): GameFile {
  const file = makeGameFile({
    ...game,
    order: [...new Set([...order, ...game.players.keys()])],
    players: game.players.map((player, p) => (p === seat ? player : { ...player, briefing: undefined })),
    actions: game.actions.map(({ name, owner }) => ({ name, owner })),
    goals: game.goals.map((goal) => ({ ...goal, pill: false })),
    beliefs: undefined,
  })
  const { name } = game.players[seat]
  if (information === 'private')
    for (const goal of file.goals) goal.utilities = { [name]: goal.utilities[name] }
  return file
}

export function questionFor(negotiation: Negotiation, seat: number, state: State): Question<Move> {
  const { game, present, turns, budget, information, moves, dealSize } = negotiation
  const { turn, committed, offer, round = [] } = state
  const isUsual = information === 'public' && moves === 'sequential' && dealSize === 2
  const [rules, propose, answer] = isUsual
    ? [RULES, PROPOSE, ANSWER]
    : [PROTOCOL_RULES, PROTOCOL_PROPOSE, PROTOCOL_ANSWER]
  return {
    task: offer ? 'answer' : 'propose',
    view: () => ({
      game: gameShown(negotiation, seat),
      you: game.players[seat].name,
      turn: turn + 1,
      turns,
      budget,
      ...(!isUsual && { information, moves, dealSize }),
      ...(present.length < game.players.length && {
        absent: game.players.flatMap(({ name }, p) => (present.includes(p) ? [] : name)),
      }),
      ...(game.barred && { forbidden: actionsByOwner(game, game.barred) }),
      committed: actionsByOwner(game, committedActions(committed), game.players),
      payoffs: Object.fromEntries(knownPayoffs(negotiation, seat, committed)),
      offer: offer && named(game, { ...offer, proposer: proposerAt(negotiation, turn) }),
      history: turnsBefore(negotiation, state).map((played) => pastTurn(game, played)),
      ...(moves === 'simultaneous' && {
        round: round.map((open) => ({
          turn: open.turn + 1,
          ...named(game, { ...open.offer, proposer: proposerAt(negotiation, open.turn) }),
          ...(open.answers.length > 0 && { yourAnswer: open.answers[0].accept }),
        })),
      }),
    }),
    schema: () => (offer ? ANSWER_SCHEMA : offerSchema(negotiation, state)),
    prompts: [rules.name, (offer ? answer : propose).name],
    blanks: () => ({
      ...gameBlanks(negotiation, seat),
      ...protocolBlanks(negotiation),
      ...positionBlanks(negotiation, seat, state, turnsBefore(negotiation, state)),
    }),
    ...(usesCodes(game) && { codesIn: 'players' }),
    read: (reply) => (offer ? readAnswer(reply) : readOffer(negotiation, state, reply)),
    onFailure: (_, spent) =>
      spent ? [{ ...(offer ? { accept: false } : { partner: seat, actions: [] }), forfeit: true }] : [],
  }
}
