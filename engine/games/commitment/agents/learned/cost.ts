// Estimates made before any work starts, fitted to `npm run bench learned`.
import { sum } from '../../../../input/numbers'
import { exactCost, type Cost, type GameSize } from '../../solvers/cost'
import { closingRounds } from './deadline'
import { FOR_AN_ANSWER, isSmall, type PlannerSettings } from './planner'
import { ROLL_OUTS } from './roll-outs'
import { WIDTH } from './value'

/** How many seats an agent holds, and whom it plays against. */
export interface SeatContext {
  seats: number
  /** True if the other seats hold a lens. */
  amongLenses: boolean
}

const BYTES = 2e8

/** By player: the actions that some goal requires. A generated goal requires about three. */
const inPlay = ({ actions, goals, generated }: GameSize): number[] =>
  actions.map((owned) => owned * (generated ? 1 - Math.exp((-3 * goals) / sum(actions)) : 1))

/** On average over a game, in which about half of the actions end up committed. */
function secondsPerState(size: GameSize): number {
  const open = 0.75 * sum(inPlay(size))
  // With several actions per player, ranking the bundles costs about as much as the value.
  const ranking = Math.min(1, (Math.max(...size.actions) - 1) / 4)
  return (1 + ranking) * (5e-7 + 3e-7 * open + 3.5e-9 * open ** 2 + 1e-9 * size.goals * size.actions.length)
}

/** The turns near the deadline, on which the agent searches. On the others it passes at once. */
function busyTurns(size: GameSize): number {
  const most = Math.min(Math.max(...size.actions), Math.ceil(1.5 * Math.max(...inPlay(size))))
  return Math.min(size.turns, size.actions.length * closingRounds(most, size.budget))
}

const secondsWaiting = ({ actions, turns }: GameSize): number => 2e-4 + turns * (2e-6 + 1e-7 * sum(actions))

export function learnedCost(size: GameSize, { seats }: SeatContext): Cost {
  const states = (busyTurns(size) * Math.min(WIDTH, 1.5 * sum(inPlay(size))) * seats) / size.actions.length
  return { seconds: secondsWaiting(size) + states * secondsPerState(size), bytes: BYTES }
}

export function plannerCost(
  size: GameSize,
  { seats, amongLenses }: SeatContext,
  { effort, exactEnding }: PlannerSettings,
): Cost {
  const { actions, turns, budget } = size
  const share = seats / actions.length
  const bytes = BYTES + effort * (2000 + 10 * (sum(actions) + actions.length))
  if (amongLenses) {
    const steps = Math.min(2 * effort, 0.1 * ROLL_OUTS * turns * actions.length)
    const perDecision = 0.3 * ROLL_OUTS * secondsPerState(size) + steps * (3e-7 + 1.5e-8 * size.goals)
    return { seconds: secondsWaiting(size) + 2 * share * turns * perDecision, bytes }
  }
  const solving = exactCost(inPlay(size).map(Math.ceil), turns, budget)
  if (exactEnding && isSmall(solving, turns / actions.length))
    return { seconds: secondsWaiting(size) + solving.seconds, bytes }
  // Late turns leave fewer states than the effort allows, and so do games of few actions.
  const states = Math.min(effort, 2 ** (1 + sum(inPlay(size)))) * (1 + FOR_AN_ANSWER / 2) * 0.6
  return { seconds: secondsWaiting(size) + share * busyTurns(size) * states * secondsPerState(size), bytes }
}
