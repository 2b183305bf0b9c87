// Finds the subset of one player's actions that pays it most, by branch and bound. The actions are decided in order,
// each left out before it is taken, so that the first of equally good subsets in bundle order is found first.
//
// A goal is counted with the last action that it requires. An undecided action's `potential` is the most that it
// can add: its own weight, the goals that only wait for it, and the gains of those that could still come to that.
// The bound is the value of what is chosen plus every positive potential. A decision changes only the potentials
// of its own goals, so a step is quick however many goals there are.

/** Past this, the search gives up. It is a few seconds' work. */
const MAX_STEPS = 20_000_000

/** An all-or-nothing goal that one player can complete alone. */
export interface SoloGoal {
  /** In order. */
  requires: readonly number[]
  utility: number
}

/** What one player can get with nobody's help. */
export interface SoloProblem {
  /** By action: its share of the linear goals. */
  weight: Map<number, number>
  soloGoals: SoloGoal[]
  rivalsOf: readonly number[][]
  tolerance: number
}

interface Candidate {
  action: number
  weight: number
  potential: number
  chosen: boolean
  goals: Goal[]
  /** How many gainful goals that require it are not ruled out. */
  hopes: number
}

interface Goal {
  requires: Candidate[]
  last: Candidate
  utility: number
  unchosen: number
  /** The action whose absence rules it out. */
  lostBy: Candidate | null
}

function candidatesOf(group: readonly number[], { weight, soloGoals }: SoloProblem): Map<number, Candidate> {
  const candidates = new Map<number, Candidate>()
  for (const action of group) {
    const own = weight.get(action)!
    candidates.set(action, { action, weight: own, potential: own, chosen: false, goals: [], hopes: 0 })
  }
  for (const { requires: actions, utility } of soloGoals) {
    if (!candidates.has(actions[0])) continue
    const requires = actions.map((action) => candidates.get(action)!)
    const goal = { requires, last: requires.at(-1)!, utility, unchosen: requires.length, lostBy: null }
    if (utility > 0 || requires.length === 1) goal.last.potential += utility
    for (const candidate of requires) {
      candidate.goals.push(goal)
      if (utility > 0) candidate.hopes++
    }
  }
  return candidates
}

const canPay = ({ weight, hopes }: Candidate): boolean => weight > 0 || hopes > 0

/** Null if the search gives up. */
export function bestSubset(group: readonly number[], problem: SoloProblem): number[] | null {
  const { rivalsOf, tolerance } = problem
  const byAction = candidatesOf(group, problem)
  const candidates = [...byAction.values()]
  const chosen: number[] = []
  let best = { value: 0, actions: [] as number[] }
  let steps = 0
  // Potentials are put back as they were, since adding and subtracting would let rounding errors build up.
  const earlier: number[] = []

  /** Gives the change in the bound. */
  function shift(candidate: Candidate, by: number): number {
    const before = candidate.potential
    earlier.push(before)
    return Math.max((candidate.potential += by), 0) - Math.max(before, 0)
  }

  function leaveOut(next: number, bound: number): void {
    const candidate = candidates[next]
    const { goals } = candidate
    let wasted = false
    for (const goal of goals) {
      if (goal.lostBy) continue
      goal.lostBy = candidate
      if (goal.utility <= 0) continue
      if (goal.last !== candidate) bound += shift(goal.last, -goal.utility)
      for (const other of goal.requires) {
        other.hopes--
        wasted ||= other.chosen && !canPay(other)
      }
    }
    if (!wasted) visit(next + 1, bound)
    for (let g = goals.length - 1; g >= 0; g--) {
      const goal = goals[g]
      if (goal.lostBy !== candidate) continue
      goal.lostBy = null
      if (goal.utility <= 0) continue
      if (goal.last !== candidate) goal.last.potential = earlier.pop()!
      for (const other of goal.requires) other.hopes++
    }
  }

  function take(next: number, bound: number): void {
    const candidate = candidates[next]
    const { goals } = candidate
    for (const goal of goals)
      if (--goal.unchosen === 1 && goal.utility < 0 && !goal.lostBy) bound += shift(goal.last, goal.utility)
    candidate.chosen = true
    chosen.push(candidate.action)
    visit(next + 1, bound)
    chosen.pop()
    candidate.chosen = false
    for (let g = goals.length - 1; g >= 0; g--) {
      const goal = goals[g]
      if (goal.unchosen++ === 1 && goal.utility < 0 && !goal.lostBy) goal.last.potential = earlier.pop()!
    }
  }

  function visit(next: number, bound: number): void {
    const lead = bound - best.value
    if (++steps > MAX_STEPS || lead < -tolerance) return
    if (lead <= tolerance && chosen.length >= best.actions.length) return
    if (next === candidates.length) return void (best = { value: bound, actions: [...chosen] })
    const candidate = candidates[next]
    const { action, weight, potential, goals } = candidate
    const rivals = rivalsOf[action]
    // An action that pays by itself is only left out to avoid a harmful goal, or to allow one that it excludes.
    if (
      weight <= tolerance ||
      rivals.length > 0 ||
      goals.some(({ utility, lostBy }) => utility < 0 && !lostBy)
    )
      leaveOut(next, bound - Math.max(potential, 0))
    if (canPay(candidate) && !rivals.some((rival) => byAction.get(rival)?.chosen))
      take(next, bound + Math.min(potential, 0))
  }

  visit(
    0,
    candidates.reduce((total, { potential }) => total + Math.max(potential, 0), 0),
  )
  return steps > MAX_STEPS ? null : best.actions
}
