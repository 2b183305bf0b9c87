import fc from 'fast-check'
import type { Lineup, NamedEpisode } from '../../../engine/core/episode'
import { PERSON, withDefaults } from '../../../engine/core/lineup'
import type { Values } from '../../../engine/core/parameter'
import { commitment } from '../../../engine/games/commitment/family'
import type { Game } from '../../../engine/games/commitment/rules/game'
import { makeGameFile } from '../../../engine/games/commitment/rules/game-file'
import { RULE_SETS } from '../../../engine/games/commitment/rules/settings'
import { playOn } from '../../support/play'
import { actionCounts, games, settings } from '../arbitraries'

export const agent = (use: string) =>
  use === 'person' ? PERSON : withDefaults(commitment.spec.agents.find(({ name }) => name === use)!)

/** An episode with no moves yet. */
export function opening(game: object, lineup: Lineup | string, settings: Values = {}): NamedEpisode {
  return {
    origin: 'test',
    label: 'test',
    setup: {
      family: commitment.spec.name,
      version: commitment.spec.version,
      game: { hash: '' },
      settings: { rounds: 5, budget: 2, exact: true, ...RULE_SETS.standard, ...settings },
      ...(typeof lineup === 'string' ? { agent: agent(lineup) } : lineup),
    },
    seed: 0,
    repeat: 0,
    game: commitment.games.check(game),
    moves: [],
  }
}

/** Played as a sweep would play it. */
export async function played(...given: Parameters<typeof opening>): Promise<NamedEpisode> {
  const episode = opening(...given)
  return { ...episode, moves: (await playOn(episode)).moves }
}

export const pillGame = commitment.games.builtIn['poison-pill']

export const smallCases = fc.record({
  game: games({ actions: actionCounts([2, 4], [0, 3], [2, 6]) }),
  settings: settings([1, 3], [1, 2]),
})

/** Lenses that disagree, so that some offers are rejected. */
export const playedByMixedLenses = (game: Game, settings: Values) =>
  played(
    makeGameFile(game),
    { agent: agent('myopic'), seats: { P0: agent('lower'), P1: agent('upper') } },
    settings,
  )
