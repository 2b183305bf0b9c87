import fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeGameFile, parseGame } from '../../engine/games/commitment/rules/game-file'
import {
  generateGame,
  RECIPE_PARAMETERS,
  recipeProblems,
  type Recipe,
} from '../../engine/games/commitment/rules/generator'
import { roundHalfToEven } from '../../engine/core/random/numpy-random'
import { defaultsOf } from '../../engine/core/parameter'
import { fuzz } from './arbitraries'

const USUAL = defaultsOf(RECIPE_PARAMETERS) as Recipe
const RANGES = { balanced: [-20, 20], negative: [-30, 8], positive: [-8, 30] }

const recipes = fc
  .record<Recipe>({
    players: fc.integer({ min: 2, max: 12 }),
    actions: fc.integer({ min: 1, max: 6 }),
    goals: fc.integer({ min: 1, max: 20 }),
    alignment: fc.constantFrom('adversarial', 'cooperative'),
    payoffs: fc.constantFrom('balanced', 'negative', 'positive'),
    allOrNothing: fc.constantFrom(0, 0.3, 1),
    factors: fc.integer({ min: 1, max: 20 }),
    zipf: fc.constantFrom(1.000001, 1.01, 1.6, 3, 100),
    poisonPill: fc.boolean(),
  })
  .filter((recipe) => recipeProblems(recipe).length === 0)

test('every recipe without problems gives a valid game that spans its range', () => {
  const property = fc.asyncProperty(
    recipes,
    fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    async (recipe, seed) => {
      const game = await generateGame(recipe, seed)
      expect(parseGame(makeGameFile(game))).toEqual(game)
      expect([game.actions.length, game.goals.length]).toEqual([
        recipe.players * recipe.actions,
        recipe.goals,
      ])
      if (recipe.poisonPill) return
      const utilities = game.goals.flatMap((goal) => goal.utilities)
      expect([Math.min(...utilities), Math.max(...utilities)]).toEqual(RANGES[recipe.payoffs])
    },
  )
  return fc.assert(property, fuzz())
})

test.each<[Partial<Recipe>, string]>([
  [
    { poisonPill: true, actions: 1 },
    'A poison pill needs at least 2 actions per player, not 1. Raise actions,',
  ],
  [{ poisonPill: true, players: 2 }, 'A poison pill needs at least 3 players, not 2. Raise players,'],
  [{ poisonPill: true, goals: 1 }, 'A poison pill needs at least 2 goals, not 1. Raise goals,'],
  [{ players: 200, actions: 26 }, 'A game has at most 5,000 actions in all.'],
])('%j is a problem', (change, message) => {
  expect(recipeProblems({ ...USUAL, ...change })).toMatchObject([
    { message: expect.stringContaining(message) },
  ])
})

test('halves round to even, and never to minus zero', () => {
  expect([-2.5, -1.5, -0.5, -0.2, 0.5, 1.5, 2.5, 2.51].map(roundHalfToEven)).toEqual([
    -2, -2, 0, 0, 0, 2, 2, 3,
  ])
})
