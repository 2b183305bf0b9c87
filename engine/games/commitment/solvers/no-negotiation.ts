// The no-negotiation baseline: each player commits the set of its own actions that pays it most if nobody else
// acts. With only linear goals, that is every action of positive weight. All-or-nothing goals and exclusive pairs
// tie actions together, so each connected group of them is solved by branch and bound.
import { perObject } from '../../../core/per-object'
import { InputError } from '../../../input/errors'
import { commit, openingState, type Committed, type Game } from '../rules/game'
import { incidenceOf } from '../rules/incidence'
import { bestSubset, type SoloProblem } from './best-subset'

/** Splits the actions into groups that no goal or exclusive pair links, since each can be solved separately. */
function independentGroups({ weight, soloGoals, rivalsOf }: SoloProblem): number[][] {
  const unplaced = new Set(weight.keys())
  const groups: number[][] = []
  for (const first of unplaced) {
    unplaced.delete(first)
    const group = [first]
    for (const action of group) {
      const linked = soloGoals
        .filter(({ requires }) => requires.includes(action))
        .flatMap(({ requires }) => requires)
      for (const other of [...linked, ...rivalsOf[action]]) if (unplaced.delete(other)) group.push(other)
    }
    groups.push(group.sort((a, b) => a - b))
  }
  return groups
}

function soloProblemOf(game: Game, player: number, earlier: Committed): SoloProblem {
  const { requiredActionsOf, goalsOf, rivalsOf, tolerance } = incidenceOf(game)
  const weight = new Map<number, number>()
  for (const action of requiredActionsOf[player]) {
    if (earlier[action] || rivalsOf[action].some((rival) => earlier[rival])) continue
    let total = 0
    for (const goal of goalsOf[action]) {
      const { kind, utilities, requires } = game.goals[goal]
      if (kind === 'linear') total += utilities[player] / requires.length
    }
    weight.set(action, total)
  }
  const soloGoals: SoloProblem['soloGoals'] = []
  for (const { kind, requires: all, utilities } of game.goals) {
    if (kind === 'linear') continue
    const requires = game.given ? all.filter((action) => !game.given!.includes(action)) : all
    const isOwn = requires.length > 0 && requires.every((action) => weight.has(action))
    if (isOwn) soloGoals.push({ requires, utility: utilities[player] })
  }
  return { weight, soloGoals, rivalsOf, tolerance }
}

function workOut(game: Game): Committed | string {
  let committed = openingState(game)
  for (const [player, { name }] of game.players.entries()) {
    const problem = soloProblemOf(game, player, committed)
    const chosen: number[] = []
    if (problem.soloGoals.length === 0 && game.exclusive.length === 0) {
      for (const [action, weight] of problem.weight) if (weight > problem.tolerance) chosen.push(action)
    } else {
      for (const group of independentGroups(problem)) {
        const subset = bestSubset(group, problem)
        if (!subset) {
          return (
            `No negotiation cannot be worked out for ${name}: ${group.length} of its actions are tied together ` +
            'by all-or-nothing goals or exclusive pairs. Make some of those goals linear, or merge some actions.'
          )
        }
        chosen.push(...subset)
      }
    }
    committed = commit(committed, chosen)
  }
  return committed
}

/** A hard game takes seconds, and is asked about for every cell and seed. */
const baselineOf = perObject(workOut)

/** Why the baseline cannot be worked out, or null if it can. */
export function noNegotiationRefusal(game: Game): string | null {
  const found = baselineOf(game)
  return typeof found === 'string' ? found : null
}

/** What is committed when each player does what is best for it if nobody else acts. */
export function noNegotiation(game: Game): Committed {
  const found = baselineOf(game)
  if (typeof found === 'string') throw new InputError(found)
  return found
}
