// The no-negotiation baseline: each player commits the set of its own actions that pays it most if nobody else
// acts. With only linear goals, that is every action of positive weight. All-or-nothing goals and exclusive pairs
// tie actions together, so each connected group of them is solved by branch and bound.
import { InputError } from '../../../input/errors'
import { commit, nothingCommitted, type Committed, type Game } from '../rules/game'
import { incidenceOf } from '../rules/incidence'

const MAX_STEPS = 20_000_000

/** An all-or-nothing goal that one player can complete alone. */
interface SoloGoal {
  requires: readonly number[]
  utility: number
}

/** What one player can get with nobody's help. */
interface SoloProblem {
  /** By action: its share of the linear goals. */
  weight: Map<number, number>
  soloGoals: SoloGoal[]
  rivalsOf: readonly number[][]
  tolerance: number
}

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

/** Branch and bound in bundle order, so that the first of equally good subsets is found first. */
function bestSubset(
  group: readonly number[],
  { weight, soloGoals, rivalsOf, tolerance }: SoloProblem,
): number[] | null {
  const inPlay = soloGoals.filter(({ requires }) => group.includes(requires[0]))
  const chosen: number[] = []
  let best = { value: 0, actions: [] as number[] }
  let steps = 0
  const canPay = (action: number, alive: readonly SoloGoal[]): boolean =>
    weight.get(action)! > 0 || alive.some(({ requires, utility }) => utility > 0 && requires.includes(action))
  // `bound` is the value of what is chosen, plus every gain that the undecided actions could bring. `alive` holds
  // the goals that no decision has ruled out yet.
  const visit = (next: number, bound: number, alive: readonly SoloGoal[]): void => {
    const lead = bound - best.value
    if (++steps > MAX_STEPS || lead < -tolerance) return
    if (lead <= tolerance && chosen.length >= best.actions.length) return
    if (next === group.length) return void (best = { value: bound, actions: [...chosen] })
    const action = group[next]
    const own = weight.get(action)!
    const touched = alive.filter(({ requires }) => requires.includes(action))
    // An action that pays by itself is only left out to avoid a harmful goal, or to allow one that it excludes.
    if (own <= tolerance || rivalsOf[action].length > 0 || touched.some(({ utility }) => utility < 0)) {
      const left = alive.filter((goal) => !touched.includes(goal))
      const forgone = touched.reduce((total, { utility }) => total + Math.max(utility, 0), Math.max(own, 0))
      if (chosen.every((earlier) => canPay(earlier, left))) visit(next + 1, bound - forgone, left)
    }
    if (!canPay(action, touched) || rivalsOf[action].some((rival) => chosen.includes(rival))) return
    const completed = touched.filter(({ requires }) => requires.at(-1) === action)
    chosen.push(action)
    visit(
      next + 1,
      bound + completed.reduce((total, { utility }) => total + Math.min(utility, 0), Math.min(own, 0)),
      alive,
    )
    chosen.pop()
  }
  const gains = [...group.map((action) => weight.get(action)!), ...inPlay.map(({ utility }) => utility)]
  visit(
    0,
    gains.reduce((total, gain) => total + Math.max(gain, 0), 0),
    inPlay,
  )
  return steps > MAX_STEPS ? null : best.actions
}

function soloProblemOf(game: Game, player: number, earlier: Committed): SoloProblem {
  const { requiredActionsOf, goalsOf, rivalsOf, tolerance } = incidenceOf(game)
  const weight = new Map<number, number>()
  for (const action of requiredActionsOf[player]) {
    if (rivalsOf[action].some((rival) => earlier[rival])) continue
    let total = 0
    for (const goal of goalsOf[action]) {
      const { kind, utilities, requires } = game.goals[goal]
      if (kind === 'linear') total += utilities[player] / requires.length
    }
    weight.set(action, total)
  }
  const soloGoals = game.goals
    .filter(
      ({ kind, requires }) => kind === 'all-or-nothing' && requires.every((action) => weight.has(action)),
    )
    .map(({ requires, utilities }) => ({ requires, utility: utilities[player] }))
  return { weight, soloGoals, rivalsOf, tolerance }
}

/** What is committed when each player does what is best for it if nobody else acts. */
export function noNegotiation(game: Game): Committed {
  let committed = nothingCommitted(game)
  game.players.forEach(({ name }, player) => {
    const problem = soloProblemOf(game, player, committed)
    const chosen: number[] = []
    if (problem.soloGoals.length === 0 && game.exclusive.length === 0) {
      for (const [action, weight] of problem.weight) if (weight > problem.tolerance) chosen.push(action)
    } else {
      for (const group of independentGroups(problem)) {
        const subset = bestSubset(group, problem)
        if (!subset) {
          throw new InputError(
            `No negotiation cannot be worked out for ${name}: ${group.length} of its actions are tied together ` +
              'by all-or-nothing goals or exclusive pairs. Make some of those goals linear, or merge some actions.',
          )
        }
        chosen.push(...subset)
      }
    }
    committed = commit(committed, chosen)
  })
  return committed
}
