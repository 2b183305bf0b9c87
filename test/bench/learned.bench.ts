import type { GameSource, Lineup, Setup } from '../../engine/core/episode'
import { defaultsOf } from '../../engine/core/parameter'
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
      const table = await commitment.open(source, seed)
      value += (await secondsOf(() => table.play(setup, 0))) / (seeds * sources.length)
    }
  }
  const forecast = commitment.review(setup, sources[0]).secondsPerEpisode
  return [
    { work, value, unit: 's', target },
    { work: `${work}: forecast over time taken`, value: forecast / value, unit: '×' },
  ]
}

async function timeCeiling(): Promise<Measure> {
  const [solver, sources, setup] = [await loadSolver(), generated(5), setupOf({ agent: agent('myopic') })]
  const tables = await Promise.all(
    sources.flatMap((source) => [1000, 1001, 1002].map((seed) => commitment.open(source, seed))),
  )
  const seconds = await secondsOf(() => tables.forEach((table) => table.score(setup, [], solver)))
  return { work: 'both ceilings of a large game', value: seconds / tables.length, unit: 's' }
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
