import type { GameSource } from '../../../core/episode'
import type { FoundGame } from '../../../core/family'
import type { Values } from '../../../core/parameter'
import { range } from '../../../input/numbers'
import { CLIMATE_ROUNDS, isClimateGame, readClimateGame } from './climate'
import type { Game } from './game'
import { makeGameFile, parseGame, type GameFile } from './game-file'
import { generateGame, partiesOf, type Recipe } from './generator'

const parsed = new WeakMap<object, Game>()
/** A sweep or a pack is done with each of its games before the next, and thousands of weak entries slow the collector. */
let latest: { file: GameFile; game: Game } | undefined

/** A sweep asks for the same file's game once for each cell and seed. */
export function gameInFile(file: object): Game {
  if (file === latest?.file) return latest.game
  if (!parsed.has(file)) parsed.set(file, parseGame(file))
  return parsed.get(file)!
}

/** The game's canonical file, which `gameInFile` need not read again. */
export function checkGame(data: unknown): GameFile {
  const game = parseGame(data)
  latest = { file: makeGameFile(game), game }
  return latest.file
}

export function findGames(data: unknown): FoundGame[] {
  if (!isClimateGame(data)) return [{ file: checkGame(data) }]
  const { file, notices } = readClimateGame(data)
  return [{ file: checkGame(file), group: 'climate', defaults: { rounds: CLIMATE_ROUNDS }, notices }]
}

export async function generateFile(recipe: Values, seed: number): Promise<GameFile> {
  const game = await generateGame(recipe as Recipe, seed)
  latest = { file: makeGameFile(game), game }
  return latest.file
}

export const gameOf = async (source: GameSource, seed: number): Promise<Game> =>
  'file' in source ? gameInFile(source.file) : generateGame(source.generate as Recipe, seed)

/** The players and actions that every game of a recipe has, with no goals. */
export const skeletonOf = (recipe: Values): Game => ({
  ...partiesOf(recipe as Recipe),
  goals: [],
  exclusive: [],
})

/** What every game from this source has in common. */
export function outlineOf(source: GameSource): { names: string[]; actions: number[]; goals: number } {
  if ('file' in source) {
    const { players, goals } = gameInFile(source.file)
    return {
      names: players.map(({ name }) => name),
      actions: players.map(({ actions }) => actions.length),
      goals: goals.length,
    }
  }
  const { players, actions, goals } = source.generate as Recipe
  return { names: range(players).map((p) => `P${p}`), actions: range(players).map(() => actions), goals }
}
