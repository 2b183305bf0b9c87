// Plays stored episodes again, and says where this Parley disagrees with the store.
import { isEqual } from 'es-toolkit'
import type { Setup } from '../../engine/core/episode'
import type { Family, Table } from '../../engine/core/family'
import { agentsOf } from '../../engine/core/lineup'
import { familyNamed } from '../../engine/games'
import { messageOf } from '../../engine/input/errors'
import { packGame } from '../formats/keys'
import type { Store } from '../store/database'
import { loadEpisode, type StoredEpisode } from '../store/episodes'
import { scoreOf } from './batch'

/** `Math.pow` differs in its last digit between versions of Node. */
const TOLERANCE = 1e-9

export interface Verdict {
  key: string
  /** False where only the record's legality and score could be checked. */
  played: boolean
  differences: string[]
}

/** Keys are hashes, so the first few are a fair sample, and the same one on every machine. */
const SELECT_SAMPLE = `
  SELECT key, payoffs FROM (
    SELECT key, payoffs, seed, episodes.id
    FROM cells CROSS JOIN slots ON cell_id = cells.id JOIN episodes USING (setup_id, seed, repeat)
    WHERE sweep_id = ? AND error IS NULL AND episode_id IS NOT NULL ORDER BY key LIMIT ?
  ) LEFT JOIN records ON episode_id = id ORDER BY game_id, seed`

const canPlayAgain = (family: Family, setup: Setup): boolean =>
  !setup.imported &&
  setup.version === family.version &&
  agentsOf(setup).every(
    ({ use, version, outside }) =>
      !outside && family.agents.some((kind) => kind.name === use && kind.version === version),
  )

function agree(a: number | null, b: number | null): boolean {
  // The store and JSON both keep NaN as null.
  if (a === null || b === null) return Number.isNaN(a ?? NaN) && Number.isNaN(b ?? NaN)
  return a === b || Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a))
}

function compareMoves(stored: readonly unknown[], again: readonly unknown[]): string[] {
  if (isEqual(stored, again)) return []
  const turn = stored.findIndex((move, at) => !isEqual(move, again[at]))
  return [`The moves differ from turn ${(turn < 0 ? stored.length : turn) + 1}.`]
}

async function compare(
  table: Table,
  episode: StoredEpisode,
  payoffs: number[],
  play: boolean,
): Promise<string[]> {
  const { setup, repeat, moves } = episode
  if (packGame(table.file).hash !== episode.gameHash) return ['Its seed and parameters give another game.']
  if (!(await familyNamed(setup.family).records.check(episode)).over)
    return ['The moves do not finish the game.']
  const differences = play
    ? compareMoves(moves, JSON.parse(JSON.stringify(await table.play(setup, repeat))) as unknown[])
    : []
  const score = await scoreOf(table, setup, moves)
  if (!score.payoffs.every((payoff, seat) => agree(payoff, payoffs[seat] ?? null)))
    differences.push(
      `The payoffs are stored as ${payoffs.join(', ')}, and come to ${score.payoffs.join(', ')}.`,
    )
  for (const [name, value] of Object.entries(score.metrics)) {
    // A metric that is newer than the store has no column.
    if (name in episode.metrics && !agree(value, episode.metrics[name]))
      differences.push(`${name} is stored as ${episode.metrics[name]}, and comes to ${value}.`)
  }
  return differences
}

/** Failed episodes have no record, and are left out. */
export async function* verifySweep(store: Store, sweepId: number, sample: number): AsyncGenerator<Verdict> {
  // Episodes come by game, so that they share one exact solve.
  let last: { id: string; table: Table } | undefined
  for (const { key, payoffs } of store.rows<{ key: string; payoffs: string }>(
    SELECT_SAMPLE,
    sweepId,
    sample,
  )) {
    const episode = loadEpisode(store, key)
    const { setup, seed, game, gameHash } = episode
    const family = familyNamed(setup.family)
    const played = canPlayAgain(family, setup)
    const id = JSON.stringify([setup.game, gameHash, seed])
    try {
      if (last?.id !== id)
        last = { id, table: await family.open('generate' in setup.game ? setup.game : { file: game }, seed) }
      yield {
        key,
        played,
        differences: await compare(last.table, episode, JSON.parse(payoffs) as number[], played),
      }
    } catch (error) {
      yield { key, played, differences: [messageOf(error)] }
    }
  }
}
