// A commitment game and its position, in words.
import { group } from 'd3-array'
import { sidesOf } from '../replay/narration'
import { committedActions, payoffs, type Game } from '../rules/game'
import { needsAnswer, proposerAt, type Negotiation, type State } from '../rules/protocol'
import type { Turn } from '../rules/record'
import { codeOf, usesCodes } from './action-codes'

/** Older offers are left out of a prompt, since what they committed is listed anyway. */
export const OFFERS_RECALLED = 30

type Blanks = Record<string, string>

const number = (value: number): string => String(+value.toPrecision(6))

const lines = (items: readonly string[], none = ''): string =>
  items.map((item) => `- ${item}`).join('\n') || none

/** The ways in which a prompt lists actions. */
function listsOf(game: Game): Record<'spelled' | 'brief', (actions: readonly number[]) => string> & {
  byOwner: (actions: readonly number[]) => string[]
  coded: boolean
} {
  const coded = usesCodes(game)
  const quoted = (action: number): string => JSON.stringify(game.actions[action].name)
  const listing =
    (word: (action: number) => string) =>
    (actions: readonly number[]): string =>
      actions.map(word).join(', ') || 'nothing'
  const brief = listing(coded ? codeOf : quoted)
  return {
    coded,
    brief,
    spelled: coded ? listing((action) => `${codeOf(action)} ${quoted(action)}`) : brief,
    byOwner: (actions) =>
      [...group(actions, (action) => game.actions[action].owner)].map(
        ([owner, own]) => `${game.players[owner].name}: ${brief(own)}`,
      ),
  }
}

export function gameBlanks({ game, order, turns, budget }: Negotiation, seat: number): Blanks {
  const { players, goals, actions, exclusive, description } = game
  const { spelled, brief, byOwner, coded } = listsOf(game)
  const about = [description, players[seat].briefing].filter(Boolean).join('\n\n')
  const pairs = exclusive.map((pair) =>
    pair.map((action) => `${players[actions[action].owner].name}'s ${brief([action])}`).join(' and '),
  )
  return {
    you: players[seat].name,
    description: about && `\n${about}\n`,
    players:
      lines(players.map((player) => `${player.name}: ${spelled(player.actions)}`)) +
      (coded ? '\nFrom here on an action goes by its code, which you may give as its name.' : ''),
    goals: lines(
      goals.map(({ name, kind, requires, utilities }) => {
        const values = utilities.flatMap((utility, p) =>
          utility === 0 ? [] : `${players[p].name} ${number(utility)}`,
        )
        return `${name} (${kind}). Requires ${coded ? brief(requires) : byOwner(requires).join('; ')}. Utilities: ${values.join(', ') || 'none'}.`
      }),
    ),
    exclusive:
      pairs.length > 0 ? `- No offer may lead to both of these being committed: ${pairs.join('; ')}.\n` : '',
    order: order.map((player) => players[player].name).join(', '),
    budget: String(budget),
    turns: String(turns),
  }
}

export function positionBlanks(
  negotiation: Negotiation,
  { turn, committed, offer }: State,
  history: readonly Turn[],
): Blanks {
  const { game } = negotiation
  const { spelled, brief, byOwner } = listsOf(game)
  const nameOf = (player: number): string => game.players[player].name
  const offers = history.flatMap((played, t) => {
    if (played.actions.length === 0) return []
    const { gives, asks } = sidesOf(game, played)
    const opening = `Turn ${t + 1}: ${nameOf(played.proposer)}`
    if (!needsAnswer(played)) return `${opening} committed ${brief(gives)} alone.`
    return `${opening} offered ${nameOf(played.partner)} ${brief(gives)} for ${brief(asks)}; ${played.accepted ? '' : 'not '}accepted.`
  })
  const older = offers.length > OFFERS_RECALLED ? ['(Earlier offers are left out.)'] : []
  const proposer = proposerAt(negotiation, turn)
  const sides = offer && sidesOf(game, { ...offer, proposer })
  return {
    turn: String(turn + 1),
    history: lines([...older, ...offers.slice(-OFFERS_RECALLED)], 'No offers.'),
    committed: lines(byOwner(committedActions(committed)), 'Nothing.'),
    open: lines(byOwner([...committed.keys()].filter((action) => !committed[action])), 'None.'),
    payoffs: payoffs(game, committed)
      .map((payoff, p) => `${nameOf(p)} ${number(payoff)}`)
      .join(', '),
    ...(sides && { proposer: nameOf(proposer), give: spelled(sides.gives), ask: spelled(sides.asks) }),
  }
}
