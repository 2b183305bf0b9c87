// Draws follow the authors' generator one for one, so that a seed gives the very game that it gives there.
import type { Problem } from '../../../input/errors'
import { range } from '../../../input/numbers'
import { loadNumpyRandom, roundHalfToEven, type NumpyRandom } from '../../../core/random/numpy-random'
import type { Parameter } from '../../../core/parameter'
import { PythonRandom } from '../../../core/random/python-random'
import { formatCount } from '../../../input/words'
import { GAME_LIMITS, type Game, type Goal, type GoalKind } from './game'
import { drawOrder } from './protocol'

const PAYOFF_RANGES = {
  balanced: { low: -20, high: 20 },
  negative: { low: -30, high: 8 },
  positive: { low: -8, high: 30 },
}
const PLAYER_VECTORS = { adversarial: { centre: 0, spread: 1 }, cooperative: { centre: 1, spread: 0.3 } }
const LARGEST_GOAL = 10

export type Recipe = {
  players: number
  actions: number
  goals: number
  alignment: 'adversarial' | 'cooperative'
  payoffs: keyof typeof PAYOFF_RANGES
  allOrNothing: number
  factors: number
  zipf: number
  poisonPill: boolean
}

export const RECIPE_PARAMETERS: Parameter[] = [
  {
    name: 'players',
    label: 'Players',
    help: 'How many parties negotiate.',
    domain: { kind: 'whole', min: 2, max: GAME_LIMITS.players },
    default: 10,
  },
  {
    name: 'actions',
    label: 'Actions per player',
    help: 'How many commitments each player can make.',
    domain: { kind: 'whole', min: 1, max: 500 },
    default: 5,
  },
  {
    name: 'goals',
    label: 'Goals',
    help: 'How many outcomes the players care about.',
    domain: { kind: 'whole', min: 1, max: GAME_LIMITS.goals },
    default: 15,
  },
  {
    name: 'alignment',
    label: 'Alignment',
    help: 'Whether players value the goals independently or alike.',
    domain: { kind: 'choice', choices: ['adversarial', 'cooperative'] },
    default: 'adversarial',
  },
  {
    name: 'payoffs',
    column: 'payoff_range',
    label: 'Payoffs',
    help: 'Utilities span −20 to 20 (balanced), −30 to 8 (negative) or −8 to 30 (positive).',
    domain: { kind: 'choice', choices: Object.keys(PAYOFF_RANGES) },
    default: 'balanced',
  },
  {
    name: 'allOrNothing',
    label: 'All-or-nothing share',
    help: 'The chance that a goal pays only once all its actions are committed.',
    domain: { kind: 'real', min: 0, max: 1 },
    default: 0.3,
  },
  {
    name: 'factors',
    label: 'Latent factors',
    help: 'The number of hidden dimensions behind the utilities.',
    domain: { kind: 'whole', min: 1, max: 1000 },
    default: 5,
  },
  {
    name: 'zipf',
    label: 'Zipf exponent',
    help: 'The higher it is, the fewer actions a goal tends to require.',
    domain: { kind: 'real', min: 1, max: 100, above: true },
    default: 1.6,
  },
  {
    name: 'poisonPill',
    label: 'Poison pill',
    help: 'Plant a trap: a bait for two players, and an action that harms one of them.',
    domain: { kind: 'switch' },
    default: false,
  },
]

/** What is wrong with the parameters taken together. */
export function recipeProblems(recipe: Recipe): Problem[] {
  const problems: Problem[] = []
  if (recipe.players * recipe.actions > GAME_LIMITS.actions) {
    const message = `A game has at most ${formatCount(GAME_LIMITS.actions)} actions in all. Lower players or actions.`
    problems.push({ path: ['actions'], message })
  }
  const pillNeeds = [
    ['players', 3, 'players'],
    ['actions', 2, 'actions per player'],
    ['goals', 2, 'goals'],
  ] as const
  for (const [name, least, what] of recipe.poisonPill ? pillNeeds : []) {
    if (recipe[name] >= least) continue
    const message = `A poison pill needs at least ${least} ${what}, not ${recipe[name]}. Raise ${name}, or turn poisonPill off.`
    problems.push({ path: ['poisonPill'], message })
  }
  return problems
}

function drawUtilities(
  random: NumpyRandom,
  { players, goals, factors, alignment, payoffs }: Recipe,
): number[][] {
  const { centre, spread } = PLAYER_VECTORS[alignment]
  const playerVectors = random.normal(centre, spread, players * factors)
  const goalVectors = random.normal(0, 1, goals * factors)
  const raw = random.normal(0, 0.1, goals * players)
  let least = Infinity
  let greatest = -Infinity
  for (let g = 0; g < goals; g++) {
    for (let p = 0; p < players; p++) {
      let dot = 0
      for (let k = 0; k < factors; k++) dot += goalVectors[g * factors + k] * playerVectors[p * factors + k]
      const utility = (raw[g * players + p] += dot)
      if (utility < least) least = utility
      if (utility > greatest) greatest = utility
    }
  }
  const { low, high } = PAYOFF_RANGES[payoffs]
  const utilities: number[][] = []
  for (let g = 0; g < goals; g++) {
    const row: number[] = []
    for (let p = 0; p < players; p++)
      row.push(
        roundHalfToEven(((raw[g * players + p] - least) / (greatest - least)) * (high - low) + low) | 0,
      )
    utilities.push(row)
  }
  return utilities
}

function plantPill(goals: Goal[], random: NumpyRandom, { players, actions }: Recipe, seed: number): void {
  const [tempter, victim] = random.choose(players, 2)
  const bait = roundHalfToEven(random.uniform(28, 32))
  const gain = roundHalfToEven(random.uniform(8, 12))
  const harm = roundHalfToEven(random.uniform(-26, -20))
  const paying = (toTempter: number, toVictim: number): number[] =>
    range(players).map((p) => (p === tempter ? toTempter : p === victim ? toVictim : 0))
  const [baitActions, poison] = [[tempter * actions, victim * actions], victim * actions + 1]
  goals[0] = { ...goals[0], kind: 'linear', requires: baitActions, utilities: paying(bait, bait) }
  goals[1] = { ...goals[1], kind: 'linear', requires: [poison], utilities: paying(gain, harm), pill: true }

  const bystanders = range(players * actions).filter(
    (a) => ![tempter, victim].includes(Math.floor(a / actions)),
  )
  const refill = new PythonRandom([seed])
  for (const goal of goals.slice(2)) {
    goal.requires = goal.requires.filter((action) => action !== poison && !baitActions.includes(action))
    if (goal.requires.length > 0) continue
    goal.requires = refill.sample(bystanders, Math.min(random.integer(2, 4), bystanders.length))
  }
}

type Parties = Pick<Game, 'players' | 'actions'>

const partiesBySize = new Map<number, Parties>()
const MOST_SIZES_KEPT = 50

/** The players and actions that all games of one size share. */
export function partiesOf({ players, actions: each }: Recipe): Parties {
  const size = each * (GAME_LIMITS.players + 1) + players
  if (!partiesBySize.has(size)) {
    if (partiesBySize.size === MOST_SIZES_KEPT) partiesBySize.clear()
    partiesBySize.set(size, {
      players: range(players).map((p) => ({ name: `P${p}`, actions: range(each).map((a) => p * each + a) })),
      actions: range(players * each).map((a) => ({ name: `a${a % each}`, owner: Math.floor(a / each) })),
    })
  }
  return partiesBySize.get(size)!
}

/** By insertion, since the built-in sort takes longer to start than a goal's actions take to put in order. */
function sortFew(items: number[]): void {
  for (let next = 1; next < items.length; next++) {
    const item = items[next]
    let place = next
    for (; place > 0 && items[place - 1] > item; place--) items[place] = items[place - 1]
    items[place] = item
  }
}

function drawGame(random: NumpyRandom, recipe: Recipe, seed: number): Game {
  const actionCount = recipe.players * recipe.actions
  const utilities = drawUtilities(random, recipe)
  const kindDraws = random.random(recipe.goals)
  const largest = Math.min(Math.floor(0.6 * actionCount), LARGEST_GOAL)
  const goals: Goal[] = []
  for (let g = 0; g < recipe.goals; g++) {
    const kind: GoalKind = kindDraws[g] < recipe.allOrNothing ? 'all-or-nothing' : 'linear'
    const size = Math.max(Math.min(random.zipf(recipe.zipf), largest), kind === 'linear' ? 1 : 2)
    const requires = random.choose(actionCount, size)
    goals.push({ name: `G${g}`, kind, requires, utilities: utilities[g], pill: false })
  }
  if (recipe.poisonPill) plantPill(goals, random, recipe, seed)
  for (const { requires } of goals) sortFew(requires)
  const { players, actions } = partiesOf(recipe)
  return { players, actions, goals, order: drawOrder(recipe.players, seed), exclusive: [] }
}

export const generateGame = async (recipe: Recipe, seed: number): Promise<Game> =>
  drawGame((await loadNumpyRandom())(seed), recipe, seed)
