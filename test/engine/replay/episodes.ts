import fc from 'fast-check'
import type { Lineup, NamedEpisode } from '../../../engine/core/episode'
import { PERSON, withDefaults } from '../../../engine/core/lineup'
import type { Values } from '../../../engine/core/parameter'
import { commitment } from '../../../engine/games/commitment/family'
import type { Game } from '../../../engine/games/commitment/rules/game'
import { makeGameFile } from '../../../engine/games/commitment/rules/game-file'
import { RULE_SETS } from '../../../engine/games/commitment/rules/settings'
import { actionCounts, games, settings } from '../arbitraries'

export const agent = (use: string) =>
  use === 'person' ? PERSON : withDefaults(commitment.agents.find(({ name }) => name === use)!)

/** An episode with no moves yet. */
export function opening(game: object, lineup: Lineup | string, settings: Values = {}): NamedEpisode {
  return {
    origin: 'test',
    label: 'test',
    setup: {
      family: commitment.name,
      version: commitment.version,
      game: { hash: '' },
      settings: { rounds: 5, budget: 2, exact: true, ...RULE_SETS.standard, ...settings },
      ...(typeof lineup === 'string' ? { agent: agent(lineup) } : lineup),
    },
    seed: 0,
    repeat: 0,
    game: commitment.checkGame(game),
    moves: [],
  }
}

/** Played as a sweep would play it. */
export async function played(...given: Parameters<typeof opening>): Promise<NamedEpisode> {
  const episode = opening(...given)
  const table = await commitment.open({ file: episode.game }, episode.seed)
  return { ...episode, moves: await table.play(episode.setup, 0) }
}

export const pillGame = commitment.builtIn['poison-pill']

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
