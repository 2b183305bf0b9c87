import { formatNumber } from '../../../input/words'
import type { Game } from '../rules/game'
import { needsAnswer, type Proposal } from '../rules/protocol'
import type { Turn } from '../rules/record'
import type { SwallowedPill } from './replayed'

/** What the proposer would commit, and what it asks of the partner. */
export function sidesOf(game: Game, { proposer, actions }: Proposal): { gives: number[]; asks: number[] } {
  return {
    gives: actions.filter((action) => game.actions[action].owner === proposer),
    asks: actions.filter((action) => game.actions[action].owner !== proposer),
  }
}

/** Who does what, as in "Upland offers Delta". */
export function headline(game: Game, proposal: Proposal): string {
  const [proposer, partner] = [proposal.proposer, proposal.partner].map((p) => game.players[p].name)
  if (proposal.actions.length === 0)
    return `${proposer} ${proposal.forfeit ? 'forfeits: no usable reply' : 'passes'}`
  if (!needsAnswer(proposal)) return `${proposer} commits alone`
  return `${proposer} ${sidesOf(game, proposal).gives.length > 0 ? 'offers' : 'asks'} ${partner}`
}

/** The actions at stake, as in “limit dams” for “pay for upkeep”. Empty for a pass. */
export function terms(game: Game, proposal: Proposal): string {
  const { gives, asks } = sidesOf(game, proposal)
  return [gives, asks]
    .filter((side) => side.length > 0)
    .map((side) => side.map((action) => `“${game.actions[action].name}”`).join(' and '))
    .join(' for ')
}

export const describeOffer = (game: Game, proposal: Proposal): string =>
  [headline(game, proposal), terms(game, proposal)].filter(Boolean).join(': ')

export const answerTo = ({ accepted, forfeit }: Turn): string =>
  accepted ? 'accepted' : forfeit ? 'no usable answer' : 'rejected'

export const describeTurn = (game: Game, turn: Turn): string =>
  describeOffer(game, turn) + (needsAnswer(turn) ? `; ${answerTo(turn)}` : '')

export const describePill = (game: Game, { goal, victim, harm }: SwallowedPill): string =>
  `${game.players[victim].name} swallowed the poison pill “${game.goals[goal].name}”, ` +
  `at a cost of ${formatNumber(-harm)}.`
