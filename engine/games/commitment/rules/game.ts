import { sum, TOLERANCE } from '../../../input/numbers'
import type { Quotation } from './quotation'

export const GOAL_KINDS = ['linear', 'all-or-nothing'] as const
export type GoalKind = (typeof GOAL_KINDS)[number]

export interface Player {
  name: string
  briefing?: string
  /** Indices into the game's actions, which are numbered player by player. */
  actions: number[]
}

export interface Action {
  name: string
  owner: number
  quotation?: Quotation
}

export interface Goal {
  name: string
  kind: GoalKind
  /** Distinct actions, ascending, at least one. */
  requires: number[]
  /** One for each player. */
  utilities: number[]
  pill: boolean
}

/** What one player takes another's utility for a goal to be. */
export interface Belief {
  believer: number
  goal: number
  player: number
  utility: number
}

/** A game that has been checked. `parseGame` and `generateGame` make them. */
export interface Game {
  name?: string
  description?: string
  /** The language model that drafted the game, which makes it model-labelled. */
  draftedBy?: string
  players: Player[]
  actions: Action[]
  goals: Goal[]
  /** Absent where the episode's seed draws the order. */
  order?: number[]
  exclusive: [number, number][]
  /** By believer, then goal, then player. They are read only under `information: beliefs`. */
  beliefs?: Belief[]
  /** These two come from a sweep's settings, and never from a file. Actions that cannot be committed. */
  barred?: number[]
  /** Actions that are committed from the start. */
  given?: number[]
}

/** One flag for each action of the game. Never changed in place. */
export type Committed = Readonly<Uint8Array>

export const GAME_LIMITS = { players: 200, actions: 5000, goals: 2000, utility: 1e12 } as const

export const nothingCommitted = (game: Game): Committed => new Uint8Array(game.actions.length)

export const openingState = (game: Game): Committed => commit(nothingCommitted(game), game.given ?? [])

export function commit(committed: Committed, actions: readonly number[]): Committed {
  if (actions.length === 0) return committed
  const next = committed.slice()
  for (const action of actions) next[action] = 1
  return next
}

/** The exclusive pair that committing these actions would complete, if any. */
export function completedPair(
  { exclusive }: Game,
  committed: Committed,
  actions: readonly number[],
): [number, number] | undefined {
  const holds = (action: number): boolean => committed[action] === 1 || actions.includes(action)
  return exclusive.find(([first, second]) => holds(first) && holds(second))
}

export function committedCount(goal: Goal, committed: Committed): number {
  let count = 0
  for (const action of goal.requires) count += committed[action]
  return count
}

export function satisfaction(goal: Goal, committed: Committed): number {
  const fraction = committedCount(goal, committed) / goal.requires.length
  return goal.kind === 'linear' || fraction === 1 ? fraction : 0
}

export function payoffs(game: Game, committed: Committed): number[] {
  const totals = game.players.map(() => 0)
  for (const goal of game.goals) {
    const share = satisfaction(goal, committed)
    if (share > 0) for (let p = 0; p < totals.length; p++) totals[p] += goal.utilities[p] * share
  }
  return totals
}

/** Payoffs this close are equal. It grows with utilities so large that rounding alone would break their ties. */
export function toleranceOf({ players, goals }: Game): number {
  let largest = 0
  for (let p = 0; p < players.length; p++) {
    let stakes = 0
    for (const goal of goals) stakes += Math.abs(goal.utilities[p])
    largest = Math.max(largest, stakes)
  }
  return Math.max(TOLERANCE, 1e-14 * largest)
}

/** The population standard deviation of all the utilities. */
export function utilitySpread({ goals }: Game): number {
  const utilities = goals.flatMap((goal) => goal.utilities)
  const mean = sum(utilities) / utilities.length
  return Math.sqrt(sum(utilities.map((utility) => (utility - mean) * (utility - mean))) / utilities.length)
}

export const linearised = (game: Game): Game => ({
  ...game,
  goals: game.goals.map((goal) => ({ ...goal, kind: 'linear' })),
})

/** The names of `actions` under the names of their owners, for `players` or else for those who own one. */
export function actionsByOwner(
  game: Game,
  actions: readonly number[],
  players: readonly Player[] = [],
): Record<string, string[]> {
  const owned: Record<string, string[]> = {}
  for (const { name } of players) owned[name] = []
  for (const action of actions) {
    const owner = game.players[game.actions[action].owner].name
    const { name } = game.actions[action]
    if (Object.hasOwn(owned, owner)) owned[owner].push(name)
    else owned[owner] = [name]
  }
  return owned
}

export function committedActions(committed: Committed): number[] {
  const actions: number[] = []
  for (let action = 0; action < committed.length; action++) if (committed[action]) actions.push(action)
  return actions
}
