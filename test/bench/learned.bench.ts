import type { GameSource, Lineup, Setup } from '../../engine/core/episode'
import { gameFrom } from '../../engine/core/family'
import { PERSON } from '../../engine/core/lineup'
import { historyOf } from '../../engine/core/machine'
import { defaultsOf } from '../../engine/core/parameter'
import { play } from '../../engine/core/play'
import { commitment } from '../../engine/games/commitment/family'
import { RECIPE_PARAMETERS } from '../../engine/games/commitment/rules/generator'
import { RULE_SETS } from '../../engine/games/commitment/rules/settings'
import { readGame } from '../../experiments/formats/game'
import { loadSolver } from '../../experiments/run/solver'
import { agent } from '../engine/learned/table'
import { CLIMATE_FILE } from '../support/reference'
import { secondsOf, type Measure } from './measure'

const REGIMES = ['adversarial', 'cooperative'].flatMap((alignment) =>
  ['balanced', 'negative', 'positive'].map((payoffs) => ({ alignment, payoffs })),
)
const generated = (actions: number): GameSource[] =>
  REGIMES.map((regime) => ({ generate: { ...defaultsOf(RECIPE_PARAMETERS), ...regime, actions } }))

const setupOf = (lineup: Lineup, rounds = 5): Setup => ({
  ...{ family: 'commitment', version: 1, game: { hash: '' }, ...lineup },
  settings: { ...RULE_SETS.standard, rounds, budget: 2, exact: false },
})

/** The mean time of an episode, and how many times that the forecast is. */
async function time(
  work: string,
  sources: GameSource[],
  seeds: number,
  setup: Setup,
  target?: number,
): Promise<Measure[]> {
  let value = 0
  for (const source of sources) {
    for (let seed = 1000; seed < 1000 + seeds; seed++) {
      const episode = { setup, seed, repeat: 0, game: await gameFrom(commitment, source, seed), moves: [] }
      value += (await secondsOf(() => play(commitment, episode))) / (seeds * sources.length)
    }
  }
  const forecast = commitment.review(setup, sources[0]).secondsPerEpisode
  return [
    { work, value, unit: 's', target },
    { work: `${work}: forecast over time taken`, value: forecast / value, unit: '×' },
  ]
}

async function timeCeiling(): Promise<Measure> {
  const settings = { ...setupOf({ agent: agent('myopic') }).settings, ceiling: true }
  const seeds = [1000, 1001, 1002]
  const matches = await Promise.all(
    generated(5).flatMap((source) =>
      seeds.map(async (seed) => commitment.open(await gameFrom(commitment, source, seed), settings, seed)),
    ),
  )
  await loadSolver()
  const seconds = await secondsOf(async () => {
    for (const match of matches) await match.score(historyOf(match, []), { agent: PERSON }, loadSolver)
  })
  return { work: 'both ceilings of a large game', value: seconds / matches.length, unit: 's' }
}

export default async (): Promise<Measure[]> => {
  const [learned, planner] = ['learned', 'planner'].map((use) => ({ agent: agent(use) }))
  const searching = { agent: agent('planner', { effort: 1000, exactEnding: false }) }
  const challenging = { agent: agent('myopic'), seats: { P0: planner.agent } }
  const measures = [
    ...(await time('planner, large episode', generated(5), 2, setupOf(planner), 1)),
    ...(await time('planner at effort 1000, small episode', generated(1), 3, setupOf(searching))),
    ...(await time('planner in one seat, large episode', generated(5), 20, setupOf(challenging))),
    ...(await time('learned, large episode', generated(5), 2, setupOf(learned))),
    await timeCeiling(),
  ]
  if (!CLIMATE_FILE) return measures
  const climate = [{ file: readGame(CLIMATE_FILE).file }]
  return [...measures, ...(await time('planner, climate episode', climate, 1, setupOf(planner, 9), 30))]
}
