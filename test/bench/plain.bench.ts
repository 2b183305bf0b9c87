import { ExactPlay } from '../../engine/games/commitment/solvers/exact'
import { nothingCommitted, type Game } from '../../engine/games/commitment/rules/game'
import { generateGame, RECIPE_PARAMETERS, type Recipe } from '../../engine/games/commitment/rules/generator'
import { LENS_NAMES } from '../../engine/games/commitment/agents/lens'
import { openNegotiation } from '../../engine/games/commitment/rules/protocol'
import { RULE_SETS } from '../../engine/games/commitment/rules/settings'
import { defaultsOf } from '../../engine/core/parameter'
import { everyone, fastEpisode, searching } from '../engine/fast'
import { plainEpisode, PlainExactPlayer } from '../engine/plain'
import { medianSeconds, secondsOf, type Measure } from './measure'

const SETTINGS = { ...RULE_SETS.standard, rounds: 5, budget: 2 }
const PAYOFFS = ['balanced', 'negative', 'positive'] as const

/** How many times faster the engine is, on one game of the study for each range of payoffs. */
async function speedUp(
  work: string,
  actions: number,
  plain: (game: Game) => unknown,
  fast: (game: Game) => unknown,
): Promise<Measure> {
  const usual = defaultsOf(RECIPE_PARAMETERS) as Recipe
  const games = await Promise.all(
    PAYOFFS.map((payoffs, seed) => generateGame({ ...usual, actions, payoffs }, seed)),
  )
  const onEach = (play: (game: Game) => unknown) => async () => {
    // A copy, so that nothing is remembered from the run before.
    for (const game of games) await play({ ...game })
  }
  const value = (await secondsOf(onEach(plain))) / (await medianSeconds(101, onEach(fast)))
  return { work: `${work}: speed over the plain engine`, value, unit: '×' }
}

const withEachLens = (episode: typeof fastEpisode | typeof plainEpisode) => async (game: Game) => {
  for (const lens of LENS_NAMES) await episode(game, SETTINGS, everyone(game, searching(lens)))
}

export default async (): Promise<Measure[]> => [
  await speedUp('small episodes', 1, withEachLens(plainEpisode), withEachLens(fastEpisode)),
  await speedUp('large episodes', 5, withEachLens(plainEpisode), withEachLens(fastEpisode)),
  await speedUp(
    'exact play on small games',
    1,
    (game) => new PlainExactPlayer(game, SETTINGS).value(new Set(), 0),
    (game) => new ExactPlay(openNegotiation(game, SETTINGS, 0), nothingCommitted(game)),
  ),
]
