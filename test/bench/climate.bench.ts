// First by name, so that no other benchmark has warmed the engine up.
import { parseGame } from '../../engine/games/commitment/rules/game-file'
import { LENS_NAMES } from '../../engine/games/commitment/agents/lens'
import { RULE_SETS } from '../../engine/games/commitment/rules/settings'
import { readGame } from '../../experiments/formats/game'
import { everyone, fastEpisode, searching } from '../engine/fast'
import { CLIMATE_FILE } from '../support/reference'
import { medianSeconds, secondsOf, type Measure } from './measure'

export default async (): Promise<Measure[]> => {
  if (!CLIMATE_FILE) {
    console.error('Skipped: set PARLEY_REFERENCE_DIR to a folder that holds climate-1.json.')
    return []
  }
  const game = parseGame(readGame(CLIMATE_FILE).file)
  const play = (rules: keyof typeof RULE_SETS, lens: (typeof LENS_NAMES)[number], seed: number) =>
    fastEpisode(game, { ...RULE_SETS[rules], rounds: 9, budget: 2 }, everyone(game, searching(lens)), {
      seed,
      repeat: 0,
    })

  const cold = await secondsOf(() => play('published', 'lower', 0))
  const measures: Measure[] = [
    { work: 'climate episode, cold (published, lower)', value: cold, unit: 's', target: 0.3 },
  ]
  for (const rules of ['standard', 'published'] as const) {
    for (const lens of LENS_NAMES) {
      const value = await medianSeconds(9, (seed) => play(rules, lens, seed))
      measures.push({ work: `climate episode, warm (${rules}, ${lens})`, value, unit: 's', target: 0.05 })
    }
  }
  return measures
}
