// The distribution of games that the learned value is trained on.
import type { GameSource } from '../../../engine/core/episode'
import type { Recipe } from '../../../engine/games/commitment/rules/generator'
import { RULE_SETS, type Settings } from '../../../engine/games/commitment/rules/settings'
import { InputError } from '../../../engine/input/errors'
import type { Plan } from '../../spec/plan'
import type { Conditions, Spec } from '../../spec/spec'

/** One kind of game, with its settings. */
export interface TrainingTask {
  source: GameSource
  settings: Settings
  /** How often it is drawn, relative to the other tasks of its stage: exact play or self-play. */
  weight: number
}

type Size = Pick<Recipe, 'players' | 'actions' | 'goals'> &
  Partial<Settings> & { poisonPill?: true; weight: number }

const SIZES: Size[] = [
  { players: 10, actions: 1, goals: 15, weight: 24 },
  { players: 6, actions: 1, goals: 8, weight: 1 },
  { players: 5, actions: 2, goals: 12, weight: 2 },
  { players: 5, actions: 2, goals: 8, budget: 1, weight: 1 },
  { players: 3, actions: 4, goals: 10, weight: 1 },
  { players: 2, actions: 5, goals: 8, weight: 1 },
  { players: 5, actions: 2, goals: 8, poisonPill: true, weight: 1 },
  { players: 4, actions: 3, goals: 8, poisonPill: true, weight: 1 },
  { players: 10, actions: 5, goals: 15, weight: 4 },
  { players: 10, actions: 5, goals: 15, poisonPill: true, weight: 1 },
  { players: 6, actions: 8, goals: 30, weight: 1 },
]

/** Balanced games, and adversarial ones, are the hardest to predict. */
const REGIMES: [Recipe['alignment'], Recipe['payoffs'], weight: number][] = [
  ['adversarial', 'balanced', 5],
  ['cooperative', 'balanced', 2],
  ['adversarial', 'negative', 1],
  ['cooperative', 'negative', 1],
  ['adversarial', 'positive', 1],
  ['cooperative', 'positive', 1],
]

const STRUCTURES = [0, 0.15, 0.3, 0.5].flatMap((allOrNothing) =>
  [5, 15].flatMap((factors) => [1.6, 3].map((zipf) => ({ allOrNothing, factors, zipf }))),
)

/** The tasks behind the shipped weights: the paper's regimes, in its two sizes and some others. */
export const STANDARD_TASKS: TrainingTask[] = SIZES.flatMap(({ weight, budget = 2, ...size }) =>
  REGIMES.flatMap(([alignment, payoffs, share]) =>
    STRUCTURES.map((structure) => ({
      source: { generate: { poisonPill: false, ...size, ...structure, alignment, payoffs } },
      settings: { ...RULE_SETS.standard, rounds: 5, budget, exact: false },
      weight: weight * share,
    })),
  ),
)

/** Without the agents and seeds, which play no part. They may well name the weights that are yet to be trained. */
export function gamesOnly(spec: Spec): Spec {
  const without = <Entry extends Conditions>(entry: Entry): Entry =>
    Object.fromEntries(
      Object.entries(entry).filter(([key]) => !['agents', 'seating', 'seeds', 'repeats'].includes(key)),
    ) as Entry
  return { ...without(spec), games: spec.games.map(without) }
}

/** Each combination of a game and its settings, once. */
export function tasksOf(plans: readonly Plan[]): TrainingTask[] {
  if (plans.some(({ family }) => family !== 'commitment'))
    throw new InputError('Only commitment games can be trained on. Name a spec of those.')
  const tasks = new Map<string, TrainingTask>()
  for (const { setup, source } of plans.flatMap(({ cells }) => cells))
    tasks.set(JSON.stringify([setup.game, setup.settings]), {
      source,
      settings: setup.settings as Settings,
      weight: 1,
    })
  return [...tasks.values()]
}
