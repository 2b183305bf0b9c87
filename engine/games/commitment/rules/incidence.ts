import { perObject } from '../../../core/per-object'
import { TOLERANCE } from '../../../input/numbers'
import { toleranceOf, type Committed, type Game } from './game'

/** A game laid out for the hot path. Tables with two indices are flat, with the player last. */
export interface Incidence {
  playerCount: number
  goalCount: number
  tolerance: number
  /** By player: its actions, but for any that are barred. */
  actionsOf: number[][]
  /** The same, without the actions that no goal requires. */
  requiredActionsOf: number[][]
  /** Goals by action. */
  goalsOf: number[][]
  /** By action: true if no goal requires it and no pair holds it. */
  idle: boolean[]
  /** By player: the goals of more than one action in which it has a stake. */
  sharedGoalsOf: number[][]
  /** By action: the goals that require it although its owner values them below zero. */
  opposedGoalsOf: number[][]
  /** By action: the actions that it excludes. */
  rivalsOf: number[][]
  hasRivals: boolean
  /** By goal and player: the player's actions that the goal requires. */
  stake: (readonly number[])[]
  /** By goal and player. */
  utility: Float64Array
  size: number[]
  /** By goal: 1 / size. */
  perAction: number[]
  /** A goal's satisfaction is at `firstSatisfaction[goal]` plus the number of its actions that are missing. */
  satisfaction: number[]
  firstSatisfaction: number[]
  allOrNothing: boolean[]
}

/** Most lists are empty or hold one number, so the empty ones are all this one, and none is given room to grow. */
const NONE: number[] = []
const emptyLists = (count: number): number[][] => new Array<number[]>(count).fill(NONE)

function append(lists: number[][], at: number, item: number): void {
  if (lists[at] === NONE) lists[at] = [item]
  else lists[at].push(item)
}

function layOut(game: Game): Incidence {
  const { goals } = game
  const playerCount = game.players.length
  const goalsOf = emptyLists(game.actions.length)
  const opposedGoalsOf = emptyLists(game.actions.length)
  const rivalsOf = emptyLists(game.actions.length)
  const sharedGoalsOf = emptyLists(playerCount)
  const stake = emptyLists(goals.length * playerCount)
  const utility = new Float64Array(goals.length * playerCount)
  const satisfaction: number[] = []
  const firstSatisfaction: number[] = []
  for (let g = 0; g < goals.length; g++) {
    const { kind, requires, utilities } = goals[g]
    const size = requires.length
    firstSatisfaction.push(satisfaction.push(1) - 1)
    for (let held = size - 1; held >= 0; held--) satisfaction.push(kind === 'linear' ? held / size : 0)
    for (let p = 0; p < playerCount; p++) utility[g * playerCount + p] = utilities[p]
    for (const action of requires) {
      const { owner } = game.actions[action]
      append(goalsOf, action, g)
      if (utilities[owner] < -TOLERANCE) append(opposedGoalsOf, action, g)
      if (size > 1 && stake[g * playerCount + owner] === NONE) append(sharedGoalsOf, owner, g)
      append(stake, g * playerCount + owner, action)
    }
  }
  for (const [first, second] of game.exclusive) {
    append(rivalsOf, first, second)
    append(rivalsOf, second, first)
  }
  const barred = game.barred && new Set(game.barred)
  const actionsOf = game.players.map(({ actions }) =>
    barred ? actions.filter((action) => !barred.has(action)) : actions,
  )
  return {
    playerCount,
    goalCount: goals.length,
    tolerance: toleranceOf(game),
    actionsOf,
    requiredActionsOf: actionsOf.map((actions) => actions.filter((action) => goalsOf[action] !== NONE)),
    goalsOf,
    idle: goalsOf.map((goals, action) => goals === NONE && rivalsOf[action] === NONE),
    sharedGoalsOf,
    opposedGoalsOf,
    rivalsOf,
    hasRivals: game.exclusive.length > 0,
    stake,
    utility,
    size: goals.map((goal) => goal.requires.length),
    perAction: goals.map((goal) => 1 / goal.requires.length),
    satisfaction,
    firstSatisfaction,
    allOrNothing: goals.map((goal) => goal.kind === 'all-or-nothing'),
  }
}

export const incidenceOf: (game: Game) => Incidence = perObject(layOut)

/** The actions that are neither committed nor barred, ascending. */
export const openActions = (game: Game, committed: Committed): number[] =>
  incidenceOf(game).actionsOf.flatMap((actions) => actions.filter((action) => !committed[action]))
