import type { Family } from './family'
import { defaultsOf } from './parameter'

const STARTING_SEEDS = 30

/** A small sweep of one family, on the game that is named or else on its usual games. */
export function startingSweep(family: Family, game?: string): Record<string, unknown> {
  const generated = game === undefined && family.generator.length > 0
  return {
    games: [
      generated
        ? { generate: defaultsOf(family.generator) }
        : { game: game ?? Object.keys(family.builtIn)[0] },
    ],
    agents: family.defaultAgents,
    ...(family.contest && { seating: family.seatings[1].name }),
    seeds: generated || family.contest ? STARTING_SEEDS : 1,
  }
}
